// A row of buttons that are each on or off.

import { redraw } from "../dom.js";
import { button } from "../widgets.js";

/**
 * The buttons stay for as long as their labels do, since a finger may be on its way down to the next.
 * @template {{label: string, on: boolean}} Switch
 * @param {HTMLElement} row
 * @param {Switch[]} switches
 * @param {(tapped: Switch) => void} tap
 */
export function drawSwitches(row, switches, tap) {
  const labels = switches.map(({ label }) => label);
  redraw(row, labels, () => switches.map((each) => button(each.label, () => void tap(each))));
  for (const [at, { on }] of switches.entries()) row.children[at].setAttribute("aria-pressed", String(on));
}
