// The host's menu of games, and the stakes.

import { call, gameFor, games, referenceTo } from "../api.js";
import { fill, h, redraw } from "../dom.js";
import { showRules } from "../rulebook.js";
import { button, iconButton, numberField, sheet } from "../widgets.js";
import { count, houseRules, list, number } from "../words.js";
import { putOnMenu } from "./calling.js";

/** @typedef {import("./state.js").TableState} TableState */

const MOST = 1e6;

/** @param {Pick<Table, "menu" | "stakes" | "game">} table */
export function stakesInWords({ menu, stakes: { ante, limit }, game }) {
  const parts = [ante && `ante ${number(ante)}`, limit === 0 ? "no limit" : limit && `limit ${number(limit)}`];
  const said = parts.flatMap((part) => part || []);
  const stakes = said.length
    ? `Stakes: ${list(said)}.`
    : game
      ? "The game’s own stakes."
      : "The dealer sets the stakes.";
  return game ? stakes : `${menu.length ? `${count(menu.length, "game")} on the menu` : "Any game"}. ${stakes}`;
}

/**
 * One tap fills in the menu, the stakes and the house rules and, before the start, the buy-in.
 * @param {TableState} state
 */
export function nights(state) {
  const row = h("div", { class: "chips nights", role: "group", "aria-label": "Ready-made nights" });
  const night = (/** @type {Night} */ { name, summary, chips, settings }) => {
    const { table, seat } = state;
    const take = () => seat.call("PATCH", "", state.table.phase === "lobby" ? { ...settings, chips } : settings);
    return button(name, take, { title: summary, pressed: !table.game && `${table.menu}` === `${settings.menu}` });
  };
  readyMade ??= call("GET", "page/nights");
  readyMade.then(
    (all) => fill(row, all.map(night)),
    () => {
      readyMade = null;
    },
  );
  return row;
}

/** @type {Promise<Night[]> | null} */
let readyMade = null;

/**
 * @param {TableState} state
 * @param {string} id
 */
async function dish(state, id) {
  const { seat, table, isHost } = state;
  const shipped = (await games()).find((each) => each.id === id);
  const game = shipped ?? (await gameFor(referenceTo({ id, ...(await ownRecipe(state, id)) })));
  const own = table.house_rules[id] ?? {};
  // A house rule that goes back to the usual ante is one still, where the stakes differ.
  const house = houseRules({ ...game, usual: { ...game.usual, ...table.stakes } }, own).join("; ");
  const words = [h("b", "", game.name), house && h("small", "", house)];
  const rules = () => showRules(referenceTo(game), own);
  if (!isHost)
    return h("li", "field", h("span", "", words), button("Rules", rules, { label: `Rules of ${game.name}` }));
  const takeOff = () => seat.call("PATCH", "", { menu: state.table.menu.filter((each) => each !== id) });
  return h(
    "li",
    "dish",
    button(words, () => putOnMenu(state, id), { kind: "entry", key: id }),
    iconButton("close", `Take off ${game.name}`, takeOff),
  );
}

/**
 * @param {TableState} state
 * @param {string} id
 */
const ownRecipe = async ({ seat }, id) => ({ recipe: (await seat.call("GET", "/recipes")).recipes[id] });

/** @param {TableState} state */
function stakeFields(state) {
  const { seat, table } = state;
  const stake = (/** @type {"ante" | "limit"} */ name, /** @type {number} */ min) => ({
    value: table.stakes[name] ?? null,
    min,
    max: MOST,
    optional: true,
    change: (/** @type {number | null} */ chips) =>
      seat.call("PATCH", "", { stakes: { ...state.table.stakes, [name]: chips } }),
  });
  return [
    numberField("Ante", "For every game. It is Teen Patti’s boot.", stake("ante", 1)),
    numberField("Limit", "The largest bet or raise, or 0 for none.", stake("limit", 0)),
    h("p", "small", "With either filled in, no dealer can change how much is at risk."),
  ];
}

/** @param {TableState} state */
export function openStakes(state) {
  const [ready, stakes, dishes, ways] = [h("div"), h("div"), h("ul"), h("div", "buttons")];
  const { dialog } = sheet("Menu and stakes", ready, stakes, h("h3", "", "The menu"), dishes, ways);
  let drawn = "";
  const draw = async () => {
    const { table, seat, isHost } = state;
    redraw(ready, [isHost, table.game, table.menu], () => [isHost && nights(state)]);
    redraw(stakes, [isHost, table.stakes], () => (isHost ? stakeFields(state) : [h("p", "", stakesInWords(table))]));
    redraw(ways, [isHost, table.menu.length > 0], () => [
      isHost && button("Add a game", () => putOnMenu(state)),
      isHost && table.menu.length > 0 && button("Allow any game", () => seat.call("PATCH", "", { menu: null })),
    ]);
    const facts = JSON.stringify([isHost, table.menu, table.house_rules, table.stakes]);
    if (facts === drawn) return;
    drawn = facts;
    const all = await Promise.all(table.menu.map((id) => dish(state, id))).catch((error) => [
      h("li", "fault", error.message),
    ]);
    if (facts === drawn) fill(dishes, all.length ? all : h("li", "", "A dealer may choose any game."));
  };
  dialog.addEventListener("close", state.watch(draw));
  draw();
}
