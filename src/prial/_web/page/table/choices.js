// The buttons for a decision, made from the shapes of its choices.

import { fill, h } from "../dom.js";
import { button, enable, explained } from "../widgets.js";
import { capital, list, number } from "../words.js";
import { setter } from "./setter.js";
import { wager } from "./wager.js";

// These cannot be taken back and are easily regretted, so each needs a second tap.
const REGRETTED = ["fold", "look"];
const TIMID = ["fold", "look", "out", "refuse", "pass", "stand"];

/**
 * @param {Plain} choice
 * @param {(action: string) => unknown} answer
 * @param {boolean} chief
 */
function plain(choice, answer, chief) {
  const { verb, cost, risk } = choice;
  const word = choice.label;
  const help = capital(choice.help) + (risk > 0 ? `. Risks ${number(risk)}` : "");
  return button(explained(cost ? `${word}: ${number(cost)}` : word, help), () => answer(verb), {
    kind: chief && !TIMID.includes(verb) ? "brass" : "",
    key: verb,
    sure: REGRETTED.includes(verb) ? `Tap again to ${word.toLowerCase()}` : "",
    title: help,
  });
}

/**
 * Lets the cards on the felt be picked, until `stop`.
 * @param {(Picking | Swap)[]} choices
 * @param {Map<string, HTMLElement>} faces
 * @param {(action: string) => unknown} answer
 * @param {AbortSignal} stop
 */
function picking(choices, faces, answer, stop) {
  const [first] = choices;
  const pools = first.shape === "swap" ? [first.cards, first.table] : [first.cards];
  /** @type {string[][]} */
  const picked = pools.map(() => []);
  const most = Math.max(...first.sizes);
  const buttons = choices.map(({ verb, help }, at) =>
    button([], () => answer(`${verb} ${picked.map((cards) => cards.join("")).join(" / ")}`), {
      kind: at ? "" : "brass",
      key: verb,
      title: capital(help),
    }),
  );
  const refresh = () => {
    const size = picked[0].length;
    for (const [at, choice] of choices.entries()) {
      enable(buttons[at], first.sizes.includes(size) && picked.every((cards) => cards.length === size));
      fill(buttons[at], explained(choice.label + (most > 1 && size ? ` ${size}` : ""), capital(choice.help)));
    }
    for (const card of pools.flat())
      faces.get(card)?.setAttribute("aria-pressed", String(picked.flat().includes(card)));
  };
  for (const [at, pool] of pools.entries()) {
    for (const card of pool) {
      const face = faces.get(card);
      const tap = () => {
        picked[at] = picked[at].includes(card)
          ? picked[at].filter((it) => it !== card)
          : [...picked[at], card].slice(-most);
        refresh();
      };
      if (face) makeTappable(face, tap, stop);
    }
  }
  refresh();
  return buttons;
}

/**
 * @param {HTMLElement} face
 * @param {() => void} tap
 * @param {AbortSignal} signal
 */
function makeTappable(face, tap, signal) {
  face.setAttribute("role", "button");
  face.tabIndex = 0;
  face.addEventListener("click", tap, { signal });
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== " " && event.key !== "Enter") return;
    event.preventDefault();
    tap();
  };
  face.addEventListener("keydown", onKey, { signal });
  signal.addEventListener("abort", () => {
    face.setAttribute("role", "img");
    for (const name of ["tabindex", "aria-pressed"]) face.removeAttribute(name);
  });
}

/** @param {(Picking | Swap)[]} picks */
function instruction(picks) {
  const [{ sizes, shape }, verbs] = [picks[0], picks.map((choice) => choice.label.toLowerCase())];
  const more = shape === "swap" ? ", and as many on the table" : "";
  return `To ${list(verbs, "or")}, first tap ${list(sizes, "or")} of your cards${more}.`;
}

/**
 * @param {Prompt} prompt
 * @param {{faces: Map<string, HTMLElement>, wilds: string[], stop: AbortSignal}} felt
 * @param {(action: string) => unknown} answer
 */
export function choices(prompt, { faces, wilds, stop }, answer) {
  const all = prompt.choices;
  if (all[0].shape === "set") return [setter(all[0], wilds, answer)];
  const plains = all.filter((choice) => choice.shape === "plain");
  const amount = all.find((choice) => choice.shape === "amount");
  const picks = all.filter((choice) => choice.shape === "pick" || choice.shape === "swap");
  // Giving up is always on the left, and going on is under the right thumb.
  plains.sort((one, other) => place(one.verb) - place(other.verb));
  const buttons = plains.map((choice) => plain(choice, answer, !amount && !picks.length));
  if (amount) return [h("div", "buttons", buttons), h("div", "buttons", wager(amount, answer))];
  const remark = prompt.remark ? [h("p", "guide", prompt.remark)] : [];
  if (!picks.length) return [...remark, h("div", "buttons", buttons)];
  const picked = picking(picks, faces, answer, stop).reverse();
  return [h("p", "guide", instruction(picks)), h("div", "buttons", buttons, picked)];
}

/** @param {string} verb */
const place = (verb) => (TIMID.includes(verb) ? TIMID.indexOf(verb) : TIMID.length);
