// A hand's chances, as figures and bars.

import { h } from "../dom.js";
import { count } from "../words.js";
import { percent } from "./frame.js";

/** @param {Record<string, number>} chances */
function drawChances(chances, half = "") {
  const parts = Object.entries(chances);
  const bar = parts.map(([name, chance]) => {
    const part = h("i", name);
    part.style.flexGrow = String(chance);
    return part;
  });
  const figures = parts.map(([name, chance]) => h("span", "", h("b", "", percent(chance)), ` ${name} `));
  return [half && h("h3", "", `The ${half} half`), h("p", "chances", figures), h("div", "share", bar)];
}

/** @param {Odds} odds */
export function drawOdds({ win, tie, lose, exact, error, half, ...more }) {
  const low = { win: more.low_win ?? 0, tie: more.low_tie ?? 0 };
  const how = exact ? "This is exact." : `This is sampled, to within ${percent(error)}.`;
  const when = more.is_unmade ? "once every card is out" : "as dealt";
  return [
    ...drawChances({ win, tie, lose }, half ? "high" : ""),
    ...(half ? drawChances({ ...low, lose: Math.max(0, 1 - low.win - low.tie) }, half) : []),
    half &&
      h(
        "p",
        "",
        `Your share of the pot is ${percent(more.share)}, and ${percent(more.scoop)} of the time you take it all.`,
      ),
    h(
      "p",
      "small",
      `At a showdown, ${when}, against ${count(more.rivals, "hand")} whose hidden cards fall at random. ${how}`,
    ),
  ];
}
