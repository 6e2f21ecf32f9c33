// Choosing the size of a bet.

import { fill, h } from "../dom.js";
import { button, enable } from "../widgets.js";
import { capital, number } from "../words.js";

const NOTCHES = 100;

/**
 * @param {Amount} choice
 * @param {number} amount
 */
const label = ({ verb, paid }, amount) => [
  `${capital(verb)}${verb === "raise" ? " to" : ""}: ${number(amount)}`,
  paid > 0 && h("small", "", `costs ${number(amount - paid)}`),
];

/**
 * @param {Amount} choice
 * @param {(action: string) => unknown} answer
 */
export function wager(choice, answer) {
  const { verb, min, max, step, help } = choice;
  const steps = (max - min) / step;
  const bet = (/** @type {number} */ amount) => answer(`${verb} ${amount}`);
  if (steps < 2)
    return [...new Set([min, max])].map((it) =>
      button(label(choice, it), () => bet(it), { kind: "brass", title: help }),
    );

  // Over a long range the slider starts gently, so that small bets can still be picked.
  const [notches, curve] = steps > NOTCHES ? [NOTCHES, 3] : [steps, 1];
  let amount = min;
  const set = (/** @type {number} */ wanted, moveSlider = true) => {
    amount = Math.max(min, Math.min(max, wanted));
    if (moveSlider) slider.value = String(Math.round(notches * ((amount - min) / (max - min)) ** (1 / curve)));
    slider.setAttribute("aria-valuetext", number(amount));
    enable(less, amount > min);
    enable(more, amount < max);
    fill(go, label(choice, amount));
  };
  const oninput = () => set(min + step * Math.round(steps * (slider.valueAsNumber / notches) ** curve), false);
  /** @type {HTMLInputElement} */
  const slider = h("input", { type: "range", min: 0, max: notches, "aria-label": `Size of the ${verb}`, oninput });
  const less = button("−", () => set(amount - step), { kind: "nudge", label: "Less" });
  const more = button("+", () => set(amount + step), { kind: "nudge", label: "More" });
  const go = button([], () => bet(amount), { kind: "brass", title: help });
  set(min);
  return [less, slider, more, go];
}
