// Opens a table, and goes to it.

import { call, referenceTo, Seat } from "./api.js";
import { h } from "./dom.js";
import { keepSeat, recall, save } from "./memory.js";

export const nameBox = () =>
  h("input", {
    name: "name",
    value: recall("name"),
    maxlength: 32,
    required: true,
    autocomplete: "nickname",
    enterkeyhint: "go",
  });

/**
 * @param {{name: string, game?: Reference, options?: Options}} wanted
 * @param {(seat: Seat) => Promise<unknown>} [prepare]
 */
async function open(wanted, prepare) {
  const { table, token } = await call("POST", "api/tables", wanted);
  await prepare?.(new Seat(table, token));
  keepSeat(table, { token });
  location.hash = `#/t/${table}`;
}

/** @param {string} name */
export async function host(name) {
  await open({ name });
  save("name", name);
}

/**
 * @param {Reference} game
 * @param {Options} [options]
 */
export const playBots = (game, level = "medium", bots = 3, options = {}) =>
  open({ name: recall("name") || "Guest", game, options }, async (seat) => {
    for (let added = 0; added < bots; added++) await seat.call("POST", "/bots", { level });
    await seat.call("POST", "/start");
  });

/** @type {import("./calling/chooser.js").Choosing} */
export const AGAINST_BOTS = {
  heads: 0,
  done: "Play bots",
  pick: (game, options) => playBots(referenceTo(game), "medium", Math.min(4, Math.max(...game.players)) - 1, options),
};
