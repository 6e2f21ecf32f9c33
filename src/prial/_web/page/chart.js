// A chart of each player's chips won, step by step.

import { svg } from "./dom.js";
import { shortNames } from "./table/names.js";
import { signed } from "./words.js";

const INKS = [
  "#b3202a",
  "#14608f",
  "#1d6b3a",
  "#8a5a00",
  "#7a3b96",
  "#2a1c12",
  "#0b6f70",
  "#a83c73",
  "#596114",
  "#555f6b",
];
const DASHES = ["", "6 3", "2 3"];
const [WIDTH, HEIGHT, LEFT, RIGHT, EDGE] = [340, 190, 40, 74, 14];

/**
 * @param {{name: string, totals: number[]}[]} lines All of one length, which is at least two.
 * @param {string} label For a screen reader.
 * @param {string} axis
 */
export function chart(lines, label, axis) {
  const [names, steps] = [lines.map((line) => line.name), lines[0].totals.length - 1];
  const high = Math.max(1, ...lines.map((line) => Math.max(...line.totals)));
  const low = Math.min(-1, ...lines.map((line) => Math.min(...line.totals)));
  const x = (/** @type {number} */ step) => LEFT + ((WIDTH - LEFT - RIGHT) * step) / steps;
  const y = (/** @type {number} */ chips) => EDGE + ((HEIGHT - 3 * EDGE) * (high - chips)) / (high - low);
  // Each line is named at its end, and the names are nudged apart.
  const ends = lines
    .map(({ totals }, line) => ({ line, at: y(totals[steps]) }))
    .sort((one, other) => one.at - other.at);
  const gap = Math.min(12, (HEIGHT - EDGE) / ends.length);
  for (const [at, end] of ends.entries()) {
    end.at = Math.min(
      Math.max(end.at, at ? ends[at - 1].at + gap : 0),
      HEIGHT - EDGE / 2 - gap * (ends.length - 1 - at),
    );
  }
  const rule = (/** @type {number} */ chips) => [
    svg("path", { d: `M${LEFT} ${y(chips)}H${WIDTH - RIGHT}`, class: chips ? "grid" : "zero" }),
    svg("text", { x: LEFT - 4, y: y(chips) + 4, "text-anchor": "end" }, signed(chips)),
  ];
  const trace = (/** @type {{line: number, at: number}} */ { line, at }) => {
    const ink = INKS[line % INKS.length];
    const points = lines[line].totals.map((chips, step) => `${x(step).toFixed(1)},${y(chips).toFixed(1)}`).join(" ");
    return [
      svg("polyline", { points, stroke: ink, "stroke-dasharray": DASHES[line % DASHES.length] || null }),
      svg(
        "text",
        { x: WIDTH - RIGHT + 5, y: at + 4, fill: ink, class: "name" },
        shortNames(names, line).find((name) => [...name].length <= 9),
      ),
    ];
  };
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    [high, 0, low].filter((chips) => !chips || Math.abs(y(chips) - y(0)) > 10).flatMap(rule),
    ends.flatMap(trace),
    svg("text", { x: x(steps / 2), y: HEIGHT - 6, "text-anchor": "middle" }, axis),
  );
}
