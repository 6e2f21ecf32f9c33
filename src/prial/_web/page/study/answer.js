// The coach's answer in Ask. It is slow, so only the latest question is put, and none twice.

import { call, inTurn } from "../api.js";
import { fill, h } from "../dom.js";
import { copyable } from "../widgets.js";
import { drawAdvice, inWords, verdict } from "./advice.js";
import { fault } from "./frame.js";
import { drawOdds } from "./odds.js";

export function answering() {
  const [before, advice, odds, address] = [h("div"), h("div"), h("div"), h("div")];
  const element = h("section", { class: "reply", "aria-live": "polite", "aria-label": "The answer" });
  const queue = inTurn();
  /** @type {Map<string, any>} */
  const known = new Map();
  let asked = 0;
  fill(element, before, advice, odds, address);

  /**
   * @param {string} path
   * @param {object} body
   * @param {unknown} facts What its answer depends on.
   */
  async function fetched(path, body, facts = body) {
    const key = JSON.stringify([path, facts]);
    if (!known.has(key)) known.set(key, await call("POST", `page/spot/${path}`, body));
    return known.get(key);
  }

  /**
   * @param {Question} question
   * @param {number} at The place of a tap, or the end of those that fit.
   * @param {boolean} isMade Whether that tap is the decision, as it was made.
   * @returns {Promise<Advice>}
   */
  const adviceAt = (question, at, isMade) =>
    fetched("advice", {
      ...question,
      taps: question.taps.slice(0, at),
      own: isMade ? question.taps[at].replace(/^\S+ /, "") : null,
    });

  /**
   * @param {Spot} spot
   * @param {number | null} editing The place of a tap that is being changed.
   */
  function show({ question, taps, next, odds: oddsKey }, editing) {
    const ask = ++asked;
    const last = taps
      .slice(0, editing === null ? undefined : editing + 1)
      .map((tap) => tap.is_decision)
      .lastIndexOf(true);
    const isDue = editing === null && next.kind === "action" && next.seat === question.seat;
    /** @type {(part: HTMLElement, draw: () => Promise<(import("../dom.js").Child | import("../dom.js").Child[])[]>) => Promise<void>} */
    const update = (part, draw) =>
      queue(async () => {
        const drawn = ask === asked && (await draw().catch((error) => [fault(error)]));
        if (drawn && ask === asked) fill(part, ...drawn);
      });
    element.setAttribute("aria-busy", "true");
    fill(address, copyable("This question’s address", location.href));
    fill(before);
    update(advice, async () => {
      if (!isDue && last < 0)
        return [next.kind !== "over" && h("p", "small", "The coach answers when it is your turn.")];
      const found = await adviceAt(question, isDue ? taps.length : last, !isDue);
      return [h("h2", "", ...(found.own ? ["You: ", ...inWords(found.own)] : ["How to play it"])), drawAdvice(found)];
    }).then(() => ask === asked && element.removeAttribute("aria-busy"));
    update(before, async () => {
      const found = isDue && last >= 0 ? await adviceAt(question, last, true) : null;
      return found?.own ? [h("p", "aside", "Before this: ", inWords(found.own), `. ${verdict(found)}`)] : [];
    });
    update(odds, async () => {
      if (!oddsKey) return [];
      const body = { ...question, taps: question.taps.slice(0, taps.length) };
      /** @type {{name: string, odds?: Odds}} */
      const found = await fetched("odds", body, [question.game, question.options, oddsKey]);
      return [h("h2", "", found.name || "Your chances"), found.odds && drawOdds(found.odds)];
    });
  }

  function clear() {
    asked++;
    element.removeAttribute("aria-busy");
    for (const part of [before, advice, odds, address]) fill(part);
  }

  return { element, show, clear };
}
