// The builder as a page, at #/build or at a link to a game, and as a sheet over a table.

import { call } from "../api.js";
import { h } from "../dom.js";
import { AGAINST_BOTS } from "../opening.js";
import { frame } from "../study/frame.js";
import { closeSheets, sheet } from "../widgets.js";
import { Builder } from "./builder.js";
import { startingFrom } from "./draft.js";
import { fromLink } from "./sharing.js";

const TITLE = "Build a game";

/** @returns {Promise<Language>} */
const fetchLanguage = () => call("GET", "page/recipes/language");

/**
 * @param {import("../calling/chooser.js").Choosing} choosing
 * @param {Listed} [game] To start from, in place of the last draft.
 * @param {Options} [options]
 */
export async function buildInSheet(choosing, game, options) {
  const language = await fetchLanguage();
  /** @type {typeof choosing.pick} */
  const pick = async (...called) => {
    await choosing.pick(...called);
    closeSheets();
  };
  const builder = new Builder(language, { ...choosing, pick }, game && (await startingFrom(language, game, options)));
  const { dialog } = sheet(TITLE, builder.element);
  dialog.classList.add("tall", "broad");
  return dialog;
}

/**
 * @param {string[]} path
 * @returns {Promise<Shown>}
 */
export async function show([link]) {
  const [language, start] = await Promise.all([fetchLanguage(), link ? fromLink(link) : undefined]);
  const builder = new Builder(language, AGAINST_BOTS, start);
  // Once it is changed, a reload must bring back the draft, and not the link's game.
  builder.onedit = () => location.hash !== "#/build" && history.replaceState(null, "", "#/build");
  return { element: frame("build", TITLE, h("div", "paper broad", h("h1", "", TITLE), builder.element)) };
}
