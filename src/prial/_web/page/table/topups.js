// Buying more chips, and the host's correction of a mistake.

import { h } from "../dom.js";
import { field, form, sheet, toast, wholeNumber } from "../widgets.js";
import { MOST_CHIPS, number } from "../words.js";

/** @typedef {import("./state.js").TableState} TableState */

/**
 * @param {string} title
 * @param {[label: string, help: string, done: string]} words
 * @param {{value: number, min: number, max: number}} range
 * @param {(chips: number) => Promise<unknown>} work
 */
function askForChips(title, [label, help, done], range, work) {
  const { box, read } = wholeNumber(label, range);
  const submit = () => work(read()).then(close);
  const { close, dialog } = sheet(title, form("stacked", submit, field(label, help, box), h("button", "brass", done)));
  dialog.classList.add("high");
}

/** @param {TableState} state */
export function topUp(state) {
  const { chips: buyIn, top_up_cap: cap } = state.table;
  const range = { value: Math.min(buyIn, cap ?? buyIn), min: 1, max: cap ?? MOST_CHIPS };
  const help = cap ? `The host allows up to ${number(cap)}.` : "Everyone is told.";
  askForChips("Top up", ["Chips", help, "Buy"], range, async (chips) => {
    await state.seat.call("POST", "/top-ups", { chips });
    setTimeout(toast, 0, state.table.phase === "playing" ? "Your new chips play from the next game." : "Topped up.");
  });
}

/**
 * @param {TableState} state
 * @param {number} at
 */
export function correctTopUps({ seat, table }, at) {
  if (table.phase === "playing") throw new Error("Do that between games. Pause will hold back the next deal.");
  const { name, bought } = table.players[at];
  const help = "What they should come to in all. Everyone is told, and nobody’s net changes.";
  const range = { value: bought - table.chips, min: 0, max: MOST_CHIPS };
  askForChips(`${name}’s top-ups`, ["Top-ups", help, "Correct"], range, (chips) =>
    seat.call("PUT", `/seats/${at}/top-ups`, { chips }),
  );
}
