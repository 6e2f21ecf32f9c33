// The ledger: who is up, how the evening went, and who owes whom.

import { chart } from "../chart.js";
import { h } from "../dom.js";
import { figures } from "../widgets.js";
import { count, number, signed } from "../words.js";

/** @typedef {import("./state.js").TableState} TableState */

/**
 * Those who came, from the biggest winner down.
 * @param {Ledger} ledger
 */
export const standings = ({ seats }) => seats.filter((each) => each.bought).sort((one, other) => other.net - one.net);

/** @param {Ledger} ledger */
function gameByGame({ seats, games }) {
  const line = (/** @type {Account} */ { seat, name }) => {
    const totals = [0];
    for (const game of games) totals.push(totals[totals.length - 1] + (game.won[game.seats.indexOf(seat)] ?? 0));
    return { name, totals };
  };
  const lines = seats.filter((each) => each.bought).map(line);
  return chart(lines, "Each player’s net chips, game by game", count(games.length, "game"));
}

/** @param {Ledger} ledger */
export function accounts(ledger) {
  const ranked = standings(ledger);
  const debts = ranked.some((each) => each.debt);
  const cells = (/** @type {(key: "bought" | "stack" | "debt" | "net") => number} */ of) => [
    number(of("bought")),
    number(of("stack")),
    ...(debts ? [of("debt") ? number(of("debt")) : "–"] : []),
    signed(of("net")),
  ];
  return [
    figures(
      ["Player", "Bought", "Chips", ...(debts ? ["Debt"] : []), "Net"],
      ranked.map((each) => [each.name + (each.left ? " (left)" : ""), ...cells((key) => each[key])]),
      ["Total", ...cells((key) => ranked.reduce((sum, each) => sum + each[key], 0))],
    ),
    ledger.games.length > 0 && gameByGame(ledger),
  ];
}

/** @param {Ledger} ledger */
export function whoOwesWhom({ seats, owed }) {
  const name = (/** @type {number} */ seat) => h("bdi", "", seats[seat].name);
  const debts = owed.map(({ payer, payee, chips }) =>
    h("li", "", name(payer), " owes ", name(payee), " ", h("b", "", count(chips, "chip"))),
  );
  return [h("h3", "", "Who owes whom"), debts.length ? h("ul", "owed", debts) : h("p", "", "All square.")];
}

/** @param {TableState} state */
export function downloads({ seat, table }) {
  const download = (/** @type {string} */ file, /** @type {string} */ words) =>
    h("a", { class: "button", href: `api/tables/${seat.link}/${file}`, download: true }, words);
  const provable = table.proof && table.phase === "closed";
  return [
    h("div", "buttons", download("ledger.csv", "Ledger as CSV"), provable && download("proof", "Proof of the deal")),
    provable &&
      h("p", "small", "To check every shuffle and action, run ", h("code", "", "prial verify"), " on the proof."),
  ];
}

/** @param {TableState} state */
export async function drawLedger(state) {
  /** @type {Ledger} */
  const ledger = await state.seat.call("GET", "/ledger");
  const unfinished = `Game ${ledger.in_play} is still being played, so its bets and its pot are not counted here.`;
  return [
    ledger.in_play !== null && h("p", "aside", unfinished),
    ...accounts(ledger),
    ...whoOwesWhom(ledger),
    ...downloads(state),
  ];
}
