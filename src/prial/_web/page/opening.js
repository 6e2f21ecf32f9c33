// Opens a table, and goes to it.

import { call, Seat } from "./api.js";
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
 * @param {{name: string, game?: string, options?: Options}} wanted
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
 * @param {string} game
 * @param {Options} [options]
 */
export const playBots = (game, level = "medium", bots = 3, options = {}) =>
  open({ name: recall("name") || "Guest", game, options }, async (seat) => {
    for (let added = 0; added < bots; added++) await seat.call("POST", "/bots", { level });
    await seat.call("POST", "/start");
  });
