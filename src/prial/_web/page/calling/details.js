// One game that is about to be called: its twists and its house rules.

import { call, inTurn, referenceTo, rulesOf } from "../api.js";
import { fill, h } from "../dom.js";
import { houseForm } from "../house.js";
import { differences, showRules } from "../rulebook.js";
import { button, form } from "../widgets.js";
import { changed } from "../words.js";
import { drawSwitches } from "./switches.js";

/**
 * @typedef {object} Ways
 * @property {string} done The words on the last button.
 * @property {(game: GameInfo, options: Options) => unknown} pick
 * @property {(game: GameInfo, options: Options) => unknown} [build] Without it, the game must stay the one that it is.
 * @property {() => void} back
 */

/**
 * @param {GameInfo} game
 * @param {Options} first
 * @param {Ways} ways
 */
export function details(game, first, { done, pick, build, back }) {
  const controls = h("div");
  const twists = h("div", { class: "chips", role: "group", "aria-label": "Twists" });
  const [reading, trouble] = [h("p", { class: "reading", role: "status" }), h("p", { class: "fault", role: "alert" })];
  const effect = h("div", { class: "aside", "aria-live": "polite" });
  const unusual = changed(first, game.usual).some(([name]) => !game.options[name]?.open);
  const panel = h("details", { open: unusual }, h("summary", "", "House rules"), controls);
  const free = Object.entries(game.options).filter(([name]) => !game.fixed?.includes(name));
  const turn = inTurn();
  /** @type {Rules | undefined} */
  let usual;
  let wins = "";
  let house = formFor(first);

  /** @param {Options} options */
  function formFor(options) {
    const made = houseForm({ ...game, options: Object.fromEntries(free) }, options, () => update());
    fill(controls, made.element);
    return made;
  }

  /** @param {string} [tap] */
  async function ask(tap) {
    /** @type {Called} */
    const found = await call("POST", "page/call", {
      game: referenceTo(game),
      options: { ...game.usual, ...house.read() },
      wins,
      tap,
    });
    if (tap && found.options) [wins, house] = [found.wins ?? "", formFor(found.options)];
    const offered = found.twists?.filter((twist) => build || !twist.renames);
    if (offered) drawSwitches(twists, offered, ({ label }) => update(label));
    if (found.fault) throw new Error(found.fault.message);
    usual ??= await rulesOf(referenceTo(game), game.usual);
    fill(trouble);
    fill(reading, [wins && found.game.summary, found.rules.wild_cards].filter(Boolean).join(" "));
    fill(effect, wins ? [] : differences(found.rules, usual));
    return found;
  }

  /** @param {string} [tap] */
  const update = (tap) =>
    turn(() => ask(tap)).catch(({ message }) => {
      const isSaid = panel.open && controls.textContent?.includes(message);
      fill(trouble, !isSaid && message);
      fill(effect);
    });

  /**
   * @param {(game: GameInfo, options: Options) => unknown} use It is given the options that are not the usual ones.
   * @param {boolean} atTheTable Whether those are the table's, or the game's own.
   */
  const withTheCall =
    (use, atTheTable = false) =>
    async () => {
      fill(trouble);
      const found = await turn(ask);
      const { usual } = atTheTable && !wins ? game : found.game;
      await use(found.game, Object.fromEntries(changed(found.rules.in_force, usual)));
    };

  update();
  const rules = withTheCall((dealt, options) => showRules(referenceTo(dealt), options));
  return form(
    "choosing",
    withTheCall(pick, true),
    h("p", "lead", game.summary),
    reading,
    twists,
    panel,
    build &&
      button(game.recipe ? "Open it in the builder" : "Build on this game", withTheCall(build), { kind: "bare link" }),
    h(
      "div",
      "pinned",
      trouble,
      effect,
      h("div", "buttons", button("Back", back), button("Rules", rules), h("button", "brass", done)),
    ),
  );
}
