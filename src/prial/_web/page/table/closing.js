// What stands in for the felt once the table has closed.

import { fill, h, redraw } from "../dom.js";
import { keepAsGroup, lookForTonight, playAgain } from "../group/actions.js";
import { homeOf } from "../memory.js";
import { button, copy } from "../widgets.js";
import { count, list, signed } from "../words.js";
import { accounts, downloads, standings, whoOwesWhom } from "./ledger.js";
import { fairDeal } from "./setup.js";

/** @typedef {import("./state.js").TableState} TableState */

/** @param {Ledger} ledger */
function headline(ledger) {
  const [{ net: top }] = standings(ledger);
  const winners = ledger.seats.filter((each) => each.net === top).map((each) => each.name);
  if (!top) return "The table is closed";
  return `${list(winners)} ${winners.length > 1 ? "take" : "takes"} the evening, ${signed(top)}`;
}

/**
 * @param {Ledger} ledger
 * @param {Table} table
 */
function forChat(ledger, { group }) {
  const { seats, owed, games } = ledger;
  const title = group ? `${group.name}, evening ${group.evening}` : "Prial";
  return [
    `${title}: ${count(games.length, "game")}`,
    ...standings(ledger).map(({ name, net }) => `${name} ${signed(net)}`),
    "",
    ...owed.map(({ payer, payee, chips }) => `${seats[payer].name} owes ${seats[payee].name} ${count(chips, "chip")}`),
    ...(owed.length ? [] : ["All square."]),
  ].join("\n");
}

/** @param {Ledger} ledger */
export function verdict(ledger) {
  const net = (/** @type {Account} */ { name, net }) =>
    h("li", net > 0 ? "gain" : "", h("bdi", "", name), h("b", "", signed(net)));
  return [h("h2", "", headline(ledger)), h("ul", "nets", standings(ledger).map(net)), ...whoOwesWhom(ledger)];
}

/**
 * @param {TableState} state
 * @param {() => unknown} review
 */
export function closing(state, review) {
  const [paper, foot] = [h("div", "paper"), h("div", "foot")];
  const load = async () => {
    /** @type {Ledger} */
    const ledger = await state.seat.call("GET", "/ledger");
    const share = button("Copy for a chat", () => copy(forChat(ledger, state.table)));
    const played = ledger.games.some(({ seats }) => seats.includes(state.table.you ?? -1));
    const rest = [...accounts(ledger), ...downloads(state)];
    fill(
      paper,
      verdict(ledger),
      h("div", "buttons", share, played && button("Review your evening", review)),
      h("h3", "", "The ledger"),
      rest,
      fairDeal(state),
    );
  };
  load().catch((error) => fill(paper, h("p", "fault", error.message)));
  let isOnAgain = false;
  const draw = () => {
    const { table, seat, isHost, me } = state;
    const season = h("a", { class: "button", href: `#/g/${homeOf(seat.link)}/season` }, "The season");
    const tonight = h("a", { class: "button brass", href: `#/g/${homeOf(seat.link)}` }, "Tonight’s game");
    const again = () =>
      me && !isOnAgain ? button("Play again", () => playAgain(seat.link), { kind: "brass" }) : tonight;
    const front = h("a", { class: isHost ? "button" : "button brass", href: "#/" }, "Front page");
    const keep = () => isHost && button("Keep as a group", () => keepAsGroup(seat), { kind: "brass" });
    redraw(foot, [table.group, isHost, isOnAgain], () => [
      h("div", "buttons", table.group ? [season, again()] : [front, keep()]),
    ]);
  };
  lookForTonight(state, foot, () => {
    isOnAgain = true;
    draw();
  });
  return { element: h("div", "lobby", h("div", { class: "scroll", tabindex: 0 }, paper), foot), draw };
}
