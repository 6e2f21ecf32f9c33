// A row of cards that keeps each card's element, so that focus and selection stay with the card.

import { drawCard, spoken } from "../cards.js";
import { h, unseen } from "../dom.js";
import { count } from "../words.js";

/** @typedef {{came: HTMLElement[], went: HTMLElement[], turned: boolean}} Change */

export class Row {
  /** @type {Map<string, HTMLElement>} */
  #slots = new Map();
  #backs = 0;
  #hidden = unseen("");
  element = h("span", "cards");

  /** @param {Card[]} cards */
  set(cards) {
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
    change.turned = backs < this.#backs && change.came.length > 0;
    this.#backs = backs;
    this.#hidden.textContent = backs ? `${count(backs, "card")} face down` : "";
    const wanted = [this.#hidden, ...this.#slots.values()];
    const now = this.element.children;
    if (wanted.length !== now.length || wanted.some((slot, at) => slot !== now[at]))
      this.element.replaceChildren(...wanted);
    return change;
  }

  /** @param {Record<string, Card[]>} marks Class names, and the cards that get each. */
  mark(marks) {
    for (const [card, slot] of this.#slots) {
      for (const [name, cards] of Object.entries(marks)) slot.classList.toggle(name, cards.includes(card));
      const notes = [marks.wild?.includes(card) && "wild", marks.up?.includes(card) && "face up"];
      if (cardOf(slot).dataset.card)
        cardOf(slot).setAttribute("aria-label", [spoken(card), ...notes].filter(Boolean).join(", "));
    }
  }
}

/** @param {HTMLElement} slot */
const cardOf = (slot) => /** @type {HTMLElement} */ (slot.firstElementChild);
