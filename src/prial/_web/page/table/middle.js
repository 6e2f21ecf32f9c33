// The middle of the table: the pots, the piles and the score.

import { h, redraw } from "../dom.js";
import { brief, count, spaced } from "../words.js";
import { Row } from "./row.js";

const LONGEST_BOARD = 10;

/** @param {number} chips */
function heap(chips) {
  const height = chips > 0 ? Math.min(12, Math.ceil(1.7 * Math.log2(chips + 1))) : 0;
  const stacks = [0, 1, 2].map((at) => Math.ceil((height - at) / 3)).filter((size) => size > 0);
  return h(
    "span",
    "heap",
    stacks.map((size) =>
      h(
        "span",
        "",
        Array.from({ length: size }, () => h("i", "edge")),
      ),
    ),
  );
}

export class Middle {
  pots = h("div", "pots");
  #piles = h("div", "piles");
  #board = h("div", "board");
  /** @type {Map<string, Row>} */
  #rows = new Map();
  #game;
  element = h("div", "middle", this.pots, this.#piles, this.#board);

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const several = scene.pots.length > 1;
    const pots = scene.pots.filter((pot) => pot.chips || (several && pot.who));
    this.pots.classList.toggle("several", pots.length > 1);
    redraw(this.pots, [pots, scene.stake], () => [
      pots.map((pot) => this.#pot(pot)),
      scene.stake > 0 && h("span", "price", `${this.#game.stake} ${brief(scene.stake)}`),
    ]);
    this.#drawBoard(scene);
    const names = Object.keys(scene.piles);
    this.element.classList.toggle("with-piles", names.length > 0);
    redraw(this.#piles, names, () => {
      this.#rows = new Map(names.map((name) => [name, this.#rows.get(name) ?? new Row()]));
      return [...this.#rows].map(([name, row]) => h("div", "pile", h("span", "label", spaced(name)), row.element));
    });
    return [...this.#rows].map(([name, row]) => {
      const change = row.set(scene.piles[name]);
      row.mark({ wild: scene.wilds });
      return change;
    });
  }

  /** @param {Pot} pot */
  #pot(pot) {
    const who = pot.who && h("bdi", "who", pot.seat !== null && pot.seat === this.#game.you ? "You" : pot.who);
    return h(
      "span",
      "pot",
      heap(pot.chips),
      h("span", "label", pot.label),
      (pot.chips > 0 || !who) && h("b", "", brief(pot.chips)),
      who,
    );
  }

  /** @param {Scene} scene */
  #drawBoard(scene) {
    const { score, options, names, you } = this.#game;
    const target = Number(options.target);
    if (score !== "points" || !target) return;
    const scores = scene.players.map((player) => player.score);
    // The nameplates give the same scores in words.
    const pegs = (/** @type {number} */ points, /** @type {number} */ seat) =>
      h(
        "div",
        { "aria-hidden": true },
        h("bdi", "", seat === you ? "You" : names[seat]),
        Array.from({ length: target }, (_, hole) => h("i", hole < points ? "pegged" : "")),
      );
    redraw(this.#board, scores, () => [
      h("span", "label", `First to ${count(target, "point")}`),
      target <= LONGEST_BOARD && scores.length <= 4 && scores.map(pegs),
    ]);
  }
}
