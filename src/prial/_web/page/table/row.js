// A row of cards that keeps each card's element, so that focus and selection stay with the card.

import { drawCard, spoken } from "../cards.js";
import { h, position, unseen } from "../dom.js";
import { count } from "../words.js";
import { fan, grid } from "./geometry.js";

/** @typedef {{came: HTMLElement[], went: HTMLElement[], turned: boolean}} Change */

export class Row {
  /** @type {Map<string, HTMLElement>} */
  #slots = new Map();
  /** @type {Card[]} */
  #cards = [];
  #together = 1;
  #hidden = unseen("");
  #shape;
  /** @type {HTMLElement[]} The places of its shape, which show until they are covered. */
  #gaps;
  element = h("span", "row");

  /** @param {number[][]} shape Where each card lies, across and down, if they do not make a row. */
  constructor(shape = []) {
    this.#shape = shape;
    this.#gaps = shape.map(() => h("span", "vacancy"));
  }

  /**
   * @param {Card[]} cards
   * @param {number} together How many make each hand, if they have been set as several.
   */
  set(cards, together = 1) {
    let backs = 0;
    const before = this.#slots;
    /** @type {Change} */
    const change = { came: [], went: [], turned: false };
    this.#slots = new Map();
    for (const card of cards) {
      const key = card ?? `back ${backs++}`;
      const slot = before.get(key) ?? h("span", "slot", drawCard(card));
      if (!before.delete(key)) change.came.push(cardOf(slot));
      this.#slots.set(key, slot);
    }
    change.went = [...before.values()].map(cardOf);
    change.turned = backs < this.#cards.filter((card) => !card).length && change.came.length > 0;
    [this.#cards, this.#together] = [cards, together];
    this.#hidden.textContent = backs ? `${count(backs, "card")} face down` : "";
    const wanted = [this.#hidden, ...this.#gaps, ...this.#slots.values()];
    const now = this.element.children;
    if (wanted.length !== now.length || wanted.some((slot, at) => slot !== now[at]))
      this.element.replaceChildren(...wanted);
    return change;
  }

  /** @param {Record<string, Card[]>} marks Class names, and the cards that get each. */
  mark(marks) {
    for (const [card, slot] of this.#slots) {
      for (const [name, cards] of Object.entries(marks)) slot.classList.toggle(name, cards.includes(card));
      const notes = [
        marks.wild?.includes(card) && "wild",
        marks.up?.includes(card) && "face up",
        marks.unused?.includes(card) && "not used",
      ];
      if (cardOf(slot).dataset.card)
        cardOf(slot).setAttribute("aria-label", [spoken(card), ...notes].filter(Boolean).join(", "));
    }
  }

  /**
   * Returns the width of a card.
   * @param {import("./geometry.js").Space} space
   */
  fit(space) {
    const { size, width, height, corners, apart } = this.#shape.length
      ? grid(this.#shape, space)
      : fan(this.#cards.map(Boolean), this.#together, space);
    for (const [at, gap] of this.#gaps.entries()) position(gap, corners[at]);
    position(this.element, { width, height, "--card": size });
    this.element.classList.toggle("apart", apart && size >= 42);
    for (const [at, slot] of [...this.#slots.values()].entries()) {
      position(slot, corners[at]);
      slot.style.zIndex = String(this.#shape[at]?.[1] ?? "");
    }
    return size;
  }
}

/** @param {HTMLElement} slot */
const cardOf = (slot) => /** @type {HTMLElement} */ (slot.firstElementChild);
