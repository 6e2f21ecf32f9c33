// The middle of the table: the pots, the piles and the score.

import { fillToFit, h, overflows, redraw } from "../dom.js";
import { brief, count } from "../words.js";
import { NARROW } from "./geometry.js";
import { shortNames } from "./names.js";
import { Row } from "./row.js";

const LONGEST_BOARD = 10;
const LARGEST_CARD = 72;
const GAP = 6;
/** Cards narrower than this cannot be read. */
const NARROWEST = 23;
/** The least width and height at which several pots each have a ring on the cloth. */
const SPACIOUS = [400, 150];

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
  #notices = h("div", "notices");
  /** @type {Map<string, Row>} */
  #rows = new Map();
  #game;
  element = h("div", "middle", this.pots, this.#piles, this.#notices, this.#board);

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
  }

  /** @param {Scene} scene */
  draw(scene) {
    const pots = scene.pots.filter((pot) => pot.chips || (scene.pots.length > 1 && pot.who));
    const labels = [...new Set(pots.map((pot) => pot.label))];
    this.pots.classList.toggle("several", pots.length > 1);
    redraw(this.pots, [pots, scene.stake], () => [
      labels.map((label) => this.#pot(pots.filter((pot) => pot.label === label))),
      scene.stake > 0 && h("span", "price", `${this.#game.stake} ${brief(scene.stake)}`),
    ]);
    this.#drawBoard(scene);
    redraw(this.#notices, scene.notices ?? [], () => [(scene.notices ?? []).map((words) => h("span", "", words))]);
    const names = Object.keys(scene.piles);
    this.element.classList.toggle("with-piles", names.length > 0);
    redraw(this.#piles, names, () => {
      this.#rows = new Map(names.map((name) => [name, this.#rows.get(name) ?? new Row(this.#game.shapes[name])]));
      return [...this.#rows].map(([name, row]) => h("div", "pile", h("span", "label", name), row.element));
    });
    return [...this.#rows].map(([name, row]) => {
      const change = row.set(scene.piles[name]);
      row.mark({ wild: scene.wilds });
      return change;
    });
  }

  /** Makes all fit the room that it has, leaving out the ornaments if it must, and then the notices. */
  fit() {
    const { classList, clientWidth, clientHeight } = this.element;
    classList.toggle("spacious", clientWidth >= SPACIOUS[0] && clientHeight >= SPACIOUS[1]);
    for (const cuts of [0, 1, 2]) {
      classList.toggle("bare-middle", cuts > 0);
      classList.toggle("no-notices", cuts > 1);
      for (const who of /** @type {NodeListOf<HTMLElement>} */ (this.element.querySelectorAll("[data-seat]"))) {
        const seat = Number(who.dataset.seat);
        fillToFit(who, seat === this.#game.you ? ["You"] : shortNames(this.#game.names, seat));
      }
      if (this.#fitPiles() >= (cuts ? NARROWEST : NARROW) && !overflows(this.element)) return;
    }
  }

  /** Side by side or one above another, whichever has the larger cards. Returns their width. */
  #fitPiles() {
    const rows = [...this.#rows.values()];
    if (!rows.length) return LARGEST_CARD;
    const label = /** @type {HTMLElement} */ (this.#piles.querySelector(".label")).offsetHeight + 2;
    const width = this.element.clientWidth - GAP;
    const notices = this.#notices.offsetHeight && this.#notices.offsetHeight + GAP;
    const height = this.element.clientHeight - this.pots.offsetHeight - this.#board.offsetHeight - notices - 2 * GAP;
    const lay = (/** @type {boolean} */ stacked, largest = LARGEST_CARD) => {
      const [across, down] = stacked ? [1, rows.length] : [rows.length, 1];
      const space = { width: (width + GAP) / across - GAP, height: (height + GAP) / down - GAP - label, largest };
      this.#piles.classList.toggle("one-above-another", stacked);
      return Math.min(...rows.map((row) => row.fit(space)));
    };
    const [beside, above] = [lay(false), lay(true)];
    return lay(above > beside, Math.max(above, beside));
  }

  /** @param {Pot[]} alike Those of one label, such as the covered kitties. */
  #pot(alike) {
    const share = (/** @type {Pot} */ { who, seat, chips }) =>
      h(
        "span",
        "pot-share",
        who && h("bdi", { class: "who", "data-seat": seat }, who),
        (chips > 0 || !who) && h("b", "", brief(chips)),
      );
    return h(
      "span",
      alike.length > 1 ? "pot listed" : "pot",
      heap(alike.reduce((sum, pot) => sum + pot.chips, 0)),
      h("span", "label", alike[0].label),
      h("span", "pot-shares", alike.map(share)),
    );
  }

  /** @param {Scene} scene */
  #drawBoard(scene) {
    const { score, options } = this.#game;
    const target = Number(options.target);
    if (score !== "points" || !target) return;
    const scores = scene.players.map((player) => player.score);
    // The nameplates give the same scores in words.
    const pegs = (/** @type {number} */ points, /** @type {number} */ seat) =>
      h(
        "div",
        { "aria-hidden": true },
        h("bdi", { "data-seat": seat }),
        Array.from({ length: target }, (_, hole) => h("i", hole < points ? "pegged" : "")),
      );
    const pegged = target <= LONGEST_BOARD && scores.length <= 4;
    this.#board.classList.toggle("pegs", pegged);
    redraw(this.#board, scores, () => [
      h("span", "label", `First to ${count(target, "point")}`),
      pegged && scores.map(pegs),
    ]);
  }
}
