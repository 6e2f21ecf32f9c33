// One drill: a spot on the felt, the player's choice, and what it cost.

import { call, gameFor } from "../api.js";
import { drawLine } from "../cards.js";
import { fill, focusOn, h } from "../dom.js";
import { choices } from "../table/choices.js";
import { Felt } from "../table/felt.js";
import { button } from "../widgets.js";
import { count } from "../words.js";
import { drawAdvice, inWords, verdict } from "./advice.js";
import { fault, percent, tenths } from "./frame.js";
import { lostIn, note } from "./progress.js";
import { addressOf, withOwn } from "./question.js";

/** @typedef {import("./record.js").DrillRecord} DrillRecord */
/** @typedef {import("./record.js").Missed} Missed */

/** @param {DrillRecord} record */
export function standing(record) {
  const { answered, right, cost, unit, mistakes } = record.kept;
  const mean = ["sweep", "game"].includes(unit) ? percent(cost / answered) : `${(cost / answered).toFixed(2)} ${unit}`;
  const parts = [
    answered && `${right} of ${answered} right`,
    answered && `average cost ${mean}`,
    mistakes.length && `${count(mistakes.length, "mistake")} to come back`,
  ];
  return parts.filter(Boolean).join(" · ");
}

export class Stage {
  element = h("div");
  score = h("p", "small standing");
  #record;
  #explain;

  /**
   * @param {DrillRecord} record
   * @param {(error: unknown) => unknown} explain
   */
  constructor(record, explain = (error) => error) {
    this.#record = record;
    this.#explain = explain;
    fill(this.element, h("p", "small", "Dealing…"));
    this.#drawScore();
  }

  #drawScore() {
    const reset = () => {
      this.#record.reset();
      this.#drawScore();
    };
    const words = standing(this.#record);
    fill(this.score, h("span", "", words), words && button("Reset", reset, { sure: "Sure?" }));
  }

  /**
   * Spot after spot, for as long as `deal` gives one.
   * @param {() => Promise<[Drill, Missed | undefined] | null>} deal
   */
  spots(deal) {
    /** @type {() => Promise<void>} */
    const next = () =>
      this.#trying(next, async () => {
        const dealt = await deal();
        if (!dealt) return fill(this.element, h("p", "", "No mistakes are waiting. Review an evening to find some."));
        const [drill, missed] = dealt;
        const decide = async (/** @type {Question} */ question, /** @type {string} */ own) => {
          const advice = await this.#judge(question, own, missed);
          const result = h("div", { role: "status" }, drawAdvice(advice));
          const buttons = [await inAsk(question, own), button("Next hand", next, { kind: "brass" })];
          fill(this.element, result, logOf(drill), h("div", "pinned", h("div", "buttons", buttons)));
          focusOn(result);
        };
        this.#lay(drill, decide, missed && h("p", "aside", "You got this one wrong before."));
      });
    return next();
  }

  /**
   * Hand after hand, each marked when it is over.
   * @param {object} about
   */
  hands(about) {
    const deal = () => {
      const seed = Math.floor(Math.random() * 2 ** 40);
      /** @type {{advice: Advice, link: HTMLElement}[]} */
      const judged = [];
      /** @type {(actions: string[]) => Promise<void>} */
      const play = (actions) =>
        this.#trying(
          () => play(actions),
          async () => {
            /** @type {Drill} */
            const drill = await call("POST", "page/hand", { ...about, seed, actions });
            if (!drill.prompt) return this.#sumUp(drill, judged, deal);
            const decide = async (/** @type {Question} */ question, /** @type {string} */ own) => {
              judged.push({ advice: await this.#judge(question, own), link: await inAsk(question, own, "Why?") });
              await play([...(drill.actions ?? []), own]);
            };
            this.#lay(drill, decide);
          },
        );
      return play([]);
    };
    return deal();
  }

  /**
   * @param {Drill} drill
   * @param {{advice: Advice, link: HTMLElement}[]} judged
   * @param {() => unknown} next
   */
  #sumUp(drill, judged, next) {
    const lost = lostIn(judged.flatMap(({ advice }) => advice.mark ?? []));
    const entry = (/** @type {(typeof judged)[number]} */ { advice, link }) =>
      h("li", "", h("span", "", h("b", "", advice.own && inWords(advice.own)), ` ${verdict(advice)}`), link);
    const words = lost ? `✗ ${tenths(lost)} chips lost to mistakes` : "✓ Nothing lost to mistakes";
    const result = h(
      "div",
      { role: "status" },
      h("p", lost ? "judgement" : "judgement good", judged.length ? words : "You had nothing to decide."),
      h("ol", "decided", judged.map(entry)),
    );
    const foot = h("div", "pinned", h("div", "buttons", button("Next hand", next, { kind: "brass" })));
    fill(this.element, result, logOf(drill, true), foot);
    focusOn(result);
  }

  /**
   * @param {() => unknown} again
   * @param {() => Promise<void>} work
   */
  async #trying(again, work) {
    await work().catch((error) =>
      fill(this.element, fault(this.#explain(error)), h("div", "buttons", button("Try again", again))),
    );
  }

  /**
   * @param {Question} question
   * @param {string} own
   * @param {Missed} [missed]
   */
  async #judge(question, own, missed) {
    /** @type {Advice} */
    const advice = await call("POST", "page/spot/advice", { ...question, own });
    this.#record.add(question, advice, missed);
    if (advice.mark) note([advice.mark]);
    this.#drawScore();
    return advice;
  }

  /**
   * @param {Drill} drill
   * @param {(question: Question, own: string) => Promise<void>} decide
   * @param {HTMLElement} [aside]
   */
  #lay(drill, decide, aside) {
    const { game, scene, question, prompt, wilds = [] } = drill;
    if (!question || !prompt) return;
    const [felt, controls] = [new Felt(), h("div", { "data-line": question.taps.join() })];
    const answer = async (/** @type {string} */ own) => {
      if (controls.hasAttribute("aria-busy")) return;
      controls.setAttribute("aria-busy", "true");
      await decide(question, own).finally(() => controls.removeAttribute("aria-busy"));
    };
    const isSetting = prompt.choices[0].shape === "set";
    if (isSetting) {
      const scores =
        question.scores && h("p", "small", `Scores: ${question.scores.join(", ")}. You are p${question.seat + 1}.`);
      fill(this.element, aside, scores, h("div", "wooden", controls));
    } else {
      controls.className = "controls";
      fill(
        this.element,
        aside,
        h("div", "viewer", felt.element, h("div", "dock", felt.nearest, controls)),
        logOf(drill),
      );
      felt.open(game);
      felt.draw(scene);
    }
    fill(controls, choices(prompt, { faces: felt.faces(), wilds, stop: new AbortController().signal }, answer));
    if (!isSetting) requestAnimationFrame(() => controls.scrollIntoView({ block: "nearest" }));
  }
}

/** @param {Drill} drill */
const logOf = ({ log }, open = false) =>
  h(
    "details",
    { open },
    h("summary", "", "How the deal went"),
    h(
      "ol",
      "story",
      log.map((line) => h("li", "", drawLine(line))),
    ),
  );

/**
 * @param {Question} question
 * @param {string} own
 */
async function inAsk(question, own, words = "Open in Ask") {
  return h("a", { class: "button", href: addressOf(await gameFor(question.game), withOwn(question, own)) }, words);
}
