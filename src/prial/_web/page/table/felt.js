// The one renderer. It draws any game from a scene, and never asks which game that is.

import { drawHand, drawLine } from "../cards.js";
import { fill, h, redraw } from "../dom.js";
import { Middle } from "./middle.js";
import { isStill, sendChips, slide, throwAway, turnOver } from "./motion.js";
import { Place } from "./place.js";

export class Felt {
  element = h("section", { class: "felt", "aria-label": "The table" });
  /** The viewer's own place, which the screen puts under the thumb. */
  nearest = h("div", "nearest");
  /** @type {Place[]} */
  places = [];
  /** @type {Middle | null} */
  #middle = null;
  #story = h("p", "story");

  constructor() {
    const fan = drawHand([null, null, null], "fan");
    fill(this.element, h("div", "idle", fan, h("p", "", "The dealer names the game.")));
  }

  /** @param {Game} game */
  open(game) {
    const players = game.names.length;
    const own = game.you ?? -1;
    this.places = game.names.map((_, seat) => new Place(game, seat, seat === own));
    this.#middle = new Middle(game);
    // Play goes to the left: up that side, along the top, and down the right.
    const others = this.places
      .map((_, at) => this.places[(own + 1 + at) % players])
      .filter((place) => !place.nearest)
      .map((place) => place.element);
    const side = [0, 0, 0, 1, 1, 1, 2, 2, 3, 3][others.length] ?? Math.ceil((others.length - 3) / 2);
    const top = others.length - 2 * side;
    const cloth = h(
      "div",
      "cloth",
      h("div", "left", others.slice(0, side)),
      h("div", "top", others.slice(side, side + top)),
      h("div", "right", others.slice(side + top)),
      this.#middle.element,
      this.#story,
    );
    cloth.dataset.side = String(side);
    cloth.style.setProperty("--rows", String(Math.max(2.6, side + 1)));
    fill(this.element, cloth);
    fill(this.nearest, this.places[own]?.element);
  }

  /** The face-up cards, by name. */
  faces() {
    return new Map(this.#cards().flatMap((card) => (card.dataset.card ? [[card.dataset.card, card]] : [])));
  }

  #cards() {
    return /** @type {HTMLElement[]} */ (
      [this.element, this.nearest].flatMap((part) => [...part.querySelectorAll(".card")])
    );
  }

  /**
   * @param {Scene} scene
   * @param {Beat[]} beats What has just happened, to be shown moving.
   * @param {string[]} absences A word for each player who is not here.
   */
  draw(scene, beats = [], absences = []) {
    if (!this.#middle) return;
    const moving = beats.length > 0 && !isStill();
    const before = new Map(moving ? this.#cards().map((card) => [card, card.getBoundingClientRect()]) : []);
    const changes = [
      ...this.places.map((place, seat) => place.draw(scene, absences[seat] ?? "")),
      ...this.#middle.draw(scene),
    ];
    this.#story.classList.toggle("verdict", Boolean(scene.verdict));
    redraw(this.#story, scene.story ?? [], () => [
      h(
        "span",
        "",
        (scene.story ?? []).map((line) => h("span", "", drawLine(line), " ")),
      ),
    ]);
    if (!moving) return;
    const middle = this.#middle.pots.getBoundingClientRect();
    this.#moveCards(changes, before, middle, beats);
    const spot = (/** @type {number | null} */ seat) =>
      seat === null ? middle : this.places[seat].plate.getBoundingClientRect();
    for (const [from, to, chips] of beats.flatMap((beat) => beat.chips ?? [])) sendChips(spot(from), spot(to), chips);
  }

  /**
   * @param {import("./row.js").Change[]} changes
   * @param {Map<HTMLElement, DOMRect>} before
   * @param {DOMRect} middle
   * @param {Beat[]} beats
   */
  #moveCards(changes, before, middle, beats) {
    const lay = new Map([...before].flatMap(([card, box]) => (card.dataset.card ? [[card.dataset.card, box]] : [])));
    const kinds = beats.map((beat) => beat.kind);
    const faces = this.faces();
    for (const [card, box] of before) if (card.isConnected) slide(card, box);
    for (const [row, { came, went, turned }] of changes.entries()) {
      for (const [at, card] of came.entries()) {
        const from = lay.get(card.dataset.card ?? "");
        if (from) slide(card, from);
        else if (turned || kinds.includes("show")) turnOver(card);
        else slide(card, middle, true, kinds.includes("deal") ? Math.min(300, (at * changes.length + row) * 18) : 0);
      }
      for (const card of turned || !kinds.includes("put") ? [] : went) {
        const from = before.get(card);
        if (from && !faces.has(card.dataset.card ?? "")) throwAway(from, middle);
      }
    }
  }
}
