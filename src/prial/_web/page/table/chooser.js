// Picking a game, and its house rules.

import { games, rulesOf } from "../api.js";
import { fill, h } from "../dom.js";
import { houseForm } from "../house.js";
import { differences, showRules } from "../rulebook.js";
import { button, form, sheet } from "../widgets.js";
import { changed, span } from "../words.js";

/**
 * @typedef {object} Choosing
 * @property {number} heads How many are playing.
 * @property {string} done The words on the last button.
 * @property {{id: string, options: Options} | null} [current]
 * @property {(game: string, options: Options) => unknown} pick
 * @property {() => unknown} [leaveToDealer]
 */

/**
 * @param {GameInfo} game
 * @param {Choosing} choosing
 * @param {() => void} back
 * @param {() => void} close
 */
function details(game, choosing, back, close) {
  const effect = h("div", { class: "aside", "aria-live": "polite" });
  let asked = 0;
  const explain = async (/** @type {Options} */ options) => {
    const ask = ++asked;
    const rules = Promise.all([rulesOf(game.id, options), rulesOf(game.id, game.usual)]);
    const words = await rules.then(
      (both) => differences(...both),
      (error) => [h("p", "fault", error.message)],
    );
    if (ask === asked) fill(effect, words);
  };
  const values = choosing.current?.id === game.id ? choosing.current.options : game.usual;
  const house = houseForm(game, values, explain);
  const unusual = changed(values, game.usual).length > 0;
  if (unusual) explain(values);
  const pick = async () => {
    await choosing.pick(game.id, house.read());
    close();
  };
  const rules = button("Rules", () => showRules(game.id, house.read()));
  return form(
    "choosing",
    pick,
    h("p", "lead", game.summary),
    h("details", { open: unusual }, h("summary", "", "House rules"), house.element),
    h("div", "pinned", effect, h("div", "buttons", button("Back", back), rules, h("button", "brass", choosing.done))),
  );
}

/** @param {Choosing} choosing */
export async function chooseGame(choosing) {
  const all = await games();
  const { heads, leaveToDealer } = choosing;
  const { body, heading, close, dialog } = sheet("Choose the game");
  const showOne = (/** @type {GameInfo} */ game) => {
    fill(heading, game.name);
    fill(body, details(game, choosing, showAll, close));
    body.scrollTop = 0;
  };
  const entry = (/** @type {GameInfo} */ game) => {
    const over = heads - Math.max(...game.players);
    const fit = over > 0 ? `${over} sit${over === 1 ? "s" : ""} out` : `${span(game.best_players)} players`;
    return button([h("b", "", game.name), h("i", "", fit), h("small", "", game.summary)], () => showOne(game), {
      kind: "entry",
    });
  };
  const dealers = () => {
    const label = [h("b", "", "Dealer’s choice"), h("small", "", "Each dealer names the game and its house rules.")];
    return button(label, () => Promise.resolve(leaveToDealer?.()).then(close), { kind: "entry" });
  };
  function showAll() {
    const suited = all.filter((game) => heads <= Math.max(...game.players));
    const families = [...new Set(suited.map((game) => game.family))];
    const others = all.filter((game) => !suited.includes(game));
    fill(heading, "Choose the game");
    fill(
      body,
      leaveToDealer && dealers(),
      families.flatMap((family) => [
        h("h3", "", family),
        ...suited.filter((game) => game.family === family).map(entry),
      ]),
      others.length > 0 && [h("h3", "", "With some sitting out in turn"), ...others.map(entry)],
    );
  }
  showAll();
  return dialog;
}
