// Steps through a recorded game from one seat, with the coach's view of each decision.

import { Refusal } from "../api.js";
import { fill, h, redraw } from "../dom.js";
import { Felt } from "../table/felt.js";
import { applyBeat, moments } from "../table/scene.js";
import { button, enable, sheet } from "../widgets.js";
import { count } from "../words.js";
import { drawAdvice, inWords, reasonFor, verdict } from "./advice.js";
import { fault } from "./frame.js";

/** The coach is asked about this many decisions ahead of time, and about so many by the end. */
const [AHEAD, IN_ALL] = [12, 50];

/** @typedef {(move?: number) => Promise<any>} Source The replay or, given a move, the advice on it. */

/** @param {Beat} beat */
const isResult = (beat) => beat.kind === "result";

/**
 * A frame ends on something worth reading, or on a decision. The last is the result.
 * @param {Replay} replay
 */
function framesOf(replay) {
  /** @type {{beats: Beat[], move?: number}[]} */
  const frames = [];
  /** @type {Beat[]} */
  let held = [];
  for (const step of replay.steps) {
    for (const moment of moments(step.beats.filter((beat) => !isResult(beat)))) {
      held.push(...moment);
      if (!moment.some((beat) => beat.line && !["new-deal", "ante"].includes(beat.kind))) continue;
      frames.push({ beats: held });
      held = [];
    }
    const last = frames.at(-1);
    if (step.move === undefined && step !== replay.steps.at(-1)) continue;
    if (last && last.move === undefined) Object.assign(last, { beats: [...last.beats, ...held], move: step.move });
    else frames.push({ beats: held, move: step.move });
    held = [];
  }
  return [...frames, { beats: replay.steps.flatMap((step) => step.beats.filter(isResult)) }];
}

export class Viewer {
  #felt = new Felt();
  #at = -1;
  #coach = h("div", { class: "coach", "aria-live": "polite" });
  #slider;
  #back = button("Back", () => this.#go(this.#at - 1));
  #next = button("Next", () => this.#go(this.#at + 1), { kind: "brass" });
  #skip = button("Next decision", () => this.#go(this.#nextDecision()));
  /** @type {Map<number, Promise<Advice>>} */
  #asked = new Map();
  /** @type {Map<number, Advice | Error>} */
  #answers = new Map();
  #replay;
  #source;
  #frames;
  #scene;

  /**
   * @param {Replay} replay
   * @param {Source} source
   * @param {number} [move] A decision to start at.
   */
  constructor(replay, source, move) {
    this.#replay = replay;
    this.#source = source;
    this.#frames = framesOf(replay);
    this.#scene = structuredClone(replay.scene);
    this.#slider = h("input", { type: "range", min: 0, max: this.#frames.length - 1, "aria-label": "Step" });
    this.#slider.addEventListener("input", () => this.#go(this.#slider.valueAsNumber));
    const judged = this.#frames.some((frame) => frame.move !== undefined);
    const buttons = h("div", "buttons", this.#back, judged && this.#skip, this.#next);
    const dock = h("div", "dock", this.#felt.nearest, this.#coach, this.#slider, buttons);
    this.element = h("div", "viewer", this.#felt.element, dock);
    this.element.addEventListener("keydown", (event) => {
      const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (by && event.target !== this.#slider) this.#go(this.#at + by);
    });
    this.#felt.open(replay.game);
    this.#felt.element.querySelector(".caption")?.setAttribute("aria-live", "polite");
    this.#go(
      move === undefined
        ? 0
        : Math.max(
            0,
            this.#frames.findIndex((frame) => frame.move === move),
          ),
    );
  }

  get #moves() {
    return this.#frames.flatMap((frame) => frame.move ?? []);
  }

  /** Asks about one decision at a time, for as long as the viewer is on the page and the coach answers. */
  async askAhead(most = AHEAD) {
    for (const move of this.#moves.slice(0, most)) {
      if (!this.element?.isConnected) return;
      await this.#ask(move);
      const answer = this.#answers.get(move);
      if (answer instanceof Refusal && answer.status !== 422) return;
    }
  }

  /** @param {number} move */
  async #ask(move) {
    const asking = this.#asked.get(move) ?? this.#source(move);
    this.#asked.set(move, asking);
    this.#answers.set(move, await asking.catch((error) => error));
    if (this.#answers.get(move) instanceof Error) this.#asked.delete(move);
    this.#drawCoach();
  }

  #nextDecision() {
    return this.#frames.findIndex((frame, at) => at > this.#at && frame.move !== undefined);
  }

  /** @param {number} to */
  #go(to) {
    const frame = this.#frames[to];
    if (!frame) return;
    if (to < this.#at) [this.#scene, this.#at] = [structuredClone(this.#replay.scene), -1];
    const stepped = to === this.#at + 1 && this.element?.isConnected;
    for (const each of this.#frames.slice(this.#at + 1, to + 1))
      for (const beat of each.beats) applyBeat(this.#scene, beat);
    this.#at = to;
    this.#felt.draw(this.#scene, stepped ? frame.beats : []);
    this.#felt.showResult(this.#scene.result);
    this.#slider.value = String(to);
    this.#slider.setAttribute("aria-valuetext", `${to + 1} of ${this.#frames.length}`);
    enable(this.#back, to > 0);
    enable(this.#next, to < this.#frames.length - 1);
    enable(this.#skip, this.#nextDecision() >= 0);
    this.#drawCoach();
    if (frame.move !== undefined) this.#ask(frame.move);
    if (to === this.#frames.length - 1) this.askAhead(IN_ALL);
  }

  #drawCoach() {
    const { move } = this.#frames[this.#at];
    const answer = move === undefined ? undefined : this.#answers.get(move);
    const over = this.#at === this.#frames.length - 1;
    redraw(this.#coach, [move, answer, over && this.#answers.size], () => {
      if (move === undefined) return [over && h("p", "guide", this.#summary())];
      if (!answer) return [h("p", "guide", "The coach is thinking…")];
      if (answer instanceof Error) return [fault(answer)];
      const [best, own] = [answer.choices[0], answer.own];
      const words = [
        h("b", "", "You: ", own && inWords(own), `. ${verdict(answer)}`),
        h(
          "small",
          "",
          own?.tied
            ? reasonFor(own)
            : ["Best: ", ...inWords(best), ". ", ...(best.names.length ? [] : reasonFor(best))],
        ),
      ];
      const why = () => sheet("The coach", h("p", "small", "Judged only on what you knew then."), drawAdvice(answer));
      return [
        button(words, why, { kind: own?.tied ? "judged good" : "judged", key: "why", title: "See every choice" }),
      ];
    });
  }

  #summary() {
    const judged = [...this.#answers.values()].flatMap((answer) => (answer instanceof Error ? [] : (answer.own ?? [])));
    const good = judged.filter((own) => own.tied).length;
    const all = this.#moves.length;
    if (!judged.length) return "The end.";
    if (judged.length === all) return `The end. The coach agrees with ${good} of your ${count(all, "decision")}.`;
    return `The end. Of your ${all} decisions, the coach has judged ${judged.length} so far, and agrees with ${good}.`;
  }
}

/**
 * Opens the viewer over whatever is on the screen.
 * @param {string} title
 * @param {Source} source
 * @param {number} [move]
 */
export async function lookOver(title, source, move) {
  /** @type {Replay} */
  const replay = await source();
  const viewer = new Viewer(replay, source, move);
  const { dialog, body } = sheet(`${title}: ${replay.game.name}`);
  dialog.classList.add("whole");
  fill(body, viewer.element);
  viewer.askAhead();
}
