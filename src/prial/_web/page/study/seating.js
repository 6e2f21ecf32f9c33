// How the deal in Ask began: the game, the players, their chips, and what was carried over.

import { gameFor, games, referenceTo } from "../api.js";
import { finder } from "../calling/finder.js";
import { keptGames } from "../calling/kept.js";
import { h, redraw } from "../dom.js";
import { houseForm } from "../house.js";
import { button, numberField, sheet } from "../widgets.js";
import { capital, houseRules, MOST_CHIPS } from "../words.js";
import { menu } from "./frame.js";
import { KEPT } from "./naming.js";
import { CHIPS } from "./question.js";

/** @param {(game: GameInfo) => unknown} choose */
async function chooseGame(choose) {
  const pick = async (/** @type {Listed} */ game) => {
    const whole = await gameFor(referenceTo(game));
    close();
    choose(whole);
  };
  const all = /** @type {Listed[]} */ (await games());
  const { close, dialog } = sheet("Which game?", finder({ games: all, leading: [[KEPT, keptGames()]], pick }));
  dialog.classList.add("tall");
}

/**
 * @param {number[]} values
 * @param {number} length
 * @param {number} more
 */
const resized = (values, length, more) => Array.from({ length }, (_, at) => values[at] ?? more);

/**
 * @param {(change: Partial<Question>) => unknown} change
 * @param {(game: GameInfo) => unknown} another
 */
export function seating(change, another) {
  const [menus, figures, house] = [h("div", "menus"), h("div"), h("div")];
  const more = h("details", "", h("summary", "", "Chips and house rules"), figures, house);
  /** @type {Question} */
  let now;

  /** @param {Spot | null} spot */
  function drawFigures(spot) {
    const { stacks, pot, scores } = now;
    const chips = { min: 1, max: MOST_CHIPS };
    const set = (/** @type {number[]} */ all, /** @type {number} */ seat, /** @type {number | null} */ value) =>
      all.map((each, at) => (at === seat ? (value ?? each) : each));
    const score = spot?.score;
    const standing = scores ?? stacks.map(() => score?.start ?? 0);
    return [
      numberField("Chips each", "Before the ante.", {
        ...chips,
        value: new Set(stacks).size > 1 ? null : stacks[0],
        optional: true,
        change: (value) => value && change({ stacks: stacks.map(() => value) }),
      }),
      stacks.map((value, seat) =>
        numberField(`Chips of p${seat + 1}`, "", {
          ...chips,
          value,
          change: (value) => change({ stacks: set(stacks, seat, value) }),
        }),
      ),
      spot?.carries_over &&
        numberField("Carried pot", "Left from earlier deals, if any.", {
          ...chips,
          value: pot,
          optional: true,
          change: (value) => change({ pot: value }),
        }),
      spot?.carries_over &&
        score &&
        standing.map((value, seat) =>
          numberField(`${capital(score.name)} of p${seat + 1}`, "", {
            ...score,
            value,
            change: (value) => change({ scores: set(standing, seat, value) }),
          }),
        ),
    ];
  }

  /**
   * @param {GameInfo} game
   * @param {Question} question
   * @param {Spot | null} spot
   */
  function draw(game, question, spot) {
    now = question;
    const { stacks, seat, pot, scores, options } = question;
    const seatName = (/** @type {number} */ at) =>
      `p${at + 1}${at === 0 ? ", eldest" : at === stacks.length - 1 ? ", dealer" : ""}`;
    const resize = (/** @type {number} */ many) =>
      change({
        stacks: resized(now.stacks, many, now.stacks[0] ?? CHIPS),
        seat: Math.min(now.seat, many - 1),
        scores: now.scores && resized(now.scores, many, now.scores[0]),
      });
    redraw(menus, [question.game, stacks.length, seat], () => [
      h(
        "div",
        "menu",
        h("small", "", "Game"),
        button(game.name, () => chooseGame(another), { kind: "chosen", label: `Game: ${game.name}`, key: "game" }),
      ),
      menu(
        "Players",
        game.players.map((many) => /** @type {[number, string]} */ ([many, String(many)])),
        stacks.length,
        resize,
      ),
      menu(
        "Your seat",
        stacks.map((_, at) => /** @type {[number, string]} */ ([at, seatName(at)])),
        seat,
        (at) => change({ seat: at }),
      ),
    ]);
    more.open ||= houseRules(game, options).length > 0 && !house.hasChildNodes();
    redraw(figures, [stacks, pot, scores, spot?.carries_over, spot?.score], () => drawFigures(spot));
    redraw(house, question.game, () => [houseForm(game, options, (next) => change({ options: next })).element]);
  }

  return { elements: [menus, more], draw };
}
