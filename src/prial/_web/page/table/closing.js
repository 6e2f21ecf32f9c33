// What stands in for the felt once the table has closed.

import { fill, h, redraw } from "../dom.js";
import { keepAsGroup, playAgain } from "../group/actions.js";
import { homeOf } from "../memory.js";
import { button, copy } from "../widgets.js";
import { count, list, signed } from "../words.js";
import { accounts, downloads, standings, whoOwesWhom } from "./ledger.js";
import { fairDeal } from "./setup.js";

/** @typedef {import("./state.js").TableState} TableState */

const GAMES_AT_ONCE = 30;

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
 * Newest first.
 * @param {TableState} state
 * @param {Ledger} ledger
 * @param {GameInfo[]} shipped
 * @param {(game: number) => unknown} review
 */
async function yourGames({ seat, table: { you } }, ledger, shipped, review) {
  const played = ledger.games.filter((game) => you !== null && game.seats.includes(you)).reverse();
  if (you === null || !played.length) return [];
  /** @type {{recipes: Record<string, Recipe>}} */
  const { recipes } = await seat.call("GET", "/recipes");
  const entry = (/** @type {Ledger["games"][number]} */ { number, game, seats, won, called_off }) => {
    const name = (recipes[game] ?? shipped.find((each) => each.id === game))?.name ?? game;
    const result = called_off ? "called off" : signed(won[seats.indexOf(you)]);
    return button([h("b", "", `${number}. ${name}`), h("i", "", result)], () => review(number), { kind: "entry" });
  };
  const entries = h("div");
  /** @type {(most: number) => void} */
  const draw = (most) =>
    fill(
      entries,
      played.slice(0, most).map(entry),
      played.length > most && button("Earlier games", () => draw(most + GAMES_AT_ONCE)),
    );
  draw(GAMES_AT_ONCE);
  return [h("details", "", h("summary", "", `Look over your ${count(played.length, "game")}`), entries)];
}

/**
 * @param {TableState} state
 * @param {GameInfo[]} games
 * @param {(game: number) => unknown} review
 */
export function closing(state, games, review) {
  const [paper, foot] = [h("div", "paper"), h("div", "foot")];
  const load = async () => {
    /** @type {Ledger} */
    const ledger = await state.seat.call("GET", "/ledger");
    const share = button("Copy for a chat", () => copy(forChat(ledger, state.table)));
    const rest = [...accounts(ledger), ...(await yourGames(state, ledger, games, review)), ...downloads(state)];
    fill(paper, verdict(ledger), h("div", "buttons", share), h("h3", "", "The ledger"), rest, fairDeal(state));
  };
  load().catch((error) => fill(paper, h("p", "fault", error.message)));
  const draw = () => {
    const { table, seat, isHost, me } = state;
    const season = h("a", { class: "button", href: `#/g/${homeOf(seat.link)}/season` }, "The season");
    const tonight = h("a", { class: "button brass", href: `#/g/${homeOf(seat.link)}` }, "Tonight’s game");
    const again = () => (me ? button("Play again", () => playAgain(seat.link), { kind: "brass" }) : tonight);
    const front = h("a", { class: isHost ? "button" : "button brass", href: "#/" }, "Front page");
    const keep = () => isHost && button("Keep as a group", () => keepAsGroup(seat), { kind: "brass" });
    redraw(foot, [table.group, isHost], () => [h("div", "buttons", table.group ? [season, again()] : [front, keep()])]);
  };
  return { element: h("div", "lobby", h("div", { class: "scroll", tabindex: 0 }, paper), foot), draw };
}
