// The pack, laid out so that a hand can be tapped in.

import { colourOf, RANKS, rankOf, spoken, suitOf } from "../cards.js";
import { art, h } from "../dom.js";
import { button } from "../widgets.js";

/**
 * @param {string[]} pack
 * @param {string[]} held
 * @param {(card: string) => unknown} tap
 */
export function picker(pack, held, tap) {
  const key = (/** @type {string} */ card) =>
    pack.includes(card)
      ? button([rankOf(card), art(suitOf(card), "suit")], () => tap(card), {
          kind: colourOf(card),
          label: spoken(card),
          pressed: held.includes(card),
        })
      : h("span");
  // A column for each rank, high to low.
  const columns = [...RANKS].reverse().map((rank) =>
    h(
      "span",
      "",
      [..."shdc"].map((suit) => key(rank + suit)),
    ),
  );
  return h(
    "div",
    { class: "picker", role: "group", "aria-label": "The pack" },
    columns,
    pack.includes("Jk") && h("span", "", key("Jk")),
  );
}
