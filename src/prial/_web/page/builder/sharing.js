// A recipe on its way in or out: as a link, a file or pasted text. A link holds the file, after its #.

import { call, games } from "../api.js";
import { entry, finder } from "../calling/finder.js";
import { keptGames } from "../calling/kept.js";
import { h } from "../dom.js";
import { copyable, form, sheet } from "../widgets.js";
import { blank, startingFrom } from "./draft.js";

/** More than any recipe, and no more than a request may hold, so the server can say that it is too large. */
const MOST_SENT = 4000;
const IN_A_LINK = /^\S*#\/build\/(\S*)$/;

/** @param {string} file */
export function routeTo(file) {
  const code = btoa(String.fromCharCode(...new TextEncoder().encode(file)));
  return `#/build/${code.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "")}.${code.length}`;
}

/**
 * @param {Blob} file
 * @returns {Promise<Recipe>}
 */
async function fromFile(file) {
  const { recipe, fault } = await call("POST", "page/recipes/open", file.slice(0, MOST_SENT));
  if (fault) throw new Error(fault.message);
  return recipe;
}

/** @param {string} part What follows #/build/. It ends with its length, since half a recipe may be another game. */
export function fromLink(part) {
  const [, code, length] = /^([\w-]+)\.(\d+)/.exec(part) ?? [];
  if (!code || code.length % 4 === 1 || 4 * Math.ceil(code.length / 4) !== Number(length))
    throw new Error("That is not the whole of a link to a game. Ask for it again.");
  const letters = atob(code.replace(/-/g, "+").replace(/_/g, "/"));
  return fromFile(new Blob([Uint8Array.from(letters, (letter) => letter.charCodeAt(0))]));
}

/**
 * @param {Judged} judged
 * @param {boolean} atTable
 */
export async function share({ game, file }, atTable) {
  const { url } = await call("GET", "page/address");
  const href = URL.createObjectURL(new Blob([file], { type: "application/toml" }));
  const download = `${game.id.replace("house-", "")}.toml`;
  const { dialog } = sheet(
    "Share the game",
    h("p", "", "The link holds the whole game. Whoever opens it can play it, change it and keep it."),
    copyable("The link to the game", url + routeTo(file)),
    h(
      "div",
      "buttons",
      h("a", { class: "button", href, download }, "Download as a file"),
      atTable && h("a", { class: "button", href: routeTo(file), target: "_blank" }, "Try it in a new tab"),
    ),
  );
  dialog.addEventListener("close", () => URL.revokeObjectURL(href));
}

/** @param {(recipe: Recipe) => void} start */
function openOne(start) {
  const text = h("textarea", { rows: 5, spellcheck: "false", autocapitalize: "off" });
  /** @type {HTMLInputElement} */
  const chosen = h("input", { type: "file", onchange: () => send.click() });
  const send = h("button", "brass", "Open");
  const open = async () => {
    const [file, link] = [chosen.files?.[0], IN_A_LINK.exec(text.value.trim())];
    chosen.value = "";
    if (!file && !text.value.trim()) throw new Error("Choose a file, or paste something.");
    start(await (!file && link ? fromLink(link[1]) : fromFile(file ?? new Blob([text.value]))));
    close();
  };
  const { close } = sheet(
    "Open a game",
    form(
      "stacked",
      open,
      h("label", "", "From a file", chosen),
      h("label", "", "Or paste its text or link", text),
      send,
    ),
  );
}

/**
 * @param {Language} language
 * @param {(recipe: Recipe) => void} begin
 */
export async function startAgain(language, begin) {
  const start = (/** @type {Recipe} */ recipe) => {
    close();
    begin(recipe);
  };
  const list = finder({
    games: /** @type {Listed[]} */ (await games()),
    leading: [["Kept in this browser", keptGames()]],
    others: [
      entry("Nothing", "No steps yet.", () => start(blank(language))),
      entry("A file, or pasted text", "A game that was downloaded, written or sent to you.", () => openOne(start)),
    ],
    pick: async (game) => start(await startingFrom(language, game)),
  });
  const { close, dialog } = sheet("Start from", list);
  dialog.classList.add("tall");
}
