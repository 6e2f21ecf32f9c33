// The table's settings: controls for the host, and the same facts in words for everyone else.

import { gameFor, referenceTo } from "../api.js";
import { fill, h } from "../dom.js";
import { recall } from "../memory.js";
import { showRules } from "../rulebook.js";
import { button, field, segments, toggle } from "../widgets.js";
import { houseRules, MOST_CHIPS, number } from "../words.js";
import { fixGame } from "./calling.js";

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
      clock,
      table.hints && "Hints are allowed.",
      table.locked && "The table is locked.",
    ];
    return [theGame(state, games), h("p", "", facts.filter(Boolean).join(" "))];
  }
  const fault = h("p", { class: "fault", role: "alert" });
  const buyIn = async () => {
    fill(fault);
    try {
      if (!chips.validity.valid) throw new Error(`The buy-in must be a whole number, from 1 to ${number(MOST_CHIPS)}.`);
      await set("chips")(chips.valueAsNumber);
    } catch (error) {
      chips.value = String(table.chips);
      fill(fault, /** @type {Error} */ (error).message);
    }
  };
  /** @type {HTMLInputElement} */
  const chips = h("input", {
    type: "number",
    inputmode: "numeric",
    required: true,
    min: 1,
    max: MOST_CHIPS,
    value: table.chips,
    "data-key": "chips",
    onchange: buyIn,
  });
  return [
    theGame(state, games),
    table.phase === "lobby" && field("Buy-in", "Chips for each player.", chips),
    fault,
    h("div", "field", h("b", "", "Turn clock"), segments("Turn clock", CLOCKS, table.clock, set("clock"))),
    table.phase === "lobby" && toggle("Proof of the deal", PROOF, table.proof, set("proof")),
    toggle("Hints", "Anyone may ask the coach on their turn.", table.hints, set("hints")),
    toggle("Lock the table", "Nobody else can take a seat.", table.locked, set("locked")),
  ];
}

/** @param {TableState} state */
export function fairDeal({ table, seat }) {
  const first = recall("seats")[seat.link]?.hash ?? table.hash;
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
