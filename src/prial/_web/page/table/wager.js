// Choosing the size of a bet.

import { fill, h } from "../dom.js";
import { button, enable, explained } from "../widgets.js";
import { capital, number } from "../words.js";

const NOTCHES = 100;

/**
 * @param {Amount} choice
 * @param {number} amount
 * @param {string} help
 */
function label(choice, amount, help) {
  const words = `${choice.label}${choice.verb === "raise" ? " to" : ""}: ${number(amount)}`;
  return explained(
    words,
    [help, choice.paid > 0 && `Costs ${number(amount - choice.paid)}`].filter(Boolean).join(". "),
  );
}

/**
 * @param {Amount} choice
 * @param {(action: string) => unknown} answer
 */
export function wager(choice, answer) {
  const { verb, min, max, step } = choice;
  const help = capital(choice.help);
  const steps = (max - min) / step;
  const bet = (/** @type {number} */ amount) => answer(`${verb} ${amount}`);
  const how = { kind: "brass", key: verb, title: help };
  if (!steps) return [button(label(choice, min, help), () => bet(min), how)];
  if (steps === 1)
    return [h("p", "guide", help), ...[min, max].map((it) => button(label(choice, it, ""), () => bet(it), how))];

  // Over a long range the slider starts gently, so that small bets can still be picked.
  const [notches, curve] = steps > NOTCHES ? [NOTCHES, 3] : [steps, 1];
  let amount = min;
  const set = (/** @type {number} */ wanted, moveSlider = true) => {
    amount = Math.max(min, Math.min(max, wanted));
    if (moveSlider) slider.value = String(Math.round(notches * ((amount - min) / (max - min)) ** (1 / curve)));
    slider.setAttribute("aria-valuetext", number(amount));
    enable(less, amount > min);
    enable(more, amount < max);
    fill(go, label(choice, amount, help));
  };
  const oninput = () => set(min + step * Math.round(steps * (slider.valueAsNumber / notches) ** curve), false);
  /** @type {HTMLInputElement} */
  const slider = h("input", { type: "range", min: 0, max: notches, "aria-label": "How much", oninput });
  const less = button("−", () => set(amount - step), { kind: "nudge", label: "Less" });
  const more = button("+", () => set(amount + step), { kind: "nudge", label: "More" });
  const go = button([], () => bet(amount), how);
  set(min);
  return [less, slider, more, go];
}
