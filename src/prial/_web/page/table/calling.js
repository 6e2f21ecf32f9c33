// Calling a game at a table. The chooser and the builder are fetched only when they are wanted.

import { referenceTo } from "../api.js";
import { seated } from "./company.js";

/** @typedef {import("./state.js").TableState} TableState */
/** @typedef {import("../calling/chooser.js").Choosing} Choosing */

/** @param {Choosing} choosing */
const choose = async (choosing) => (await import("../calling/chooser.js")).chooseGame(choosing);

/**
 * @param {import("../api.js").Seat} seat
 * @param {Listed} game
 * @returns {Promise<string>}
 */
const idAt = async (seat, { id, recipe }) => (recipe ? (await seat.call("POST", "/recipes", { recipe })).game : id);

/**
 * @param {TableState} state
 * @returns {Choosing}
 */
function asDealer(state) {
  const { seat, table } = state;
  /** @type {Choosing["pick"]} */
  const pick = async (listed, options) => {
    const { decision } = state;
    if (state.table.game) throw new Error("At this table the host picks the game. Share this one with them.");
    if (decision?.step !== "choose") throw new Error("It is not your deal now. Keep the game, and call it when it is.");
    const game = await idAt(seat, listed);
    const action = ["choose", game, ...Object.entries(options).map((pair) => pair.join("="))].join(" ");
    await seat.call("POST", "/actions", { decision: decision.id, action });
  };
  const heads = seated(table).filter((player) => !player.sitting_out && !player.away).length;
  return { seat, heads, done: "Deal", pick, dealing: true, menu: table.menu };
}

/**
 * @param {TableState} state
 * @returns {Choosing}
 */
const asHost = ({ seat, table }) => ({
  seat,
  heads: seated(table).length,
  done: "Play this",
  current: table.game,
  pick: (game, options) => seat.call("PATCH", "", { game: referenceTo(game), options }),
  leaveToDealer: () => seat.call("PATCH", "", { game: null }),
});

/** @param {TableState} state */
export const callGame = (state) => choose(asDealer(state));

/** @param {TableState} state */
export const fixGame = (state) => choose(asHost(state));

/**
 * @param {TableState} state
 * @param {string} [first] One that is on it already, whose house rules are to be changed.
 */
export function putOnMenu(state, first) {
  const { seat } = state;
  /** @type {Choosing["pick"]} */
  const pick = async (listed, options) => {
    const game = await idAt(seat, listed);
    await seat.call("PATCH", "", { menu: [...state.table.menu, game], house_rules: { [game]: options } });
  };
  return choose({ seat, heads: 0, done: first ? "Save" : "Add it", pick, first });
}

/** @param {TableState} state */
export async function buildGame(state) {
  const { buildInSheet } = await import("../builder/screen.js");
  await buildInSheet(state.isHost && state.table.game ? asHost(state) : asDealer(state));
}
