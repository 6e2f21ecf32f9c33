// The ledger: who is up, how the evening went, and who owes whom.

import { h, svg } from "../dom.js";
import { count, number, signed } from "../words.js";
import { shortNames } from "./names.js";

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
 * @param {Ledger} ledger
 * @param {string[]} names
 */
function chart(ledger, names) {
  const lines = ledger.seats.map(() => [0]);
  for (const game of ledger.games) {
    for (const [seat, line] of lines.entries())
      line.push(line[line.length - 1] + (game.won[game.seats.indexOf(seat)] ?? 0));
  }
  const high = Math.max(1, ...lines.map((line) => Math.max(...line)));
  const low = Math.min(-1, ...lines.map((line) => Math.min(...line)));
  const x = (/** @type {number} */ game) => LEFT + ((WIDTH - LEFT - RIGHT) * game) / ledger.games.length;
  const y = (/** @type {number} */ chips) => EDGE + ((HEIGHT - 3 * EDGE) * (high - chips)) / (high - low);
  // Each line is named at its end, and the names are nudged apart.
  const ends = ledger.seats
    .map((seat) => ({ seat: seat.seat, at: y(seat.net) }))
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
  const trace = (/** @type {{seat: number, at: number}} */ { seat, at }) => {
    const ink = INKS[seat % INKS.length];
    const points = lines[seat].map((chips, game) => `${x(game).toFixed(1)},${y(chips).toFixed(1)}`).join(" ");
    return [
      svg("polyline", { points, stroke: ink, "stroke-dasharray": DASHES[seat % DASHES.length] || null }),
      svg(
        "text",
        { x: WIDTH - RIGHT + 5, y: at + 4, fill: ink, class: "name" },
        shortNames(names, seat).find((name) => [...name].length <= 9),
      ),
    ];
  };
  return svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
      role: "img",
      "aria-label": "Each player’s net chips, game by game",
    },
    [high, 0, low].filter((chips) => !chips || Math.abs(y(chips) - y(0)) > 10).flatMap(rule),
    ends.flatMap(trace),
    svg(
      "text",
      { x: x(ledger.games.length / 2), y: HEIGHT - 6, "text-anchor": "middle" },
      count(ledger.games.length, "game"),
    ),
  );
}

/** @param {import("./state.js").TableState} state */
export async function drawLedger({ seat, table }) {
  /** @type {Ledger} */
  const ledger = await seat.call("GET", "/ledger");
  const names = ledger.seats.map((each) => each.name + (each.left ? " (left)" : ""));
  const debts = ledger.seats.some((each) => each.debt);
  const cells = (/** @type {Ledger["seats"][number]} */ { bought, stack, debt, net }) =>
    [number(bought), number(stack), debts && (debt ? number(debt) : "–"), signed(net)].map(
      (text) => text && h("td", "", text),
    );
  const total = (/** @type {"bought" | "stack" | "debt" | "net"} */ key) =>
    ledger.seats.reduce((sum, each) => sum + each[key], 0);
  const totals = {
    ...ledger.seats[0],
    bought: total("bought"),
    stack: total("stack"),
    debt: total("debt"),
    net: total("net"),
  };
  const ranked = [...ledger.seats].sort((one, other) => other.net - one.net);
  const download = (/** @type {string} */ file, /** @type {string} */ words) =>
    h("a", { class: "button", href: `api/tables/${seat.link}/${file}`, download: true }, words);
  const provable = table.proof && table.phase === "closed";
  return [
    h(
      "table",
      "ledger",
      h(
        "thead",
        "",
        h(
          "tr",
          "",
          ["Player", "Bought", "Chips", debts && "Debt", "Net"].map(
            (words) => words && h("th", { scope: "col" }, words),
          ),
        ),
      ),
      h(
        "tbody",
        "",
        ranked.map((each) => h("tr", "", h("th", { scope: "row" }, h("bdi", "", names[each.seat])), cells(each))),
      ),
      h("tfoot", "", h("tr", "", h("th", { scope: "row" }, "Total"), cells(totals))),
    ),
    ledger.games.length > 0 &&
      chart(
        ledger,
        ledger.seats.map((each) => each.name),
      ),
    h("h3", "", "Who owes whom"),
    ledger.owed.length
      ? h(
          "ul",
          "owed",
          ledger.owed.map(({ payer, payee, chips }) =>
            h(
              "li",
              "",
              h("bdi", "", names[payer]),
              " owes ",
              h("bdi", "", names[payee]),
              " ",
              h("b", "", count(chips, "chip")),
            ),
          ),
        )
      : h("p", "", "All square."),
    h("div", "buttons", download("ledger.csv", "Ledger as CSV"), provable && download("proof", "Proof of the deal")),
    provable &&
      h("p", "small", "To check every shuffle and action, run ", h("code", "", "prial verify"), " on the proof."),
  ];
}
