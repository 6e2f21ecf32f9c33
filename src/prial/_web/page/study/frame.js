// What the study pages have in common.

import { h } from "../dom.js";

const WAYS = [
  ["learn", "Learn"],
  ["ask", "Ask"],
  ["practise", "Practise"],
  ["review", "Review"],
  ["explore", "Explore"],
];

export const ways = (current = "") =>
  h(
    "nav",
    { class: "ways", "aria-label": "Study" },
    WAYS.map(([route, words]) => h("a", { href: `#/${route}`, "aria-current": route === current && "page" }, words)),
  );

/**
 * @param {string} route
 * @param {string} title
 * @param {(import("../dom.js").Child | import("../dom.js").Child[])[]} children
 */
export function frame(route, title, ...children) {
  document.title = `${title} – Prial`;
  return h(
    "div",
    "study",
    h("header", "", h("a", { class: "home", href: "#/" }, "Prial"), ways(route)),
    h("main", "", ...children),
  );
}

/**
 * @template T
 * @param {string} label
 * @param {[T, string][]} choices
 * @param {T} current
 * @param {(value: T) => unknown} choose
 */
export function menu(label, choices, current, choose) {
  const select = h(
    "select",
    { "data-key": label },
    choices.map(([value, words]) => h("option", { selected: value === current }, words)),
  );
  select.addEventListener("change", () => choose(choices[select.selectedIndex][0]));
  return h("label", "menu", h("small", "", label), select);
}

/** @param {unknown} error */
export const fault = (error) => h("p", { class: "fault", role: "alert" }, /** @type {Error} */ (error).message);

/** @param {number} chips */
export const tenths = (chips) => chips.toLocaleString("en", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** @param {number} chance */
export const percent = (chance, places = 1) => `${(100 * chance).toFixed(places)}%`;
