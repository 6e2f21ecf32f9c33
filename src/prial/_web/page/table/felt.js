// The one renderer. It draws any game from a scene, and never asks which game that is.

import { drawHand, drawLine } from "../cards.js";
import { fill, h, position, redraw } from "../dom.js";
import { button } from "../widgets.js";
import { leastHeight, seating } from "./geometry.js";
import { Middle } from "./middle.js";
import { isStill, sendChips, slide, throwAway, turnOver } from "./motion.js";
import { Place } from "./place.js";
import { drawResult } from "./result.js";

export class Felt {
  element = h("section", { class: "felt", "aria-label": "The table" });
  /** The viewer's own place, which the screen puts under the thumb. */
  nearest = h("div", "nearest");
  /** @type {Place[]} */
  places = [];
  /** @type {Place[]} Those on the felt, from the viewer's left. */
  #others = [];
  /** @type {Middle | null} */
  #middle = null;
  #seats = h("div", "seats");
  #caption = h("p", "caption");
  #reopen = h("div", "reopen");
  #aroundSeats = h("div", "around-seats", this.#seats);
  #cloth = h("div", "cloth", this.#aroundSeats, h("div", "below-seats", this.#caption, this.#reopen));
  #result = h("div");
  #dismissed = false;
  #shown = 0;
  /** @type {Game | null} */
  #game = null;

  constructor() {
    const fan = drawHand([null, null, null], "fan");
    fill(this.element, h("div", "idle", fan, h("p", "", "The dealer names the game.")));
    // Fitting may change the sizes that are watched, so it waits for the next frame.
    const resized = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    for (const part of [this.#seats, this.nearest]) resized.observe(part);
  }

  /** @param {Game} game */
  open(game) {
    const own = game.you ?? -1;
    this.#game = game;
    this.showResult(null);
    this.places = game.names.map((_, seat) => new Place(game, seat));
    this.#others = [...this.places.slice(own + 1), ...this.places.slice(0, Math.max(0, own))];
    this.#middle = new Middle(game);
    fill(
      this.#seats,
      this.#others.map((place) => place.element),
      this.#middle.element,
    );
    fill(this.element, this.#cloth, this.#result);
    fill(this.nearest, this.places[own]?.element);
  }

  /**
   * It stays in place of the seats until it is dismissed, and then is a tap away. A hand that is shown brings it back.
   * @param {Result | null | undefined} result
   */
  showResult(result) {
    const game = this.#game;
    const turn = (/** @type {boolean} */ dismissed) => {
      this.#dismissed = dismissed;
      this.showResult(result);
      (dismissed ? this.#reopen : this.#result).querySelector("button")?.focus();
    };
    if (!result && !this.#result.hasChildNodes() && !this.#dismissed) return;
    const shown = result?.shown?.length ?? 0;
    this.#dismissed &&= Boolean(result) && shown === this.#shown;
    this.#shown = shown;
    const showing = Boolean(result) && !this.#dismissed;
    this.element.classList.toggle("with-result", showing);
    redraw(this.#result, showing && shown, () => [
      showing && game && result && drawResult(game, result, () => turn(true)),
    ]);
    redraw(this.#reopen, Boolean(result) && !showing, () => [
      result && !showing && button("Result", () => turn(false)),
    ]);
    this.fit();
  }

  get isCramped() {
    return this.#seats.getBoundingClientRect().bottom > this.#aroundSeats.getBoundingClientRect().bottom + 1;
  }

  /** Shares the felt among the seats and the middle, and fits each part to its share. */
  fit() {
    const width = this.#seats.clientWidth;
    if (width && this.#middle) {
      const [many, atFoot] = [this.#others.length, this.#others.length === this.places.length];
      position(this.#seats, { "min-height": leastHeight(many, atFoot, width) });
      this.#fitCaption();
      const { seats, middle, text, hand } = seating(many, atFoot, width, this.#seats.clientHeight);
      position(this.#seats, { "font-size": text, "--hand": hand });
      for (const [at, place] of this.#others.entries()) position(place.element, seats[at]);
      position(this.#middle.element, middle);
      this.#middle.fit();
    }
    for (const place of this.places) if (place.element.clientWidth) place.fit();
  }

  /** Where even small print will not do, its earliest lines go. Each has had its moment, and the result has them all. */
  #fitCaption() {
    const lines = /** @type {HTMLElement[]} */ ([...this.#caption.querySelectorAll(":scope > span > span")]);
    for (const line of lines) line.hidden = false;
    if (this.isCramped) this.#caption.classList.add("compact");
    for (const line of lines.slice(0, -1)) line.hidden = this.isCramped;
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
    this.#caption.className = scene.verdict ? "caption verdict" : "caption";
    redraw(this.#caption, scene.caption ?? [], () => [
      h(
        "span",
        "",
        (scene.caption ?? []).map((line) => h("span", "", drawLine(line), " ")),
      ),
    ]);
    this.fit();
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
