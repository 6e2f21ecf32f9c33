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
 * @property {boolean} [dealing] If so, the host's stakes and any `menu` bind the choice.
 * @property {string[]} [menu]
 * @property {string | null} [current]
 * @property {string} [first] The game to open at.
 * @property {() => unknown} [leaveToDealer]
 */

/**
 * @param {Choosing} choosing
 * @returns {Promise<{recent: string[], remembered: Record<string, Options>, own: Listed[]}>}
 */
const shelfOf = async ({ seat, dealing = false }) =>
  seat?.ask(`/shelf?dealing=${dealing}`) ?? { recent: [], remembered: {}, own: [] };

/**
 * At a table, a game's usual options are those that the host's stakes give it.
 * @param {Choosing} choosing
 * @param {Reference} game
 * @returns {Promise<GameInfo>}
 */
const gameAt = ({ seat, dealing = false }, game) => seat?.ask(`/game?dealing=${dealing}`, { game }) ?? gameFor(game);

/** @param {Choosing} choosing */
export async function chooseGame(choosing) {
  const [shipped, { recent, remembered, own }] = await Promise.all([games(), shelfOf(choosing)]);
  const { heads, done, current, first, leaveToDealer, menu = [] } = choosing;
  const { body, heading, close, dialog } = sheet("Choose the game");
  const named = (/** @type {string[]} */ ids) =>
    [...new Set(ids)].flatMap(
      (id) => own.find((each) => each.id === id) ?? shipped.find((each) => each.id === id) ?? [],
    );
  const played = named([...(current ? [current] : []), ...recent]);
  /** A game comes back with the house rules that it had. One that is only kept in this browser has none here. */
  const lastHad = (/** @type {Listed} */ game) => (named([game.id])[0] === game && remembered[game.id]) || {};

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
    const game = await gameAt(choosing, referenceTo(listed));
    const ways = { done, pick, back: first ? close : showAll, build: menu.length ? undefined : build };
    dialog.classList.remove("tall");
    fill(heading, game.name);
    fill(body, details(game, { ...game.usual, ...lastHad(listed) }, ways));
    body.scrollTop = 0;
  }

  /** @param {Listed} listed */
  function note(listed) {
    const game = shipped.find((each) => each === listed);
    return game ? houseRules(game, lastHad(game)).join("; ") : "";
  }

  /** @returns {Pick<import("./finder.js").Finding<Listed>, "games" | "leading" | "others">} */
  function onOffer() {
    if (menu.length) return { games: named(menu) };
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
      ["Lately at this table", played],
      ["This table’s own", own.filter((game) => !played.includes(game))],
      ["Kept in this browser", keptGames().filter((game) => !own.some((each) => isSame(each, game)))],
    ];
    return { games: shipped, leading, others };
  }

  function showAll() {
    dialog.classList.add("tall");
    fill(heading, menu.length ? "Choose from the menu" : "Choose the game");
    fill(body, finder({ ...onOffer(), heads, note, pick: showOne }));
  }
  if (first) await showOne(named([first])[0]);
  else showAll();
  return dialog;
}
