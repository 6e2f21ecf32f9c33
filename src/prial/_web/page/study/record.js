// What this browser remembers of one drill: the running average, and the mistakes to bring back.

import { load, save } from "../memory.js";

/** A mistake returns after 3 other hands and, once it is right, after 12 more. */
const GAPS = [3, 12];
const MOST_MISTAKES = 100;

/** @typedef {({question: Question} | {cards: string}) & {due: number, passed: number}} Missed It may be cards alone. */
/** @typedef {{answered: number, right: number, cost: number, unit: string, mistakes: Missed[]}} Kept */

/** @param {Missed | {question: Question}} missed */
const keyOf = (missed) => ("cards" in missed ? missed.cards : JSON.stringify(missed.question));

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

  /** A mistake that is due to come back, if any. */
  due() {
    const { mistakes, answered } = this.kept;
    return mistakes.find((mistake) => mistake.due <= answered);
  }

  /** The mistake that is due soonest. */
  next() {
    return [...this.kept.mistakes].sort((one, other) => one.due - other.due).at(0);
  }

  /**
   * @param {Question} question
   * @param {Advice} advice
   * @param {Missed} [before] If the question is one that came back.
   */
  add(question, { own, unit, mark }, before) {
    const { answered, right, cost, mistakes, unit: usual } = this.kept;
    const passed = own?.tied ? (before ? before.passed + 1 : GAPS.length) : 0;
    const again = passed < GAPS.length ? [{ question, passed, due: answered + 1 + GAPS[passed] }] : [];
    const others = mistakes.filter((mistake) => keyOf(mistake) !== keyOf(before ?? { question }));
    // An average that began in another unit goes on in it.
    const isInChips = !usual || usual === "chips";
    save(this.#key, {
      unit: usual || "chips",
      answered: answered + 1,
      right: right + Number(own?.tied),
      cost: cost + (isInChips ? (mark?.cost ?? 0) : own && !own.tied && unit === usual ? own.cost : 0),
      mistakes: [...others, ...again].slice(-MOST_MISTAKES),
    });
  }

  /** @param {Question[]} questions Mistakes made elsewhere, the first of them to come first. */
  bring(questions) {
    const kept = this.kept;
    const known = new Set(kept.mistakes.map(keyOf));
    const added = questions.map((question) => ({ question, passed: 0, due: kept.answered }));
    const mistakes = [...added.filter((each) => !known.has(keyOf(each))), ...kept.mistakes];
    save(this.#key, { ...kept, mistakes: mistakes.slice(0, MOST_MISTAKES) });
  }

  reset() {
    save(this.#key, {});
  }
}

export const FROM_REVIEWS = new DrillRecord("from reviews");
