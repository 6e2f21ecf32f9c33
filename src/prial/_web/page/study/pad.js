// Ask's buttons for whatever may be told next, and for nothing else.

import { drawCard } from "../cards.js";
import { fill, h } from "../dom.js";
import { setter } from "../table/setter.js";
import { button, enable, form, sheet, wholeNumber } from "../widgets.js";
import { count, list, number } from "../words.js";
import { picker } from "./picker.js";

const [MOST_AMOUNTS, MOST_LAID_OUT] = [10, 13];

/** @typedef {(tap: string) => unknown} Put */

/**
 * @param {string} words
 * @param {string} [more]
 */
const heading = (words, more) => h("p", "whose", h("b", "", words), more && h("small", "", more));

/**
 * @param {CardsDue} due
 * @param {string[]} pack
 * @param {Put} put
 */
const cardsDue = ({ place, label, left, cards }, pack, put) => [
  heading(label, `Tap in ${count(left, "card")}`),
  picker(pack, cards, [], (card) => put(`${place} ${card}`)),
];

/**
 * @param {Amount} choice
 * @param {Put} say
 */
function amounts({ verb, label, min, max, step }, say) {
  const words = (/** @type {number} */ amount) => `${label}${verb === "raise" ? " to" : ""} ${number(amount)}`;
  const key = (/** @type {number} */ amount, /** @type {number} */ at) =>
    button(at ? number(amount) : words(amount), () => say(`${verb} ${amount}`), {
      kind: "brass",
      label: words(amount),
    });
  const many = (max - min) / step + 1;
  if (many <= MOST_AMOUNTS) return h("div", "keys", Array.from({ length: many }, (_, at) => min + at * step).map(key));
  const { box, read } = wholeNumber("Amount", { value: null, min, max });
  box.setAttribute("aria-label", "Another amount");
  box.placeholder = `${min}–${max}`;
  return form("keys", () => say(`${verb} ${read()}`), [min, max].map(key), box, h("button", "", label));
}

/**
 * Asks which cards, in a sheet.
 * @param {Picking | Swap} choice
 * @param {string[]} pack
 * @param {Put} say
 */
function pickCards(choice, pack, say) {
  const pools = choice.shape === "swap" ? [choice.cards, choice.table] : [choice.cards];
  const picked = pools.map(() => /** @type {string[]} */ ([]));
  const parts = pools.map(() => h("div"));
  const finish = () => {
    close();
    return say(`${choice.verb} ${picked.map((cards) => cards.join("")).join(" ")}`);
  };
  const done = button(choice.label, finish, { kind: "brass" });
  const draw = () => {
    for (const [at, pool] of pools.entries()) {
      const tap = (/** @type {string} */ card) => {
        const rest = picked[at].filter((each) => each !== card);
        picked[at] = rest.length < picked[at].length ? rest : [...rest, card].slice(-Math.max(...choice.sizes));
        draw();
      };
      const face = (/** @type {string} */ card) =>
        button([drawCard(card)], () => tap(card), { key: card, pressed: picked[at].includes(card) });
      const keys =
        pool.length > MOST_LAID_OUT ? picker(pack, pool, picked[at], tap) : h("div", "faces", pool.map(face));
      fill(parts[at], at > 0 && h("p", "", "For as many from the table:"), keys);
    }
    enable(done, choice.sizes.includes(picked[0].length) && picked.every((cards) => cards.length === picked[0].length));
  };
  const guide = h("p", "", `Tap ${list(choice.sizes, "or")} of the cards.`);
  const { close } = sheet(choice.label, guide, parts, h("div", "pinned", h("div", "buttons", done)));
  draw();
}

/**
 * @param {Setting} choice
 * @param {string[]} wilds
 * @param {Put} say
 */
function setCards(choice, wilds, say) {
  const set = (/** @type {string} */ action) => Promise.all([close(), say(action)]);
  const { close, dialog } = sheet("How did you set it?", setter(choice, wilds, set, "Compare"));
  dialog.classList.add("wooden");
}

/**
 * @param {ActionDue} due
 * @param {Spot} spot
 * @param {Put} put
 */
function actionDue({ seat, about, prompt, wilds, can_skip }, { question, pack }, put) {
  const say = (/** @type {string} */ action) => put(`p${seat + 1} ${action}`);
  /** @param {Choice} choice */
  const keys = (choice) => {
    const { verb, label } = choice;
    if (choice.shape === "amount") return [];
    if (choice.shape === "plain") return [button(choice.cost ? `${label} ${choice.cost}` : label, () => say(verb))];
    if (choice.shape === "set") return [button("Compare with my own setting", () => setCards(choice, wilds, say))];
    if (choice.cards.length) return [button(`${label}…`, () => pickCards(choice, pack, say))];
    return choice.sizes.map((size) => button(`${label} ${size}`, () => say(`${verb} ${size}`)));
  };
  return [
    heading(seat === question.seat ? "Your turn" : `p${seat + 1}’s turn`, about),
    h("div", "keys", prompt.choices.flatMap(keys), can_skip && button("Round not known", () => put("skip"))),
    ...prompt.choices.flatMap((choice) => (choice.shape === "amount" ? amounts(choice, say) : [])),
  ];
}

/**
 * @param {Spot} spot
 * @param {Put} put
 */
export function pad(spot, put) {
  const { next, surprise, pack } = spot;
  const element = h("div");
  const winner = (/** @type {number} */ seat) => button(`p${seat + 1}`, () => put(`p${seat + 1} wins`));
  if (next.kind === "cards") fill(element, cardsDue(next, pack, put));
  else if (next.kind === "action") fill(element, actionDue(next, spot, put));
  else if (next.kind === "over") fill(element, heading(next.words));
  else fill(element, heading("Whose hand was the best?"), h("div", "keys", next.seats.map(winner)));
  if (surprise) {
    const instead = () => fill(element, cardsDue(surprise, pack, put));
    element.append(h("div", "keys", button(`${surprise.label} was shown`, instead)));
  }
  return element;
}
