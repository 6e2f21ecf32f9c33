// Calling a game at a table. The chooser and the builder are fetched only when they are wanted.

import { referenceTo } from "../api.js";
import { seated } from "./company.js";

/** @typedef {import("./state.js").TableState} TableState */
/** @typedef {import("../calling/chooser.js").Choosing} Choosing */

/** @param {Choosing} choosing */
const choose = async (choosing) => (await import("../calling/chooser.js")).chooseGame(choosing);

/**
 * @param {TableState} state
 * @returns {Choosing}
 */
function asDealer(state) {
  const { seat, table } = state;
  /** @type {Choosing["pick"]} */
  const pick = async ({ id, recipe }, options) => {
    const { decision } = state;
    if (state.table.game) throw new Error("At this table the host picks the game. Share this one with them.");
    if (decision?.step !== "choose") throw new Error("It is not your deal now. Keep the game, and call it when it is.");
    const game = recipe ? (await seat.call("POST", "/recipes", { recipe })).game : id;
    const action = ["choose", game, ...Object.entries(options).map((pair) => pair.join("="))].join(" ");
    await seat.call("POST", "/actions", { decision: decision.id, action });
  };
  const heads = seated(table).filter((player) => !player.sitting_out && !player.away).length;
  return { seat, heads, done: "Deal", pick };
}

/**
 * @param {TableState} state
 * @returns {Choosing}
 */
const asHost = ({ seat, table }) => ({
  seat,
  heads: seated(table).length,
  done: "Play this",
  current: table.game ? { id: table.game, options: table.options } : null,
  pick: (game, options) => seat.call("PATCH", "", { game: referenceTo(game), options }),
  leaveToDealer: () => seat.call("PATCH", "", { game: null }),
});

/** @param {TableState} state */
export const callGame = (state) => choose(asDealer(state));

/** @param {TableState} state */
export const fixGame = (state) => choose(asHost(state));

/** @param {TableState} state */
export async function buildGame(state) {
  const { buildInSheet } = await import("../builder/screen.js");
  await buildInSheet(state.isHost && state.table.game ? asHost(state) : asDealer(state));
}
