// Every decision that has been marked in this browser, and what they add up to.

import { h, svg } from "../dom.js";
import { load, save } from "../memory.js";
import { count, number } from "../words.js";
import { tenths } from "./frame.js";

const [FORMAT, MOST_MARKS, MOST_GAMES] = [1, 5000, 2000];
const [BLOCK, BLOCKS] = [20, 12];
/** A habit is a fault made so many times, and at so large a share of the chances to make it. */
const [OFTEN, SHARE] = [4, 0.25];

/** @typedef {[day: string, kind: string, holding: string, cost: number, fault: string]} Entry */
/** @typedef {{format: number, marks: Entry[], games: string[]}} Progress */

/** @returns {Progress} */
const kept = () => ({ format: FORMAT, marks: [], games: [], ...load("progress", {}) });

/**
 * @param {Mark[]} marks
 * @param {string} [game] So that a game which is reviewed twice counts once.
 * @returns {boolean} Whether they were new.
 */
export function note(marks, game) {
  const before = kept();
  if (before.format > FORMAT || (game && before.games.includes(game))) return false;
  const day = new Date().toISOString().slice(0, 10);
  const added = marks.map(({ kind, holding, cost, fault }) => [day, kind, holding, Number(cost.toFixed(2)), fault]);
  const games = [...before.games, ...(game ? [game] : [])].slice(-MOST_GAMES);
  save("progress", { format: FORMAT, marks: [...before.marks, ...added].slice(-MOST_MARKS), games });
  return true;
}

/**
 * @template T
 * @param {T[]} all
 * @param {(each: T) => string} keyOf
 */
function grouped(all, keyOf) {
  /** @type {Map<string, T[]>} */
  const groups = new Map();
  for (const each of all) (groups.get(keyOf(each)) ?? groups.set(keyOf(each), []).get(keyOf(each)))?.push(each);
  return [...groups.values()];
}

/** @param {Mark[]} marks */
export const lostIn = (marks) => marks.reduce((sum, mark) => sum + mark.cost, 0);

/**
 * The dearest first.
 * @param {Mark[]} marks
 */
export function habitsIn(marks) {
  const found = grouped(marks, ({ kind, holding }) => `${kind} ${holding}`).flatMap((chances) =>
    grouped(chances, (mark) => mark.fault)
      .filter((made) => made[0].fault && made.length >= Math.max(OFTEN, SHARE * chances.length))
      .map((made) => ({ made, chances: chances.length })),
  );
  found.sort((one, other) => lostIn(other.made) - lostIn(one.made));
  const habit = (/** @type {(typeof found)[number]} */ { made, chances }) => {
    const { fault, holding } = made[0];
    const figures = `${made.length} times in ${number(chances)}, for ${tenths(lostIn(made))} chips.`;
    return h("li", "", h("b", "", `You ${fault}${holding && ` with ${holding}`}: `), figures);
  };
  return found.length > 0 && h("ul", "habits", found.slice(0, 3).map(habit));
}

/**
 * A bar for each run of decisions, of the chips that it lost.
 * @param {(Mark & {day: string})[]} marks
 */
function trend(marks) {
  const blocks = [];
  for (let end = marks.length; end > 0 && blocks.length < BLOCKS; end -= BLOCK)
    blocks.unshift(marks.slice(Math.max(0, end - BLOCK), end));
  const means = blocks.map((block) => lostIn(block) / block.length);
  const tallest = Math.max(0.1, ...means);
  const bars = means.map((mean, at) => {
    const height = 1 + (23 * mean) / tallest;
    return svg("rect", { x: 7 * (at + BLOCKS - means.length), y: 24 - height, width: 6, height });
  });
  const label = `Chips lost a decision, since ${blocks[0][0].day}: ${means.map((mean) => mean.toFixed(2)).join(", ")}`;
  return svg(
    "svg",
    { class: "trend", viewBox: `0 0 ${7 * BLOCKS} 24`, role: "img", "aria-label": label },
    svg("title", {}, label),
    bars,
  );
}

export function drawProgress() {
  const marks = kept().marks.map(([day, kind, holding, cost, fault]) => ({ day, kind, holding, cost, fault }));
  if (!marks.length) return [];
  const row = (/** @type {typeof marks} */ all) => {
    const lately = all.slice(-BLOCK);
    return h(
      "tr",
      "",
      h("th", { scope: "row" }, all[0].kind, h("small", "", count(all.length, "decision"))),
      h("td", "", trend(all)),
      [all, lately].map((some) => h("td", "", (lostIn(some) / some.length).toFixed(2))),
    );
  };
  const heads = ["Decision", "Over time", "In all", "Lately"].map((words) => h("th", { scope: "col" }, words));
  return [
    h("h2", "", "Your progress"),
    habitsIn(marks.slice(-500)),
    h(
      "table",
      "ledger progress",
      h("thead", "", h("tr", "", heads)),
      h("tbody", "", grouped(marks, (mark) => mark.kind).map(row)),
    ),
    h(
      "p",
      "small",
      `Chips lost a decision, in drills and reviews. Each bar is ${BLOCK} decisions, and lower is better.`,
    ),
  ];
}
