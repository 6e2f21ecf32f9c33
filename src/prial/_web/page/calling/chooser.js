// Calling a game: finding it, and then its twists and house rules.

import { gameFor, games, referenceTo } from "../api.js";
import { fill, h } from "../dom.js";
import { button, sheet } from "../widgets.js";
import { houseRules } from "../words.js";
import { details } from "./details.js";
import { entry, finder } from "./finder.js";
import { isSame, keptGames } from "./kept.js";

/**
 * @typedef {object} Choosing
 * @property {number} heads How many are playing.
 * @property {string} done The words on the last button.
 * @property {(game: Listed, options: Options) => unknown} pick It is given only the options that are not the usual ones.
 * @property {import("../api.js").Seat} [seat] At the table that it is for.
 * @property {{id: string, options: Options} | null} [current]
 * @property {() => unknown} [leaveToDealer]
 */

/**
 * @param {Choosing} choosing
 * @returns {Promise<{recent: {id: string, options: Options}[], own: Listed[]}>}
 */
const shelfOf = async ({ seat }) => seat?.ask("/shelf") ?? { recent: [], own: [] };

/** @param {Choosing} choosing */
export async function chooseGame(choosing) {
  const [shipped, { recent, own }] = await Promise.all([games(), shelfOf(choosing)]);
  const { heads, done, current, leaveToDealer } = choosing;
  const { body, heading, close, dialog } = sheet("Choose the game");

  /** @type {Map<Listed, Options>} A game that was played comes back with the house rules that it had. */
  const played = new Map();
  for (const { id, options } of [...(current ? [current] : []), ...recent]) {
    const game = own.find((each) => each.id === id) ?? shipped.find((each) => each.id === id);
    if (game && ![...played.keys()].some((each) => each.id === id))
      played.set(game.recipe ? game : { ...game }, options);
  }

  /** @type {Choosing["pick"]} */
  const pick = async (game, options) => {
    await choosing.pick(game, options);
    close();
  };

  /**
   * @param {GameInfo} [game]
   * @param {Options} [options]
   */
  async function build(game, options) {
    const { buildInSheet } = await import("../builder/screen.js");
    const building = await buildInSheet({ ...choosing, pick }, game, options);
    building.addEventListener("close", showAll);
  }

  /** @param {Listed} listed */
  async function showOne(listed) {
    const game = await gameFor(referenceTo(listed));
    dialog.classList.remove("tall");
    fill(heading, game.name);
    fill(body, details(game, { ...game.usual, ...played.get(listed) }, { done, pick, build, back: showAll }));
    body.scrollTop = 0;
  }

  /** @param {Listed} listed */
  function note(listed) {
    const [game, options] = [shipped.find((each) => each.id === listed.id), played.get(listed)];
    return game && options ? houseRules(game, options).join("; ") : "";
  }

  function showAll() {
    const dealers = async () => {
      await leaveToDealer?.();
      close();
    };
    const others = [
      leaveToDealer && entry("Dealer’s choice", "Each dealer names the game and its house rules.", dealers),
      h(
        "p",
        "",
        button("Build a game of your own", () => build(), { kind: "bare link" }),
      ),
    ];
    /** @type {[string, Listed[]][]} */
    const leading = [
      ["Lately at this table", [...played.keys()]],
      ["This table’s own", own.filter((game) => !played.has(game))],
      ["Kept in this browser", keptGames().filter((game) => !own.some((each) => isSame(each, game)))],
    ];
    dialog.classList.add("tall");
    fill(heading, "Choose the game");
    fill(body, finder({ games: /** @type {Listed[]} */ (shipped), leading, heads, note, others, pick: showOne }));
  }
  showAll();
  return dialog;
}
