// The pack, laid out so that a card can be tapped in.

import { colourOf, RANKS, rankOf, spoken, suitOf } from "../cards.js";
import { art, h } from "../dom.js";
import { button, enable } from "../widgets.js";

/**
 * @param {string[]} pack
 * @param {string[]} allowed
 * @param {string[]} picked
 * @param {(card: string) => unknown} tap
 */
export function picker(pack, allowed, picked, tap) {
  const key = (/** @type {string} */ card) => {
    if (!pack.includes(card)) return h("span");
    const how = { kind: colourOf(card), label: spoken(card), pressed: picked.includes(card) };
    const element = button([rankOf(card), art(suitOf(card), "suit")], () => tap(card), how);
    enable(element, allowed.includes(card));
    return element;
  };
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
