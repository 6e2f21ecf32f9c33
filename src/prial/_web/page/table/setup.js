// The table's settings: controls for the host, and the same facts in words for everyone else.

import { gameFor, referenceTo } from "../api.js";
import { fill, h } from "../dom.js";
import { keepAsGroup } from "../group/actions.js";
import { homeOf, keptSeat } from "../memory.js";
import { showRules } from "../rulebook.js";
import { button, numberField, segments, toggle } from "../widgets.js";
import { houseRules, MOST_CHIPS, number } from "../words.js";
import { fixGame } from "./calling.js";
import { nights, openStakes, stakesInWords } from "./stakes.js";

/** @typedef {import("./state.js").TableState} TableState */

/** @type {[number, string][]} */
const CLOCKS = [
  [0, "Off"],
  [30, "30 s"],
  [60, "60 s"],
  [120, "2 min"],
];
const PROOF = "When the table closes, anyone here can check every shuffle. That shows all hands, folded ones too.";

/**
 * @param {TableState} state
 * @param {GameInfo[]} games
 */
function theGame(state, games) {
  const { table, isHost } = state;
  const called = table.game && referenceTo({ id: table.game, recipe: table.recipe });
  const [name, words] = [h("b", "", table.recipe?.name ?? "Dealer’s choice"), h("small")];
  const say = (/** @type {GameInfo} */ game) => {
    fill(name, game.name);
    fill(words, houseRules(game, table.options).join("; ") || game.summary);
  };
  const shipped = games.find((each) => each.id === called);
  if (shipped) say(shipped);
  else if (called) gameFor(called).then(say, () => {});
  else fill(words, "Each dealer names the game.");
  const way = isHost
    ? button("Change", () => fixGame(state), { label: "Change the game" })
    : called && button("Rules", () => showRules(called, table.options));
  return h("div", "field", h("span", "", name, words), way);
}

/** @param {TableState} state */
function theStakes(state) {
  const { table, isHost } = state;
  const way = isHost
    ? button("Change", () => openStakes(state), { label: "Change the menu and stakes" })
    : table.menu.length > 0 && button("See", () => openStakes(state), { label: "See the menu" });
  return h("div", "field", h("span", "", h("b", "", "Menu and stakes"), h("small", "", stakesInWords(table))), way);
}

/**
 * @param {TableState} state
 * @param {GameInfo[]} games
 */
export function settings(state, games) {
  const { table, seat, isHost } = state;
  const set = (/** @type {string} */ name) => (/** @type {unknown} */ value) =>
    seat.call("PATCH", "", { [name]: value });
  if (!isHost) {
    const clock = table.clock ? `A turn may take ${table.clock} seconds.` : "There is no turn clock.";
    const facts = [
      `The buy-in is ${number(table.chips)} chips.`,
      table.top_up_cap && `A top-up may be at most ${number(table.top_up_cap)}.`,
      clock,
      table.hints && "Hints are allowed.",
      table.locked && "The table is locked.",
    ];
    return [theGame(state, games), theStakes(state), h("p", "", facts.filter(Boolean).join(" "))];
  }
  const chips = { min: 1, max: MOST_CHIPS };
  const cap = { ...chips, value: table.top_up_cap, optional: true, change: set("top_up_cap") };
  return [
    theGame(state, games),
    theStakes(state),
    table.phase === "lobby" && nights(state),
    table.phase === "lobby" &&
      numberField("Buy-in", "Chips for each player.", { ...chips, value: table.chips, change: set("chips") }),
    numberField("Largest top-up", "Leave it empty for any amount.", cap),
    h("div", "field", h("b", "", "Turn clock"), segments("Turn clock", CLOCKS, table.clock, set("clock"))),
    table.phase === "lobby" && toggle("Proof of the deal", PROOF, table.proof, set("proof")),
    toggle("Hints", "Anyone may ask the coach on their turn.", table.hints, set("hints")),
    toggle("Lock the table", "Nobody else can take a seat.", table.locked, set("locked")),
  ];
}

/** @param {TableState} state */
export function theGroup({ table: { group }, seat, isHost }) {
  const [name, about] = group
    ? [group.name, `This is evening ${group.evening}.`]
    : ["Play every week?", "Keep these players, stakes and results under one link."];
  const way = group
    ? h("a", { class: "button", href: `#/g/${homeOf(seat.link)}/season` }, "Season")
    : isHost && button("Keep", () => keepAsGroup(seat), { label: "Keep as a group" });
  return way && h("div", "field", h("span", "", h("b", "", name), h("small", "", about)), way);
}

/** @param {TableState} state */
export function fairDeal({ table, seat }) {
  const kept = keptSeat(seat.link);
  const first = ((kept?.evening ?? 1) === (table.group?.evening ?? 1) && kept?.hash) || table.hash;
  const hash = (/** @type {string} */ digits) => h("code", "hash", digits.replace(/(.{8})/g, "$1 "));
  return [
    h("h3", "", "A fair deal"),
    h(
      "p",
      "small",
      table.proof ? PROOF : "The host has not promised a proof of the deal, so unshown hands stay secret for good.",
    ),
    h("p", "small", "Every shuffle comes from one secret, whose SHA-256 is ", hash(table.hash)),
    first !== table.hash && h("p", "fault", "This is not the hash that you were first shown, which was ", hash(first)),
  ];
}
