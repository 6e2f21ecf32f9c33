// Shows the coach's answer.

import { cardsIn, drawHand, drawLine } from "../cards.js";
import { h } from "../dom.js";
import { button } from "../widgets.js";
import { capital } from "../words.js";
import { percent } from "./frame.js";

/** @type {Record<string, string>} */
const UNITS = {
  chips: "Chips",
  "pot share": "Share of the pot",
  sweep: "Sweeps",
  points: "Points",
  game: "Wins",
  lives: "Lives",
};

/** @param {Choosing} choice As part of a sentence, with its cards. */
export const inWords = ({ words, groups, names }) => [
  words,
  ...groups.flatMap((cards, at) => [
    at ? (names.length ? ", " : " for ") : " ",
    h("span", "together", drawLine([cards])),
  ]),
];

/** @param {Suggestion} choice With any cards that it keeps drawn as cards. */
export const reasonFor = ({ reason }) =>
  drawLine(reason.split(/((?:\b(?:Jk|[2-9TJQKA][cdhs]) ?)+)(?=,)/).map((part, at) => (at % 2 ? cardsIn(part) : part)));

/** @param {Suggestion} choice */
function theAction({ words, groups, names, chances }) {
  const hand = (/** @type {string[]} */ cards, /** @type {number} */ at) =>
    h(
      "span",
      { title: names[at] && capital(names[at]) },
      drawHand(cards),
      at in chances && h("small", "", percent(chances[at], 0)),
    );
  if (names.length) return h("span", "hands", groups.map(hand));
  return h(
    "span",
    "hands",
    h("b", "", words),
    groups.flatMap((cards, at) => [at > 0 && "for", drawHand(cards)]),
  );
}

/**
 * @param {Suggestion} choice
 * @param {string} mark
 * @param {((action: string) => unknown) | undefined} play
 */
const entry = (choice, mark, play) =>
  h(
    "li",
    choice.tied ? "good" : "",
    theAction(choice),
    h("span", "worth", h("b", "", choice.worth.replace("-", "−")), h("small", "", mark)),
    h(
      "small",
      "reason",
      capital(choice.names.map((name) => name.replace(/ \(.*\)/, "")).join(", ")) || reasonFor(choice),
    ),
    play && button("Play", () => play(choice.action), { label: `Play ${choice.action}` }),
  );

/** @param {Advice} advice */
export function verdict({ own, unit, is_tie }) {
  if (!own) return "";
  const of = { chips: " chips", points: " points", lives: " lives" }[unit] ?? "";
  return own.tied ? (is_tie ? "✓ As good as any" : "✓ The best choice") : `✗ Costs ${own.lost}${of}`;
}

/**
 * @param {Advice} advice
 * @param {(action: string) => unknown} [play]
 */
export function drawAdvice(advice, play) {
  const { own, choices } = advice;
  const mark = (/** @type {Suggestion} */ choice) =>
    [choice.tied && (choice.action === choices[0].action ? "best" : "fine"), choice.action === own?.action && "yours"]
      .filter(Boolean)
      .join(", ");
  // The player's own choice stands beside the best.
  const all = [choices[0], ...(own && own.action !== choices[0].action ? [own] : [])];
  all.push(...choices.slice(1).filter((choice) => choice.action !== own?.action));
  const setting = choices[0].names.length > 0;
  return h(
    "div",
    "advice",
    own && h("p", own.tied ? "judgement good" : "judgement", verdict(advice)),
    h("p", "small heads", h("span", "", "Choice"), h("span", "", UNITS[advice.unit] ?? "Worth")),
    h(
      "ol",
      "",
      all.slice(0, setting ? 3 : undefined).map((choice) => entry(choice, mark(choice), play)),
    ),
    advice.reads.length > 0 && [
      h("h3", "", "What the others hold"),
      h(
        "ul",
        "reads",
        advice.reads.map((words) => h("li", "", words)),
      ),
    ],
    h("h3", "", "What was assumed"),
    h(
      "p",
      "small",
      `The figures are ${advice.meaning}. `,
      setting && "Under each hand is its chance of being best. ",
      advice.assumption,
    ),
  );
}
