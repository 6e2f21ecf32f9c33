// A group's routes: #/g/LINK leads to tonight's game, #/g/LINK/season stays, and #/g/LINK/owner/KEY is the owner's.

import { Refusal } from "../api.js";
import { fill, h } from "../dom.js";
import { checkLink, isSecret, keepSeat, keptSeat } from "../memory.js";
import { frame } from "../study/frame.js";
import { stakesInWords } from "../table/stakes.js";
import { button, toast, troublePage } from "../widgets.js";
import { number } from "../words.js";
import { callGroup, groupLinks, playAgain } from "./actions.js";
import { owning, takeOver } from "./owning.js";
import { season, totals } from "./season.js";

/**
 * The group as that token or key sees it, or null if it does not know it.
 * @param {string} link
 * @param {string | null | undefined} token
 * @returns {Promise<Group | null>}
 */
async function seenWith(link, token) {
  try {
    return token && isSecret(token) ? await callGroup(link, "GET", "", undefined, token) : null;
  } catch (error) {
    if (error instanceof Refusal && error.status === 401) return null;
    throw error;
  }
}

/**
 * @param {string} link
 * @returns {Promise<Group>}
 */
const look = async (link) =>
  (await seenWith(link, keptSeat(link)?.token)) ?? callGroup(link, "GET", "", undefined, null);

/** @param {Group} group */
function tonight({ tonight, seat, group }) {
  if (tonight) return h("a", { class: "button brass wide", href: `#/t/${tonight}` }, "Go to tonight’s game");
  if (seat !== null) return button("Play again", () => playAgain(group), { kind: "brass wide" });
  const words =
    "No game is on. Once a member starts one, this link leads to it, and you can sit down or claim your seat.";
  return h("p", "aside", words);
}

/**
 * @param {Group} group
 * @param {HTMLElement} paper
 */
async function draw(group, paper) {
  const link = group.group;
  const changed = async () => draw(await look(link), paper);
  const [evenings, links, keyed] = await Promise.all([
    season(group),
    groupLinks(link),
    seenWith(link, keptSeat(link)?.key),
  ]);
  keepSeat(link, { group: group.name, ...(keyed ? {} : { key: undefined }) });
  fill(
    paper,
    h("h1", "", h("bdi", "", group.name)),
    h("p", "lead", `A buy-in of ${number(group.chips)}. ${stakesInWords(group)}`),
    keyed && !group.is_owner ? takeOver(group, changed) : null,
    tonight(group),
    h("h2", "", "The season"),
    totals(group),
    evenings,
    h("h2", "", "The group’s link"),
    links.shared,
    group.is_owner && owning(group, keyed ? links.own : [], changed),
  );
}

/** @param {string} link */
function gone(link) {
  const forget = () => {
    keepSeat(link, null);
    location.hash = "#/";
  };
  const page = troublePage("There is no such group on this server. It may have been deleted.");
  if (keptSeat(link)) page.append(button("Take it off my list", forget));
  return page;
}

/**
 * @param {string[]} path
 * @returns {Promise<Shown>}
 */
export async function show([link = "", part, key]) {
  checkLink(link);
  const paper = h("div", "paper group");
  try {
    if (part === "owner") {
      history.replaceState(null, "", `#/g/${link}/season`);
      if ((await seenWith(link, key))?.is_owner) keepSeat(link, { key });
      else toast("That owner’s link does not work. Whoever runs the server can issue a new one.");
    }
    const group = await look(link);
    if (!part && group.tonight) location.replace(`#/t/${group.tonight}`);
    else await draw(group, paper);
    return { element: frame("", group.name, paper) };
  } catch (error) {
    if (error instanceof Refusal && error.status === 404) return { element: gone(link) };
    throw error;
  }
}
