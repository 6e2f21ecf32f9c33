// One decision of the solution as a picture: a cell for each kind of hand and leading rank.

import { RANKS, rankOf } from "../cards.js";
import { h, svg } from "../dom.js";
import { percent } from "./frame.js";

const [CELL, ROW, LABEL, HEAD] = [20, 24, 76, 14];
const PACK = [...RANKS].reverse();

/**
 * The class that colours each choice. Larger bets are darker.
 * @param {Point["choices"]} choices
 */
export function tones(choices) {
  const bets = choices.filter((choice) => choice.verb === "bet");
  return choices.map((choice) => {
    const at = bets.indexOf(choice);
    if (at >= 0) return `tone-${at === 0 ? "least" : at === bets.length - 1 ? "most" : "more"}`;
    return `tone-${{ fold: "fold", refuse: "fold", look: "look" }[choice.verb] ?? "see"}`;
  });
}

/**
 * @param {NonNullable<Point["cells"]>[number]} cell
 * @param {Point["choices"]} choices
 */
export function cellInWords({ name, comes, mix }, choices) {
  if (comes < 0.005) return `${name}: the solution does not come this way with it.`;
  const parts = mix.flatMap((chance, at) =>
    chance >= 0.005 ? `${choices[at].words.toLowerCase()} ${percent(chance, 0)}` : [],
  );
  return `${name}: ${parts.join(", ")}.`;
}

/**
 * @param {Point} point
 * @param {(words: string) => unknown} [tell] Given a cell's figures when it is tapped.
 */
export function grid({ kinds, cells, choices, rules }, tell) {
  if (!kinds || !cells) return null;
  const [colours, top] = [tones(choices), (/** @type {number} */ kind) => HEAD + ROW * (kinds.length - 1 - kind)];
  const drawCell = (/** @type {(typeof cells)[number]} */ cell) => {
    const [x, words] = [LABEL + CELL * (14 - cell.rank), cellInWords(cell, choices)];
    let y = top(cell.kind);
    const parts = cell.mix.map((chance, at) => {
      const height = (ROW - 2) * chance;
      y += height;
      return chance > 0 && svg("rect", { x, y: y - height, width: CELL - 1, height, class: colours[at] });
    });
    const opacity = cell.comes < 0.005 ? 0.07 : (0.3 + 0.7 * Math.min(1, 2 * cell.comes)).toFixed(2);
    return svg("g", { opacity, onclick: () => tell?.(words) }, svg("title", {}, words), parts);
  };
  const label = rules.map((rule) => rule.join(": ")).join(". ");
  return svg(
    "svg",
    { class: "hand-grid", viewBox: `0 0 ${LABEL + CELL * PACK.length} ${top(-1)}`, role: "img", "aria-label": label },
    PACK.map((rank, at) => svg("text", { x: LABEL + CELL * (at + 0.5), y: 10, "text-anchor": "middle" }, rankOf(rank))),
    kinds.map((name, kind) => svg("text", { x: LABEL - 4, y: top(kind) + 15, "text-anchor": "end" }, name)),
    cells.map(drawCell),
  );
}

/** @param {Point} point */
export const rulesOfThumb = ({ rules }) =>
  h(
    "dl",
    "thumb",
    rules.flatMap(([hands, play]) => [h("dt", "", hands), h("dd", "", play)]),
  );
