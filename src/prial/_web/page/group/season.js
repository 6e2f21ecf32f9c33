// A group's totals, and each evening's result.

import { chart } from "../chart.js";
import { fill, h } from "../dom.js";
import { button, figures } from "../widgets.js";
import { count, number, signed } from "../words.js";
import { callGroup } from "./actions.js";

const MOST_LINES = 10;

/** @param {Group} group */
export function totals({ members }) {
  const played = members.filter((member) => member.evenings).sort((one, other) => other.total - one.total);
  if (!played.length) return h("p", "", "No game has been played yet.");
  return figures(
    ["Player", "Evenings", "Total"],
    played.map(({ name, evenings, total }) => [name, number(evenings), signed(total)]),
  );
}

/**
 * Worked back from the totals as they stand, so that it needs only the evenings on the page.
 * @param {Group} group
 * @param {Evening[]} evenings Newest first.
 */
function runningTotals({ members }, evenings) {
  const result = (/** @type {Evening} */ evening, /** @type {number} */ seat) =>
    evening.results.find((each) => each.seat === seat);
  const came = (/** @type {Member} */ { seat }) => evenings.filter((evening) => result(evening, seat)).length;
  const regulars = members.filter(came).sort((one, other) => came(other) - came(one));
  const line = (/** @type {Member} */ { seat, name, total }) => {
    const totals = [total];
    for (const evening of evenings) totals.unshift(totals[0] - (result(evening, seat)?.net ?? 0));
    return { name, totals };
  };
  const lines = regulars.slice(0, MOST_LINES).map(line);
  return chart(lines, "Each player’s running total, evening by evening", count(evenings.length, "evening"));
}

/**
 * @param {Group} group
 * @param {Evening} evening
 */
function entry({ members }, { table, began, games, closed, results }) {
  const day = new Date(began).toLocaleDateString(undefined, { dateStyle: "medium" });
  const net = (/** @type {Evening["results"][number]} */ { seat, net }) =>
    h("li", net > 0 ? "gain" : "", h("bdi", "", members[seat]?.name), h("b", "", signed(net)));
  return h(
    "li",
    "",
    h("a", { href: `#/t/${table}` }, h("b", "", day), h("small", "", count(games, "game"), !closed && " so far")),
    h("ul", "nets", [...results].sort((one, other) => other.net - one.net).map(net)),
  );
}

/** @param {Group} group */
export async function season(group) {
  const element = h("div");
  /** @type {Evening[]} */
  const loaded = [];
  const more = async () => {
    const before = loaded.at(-1)?.evening ?? group.evenings + 1;
    loaded.push(...(await callGroup(group.group, "GET", `/evenings?before=${before}`, undefined, null)).evenings);
    const played = loaded.filter((evening) => evening.games);
    const csv = h(
      "a",
      { class: "button", href: `api/groups/${group.group}/season.csv`, download: true },
      "Season as CSV",
    );
    fill(
      element,
      played.length > 0 && [runningTotals(group, played), h("h2", "", "Evenings")],
      h(
        "ol",
        "evenings",
        played.map((evening) => entry(group, evening)),
      ),
      h("div", "buttons", loaded.length < group.evenings && button("Earlier evenings", more), csv),
    );
  };
  await more();
  return element;
}
