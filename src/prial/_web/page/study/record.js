// What this browser remembers of one drill: the running average, and the mistakes to bring back.

import { load, save } from "../memory.js";

/** A mistake returns after 3 other hands and, once it is right, after 12 more. */
const GAPS = [3, 12];
const MOST_MISTAKES = 100;

/** @typedef {{answered: number, right: number, cost: number, unit: string, mistakes: {cards: string, due: number, passed: number}[]}} Kept */

export class DrillRecord {
  #key;

  /** @param {string} drill */
  constructor(drill) {
    this.#key = `drill.${drill}`;
  }

  /** @returns {Kept} */
  get kept() {
    return { answered: 0, right: 0, cost: 0, unit: "", mistakes: [], ...load(this.#key, {}) };
  }

  /** The cards of a mistake that is due to come back, if any. */
  due() {
    const { mistakes, answered } = this.kept;
    return mistakes.find((mistake) => mistake.due <= answered)?.cards ?? "";
  }

  /**
   * @param {string} cards
   * @param {Suggestion} own
   * @param {string} unit
   */
  add(cards, own, unit) {
    const { answered, right, cost, mistakes } = this.kept;
    const before = mistakes.find((mistake) => mistake.cards === cards);
    const passed = own.tied ? (before ? before.passed + 1 : GAPS.length) : 0;
    const again = passed < GAPS.length ? [{ cards, passed, due: answered + 1 + GAPS[passed] }] : [];
    save(this.#key, {
      unit,
      answered: answered + 1,
      right: right + Number(own.tied),
      cost: cost + (own.tied ? 0 : own.cost),
      mistakes: [...mistakes.filter((mistake) => mistake !== before), ...again].slice(-MOST_MISTAKES),
    });
  }

  reset() {
    save(this.#key, {});
  }
}
