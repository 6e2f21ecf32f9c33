// Ask: tap or type a deal as it went, and get the coach's answer.

import { call, gameFor, inTurn } from "../api.js";
import { drawLine } from "../cards.js";
import { fill, h } from "../dom.js";
import { byLabel } from "../house.js";
import { button, enable, form } from "../widgets.js";
import { answering } from "./answer.js";
import { fault, frame } from "./frame.js";
import { pad } from "./pad.js";
import { addressOf, fresh, questionIn } from "./question.js";
import { seating } from "./seating.js";

const EXAMPLE = "K K 4, p1 blind 1, p2 open 2, me bet 2";

/**
 * What the buttons stand for. A tap on buttons that have since changed is dropped.
 * @param {Spot} spot
 */
const offerOf = ({ next, taps }) => (next.kind === "cards" ? next.place : String(taps.length));

class Asking {
  /** @type {Spot | null} */
  #spot = null;
  /** @type {number | null} The place of a tap that is being changed. */
  #editing = null;
  #offer = "";
  #queue = inTurn();
  #line = h("ol", { class: "told", "aria-label": "The deal so far" });
  #undo = button("Undo", () => this.#queue(() => this.#remove(this.#question.taps.length - 1)));
  #notes = h("div");
  #pad = h("div", { class: "pad", role: "group", "aria-label": "What happened next" });
  #answer = answering();
  #seating = seating(
    (change) => this.#queue(() => this.ask(change)),
    (game) => this.#queue(() => this.ask(fresh(game, this.#question.stacks.length))),
  );
  #game;
  #question;

  /**
   * @param {GameInfo} game
   * @param {Question} question
   */
  constructor(game, question) {
    this.#game = game;
    this.#question = question;
    const box = h("input", { "aria-label": "Type the hand", placeholder: EXAMPLE, autocapitalize: "off" });
    const type = () => box.value.trim() && this.#queue(() => this.ask({}, box.value));
    const asking = h(
      "div",
      "asking",
      h("h1", "", "Ask the coach"),
      this.#seating.elements,
      form("typed", type, box, h("button", "", "Read")),
      h("div", "strip", this.#line, this.#undo),
      this.#notes,
      this.#pad,
    );
    this.element = frame("ask", "Ask", h("div", "paper columns", asking, this.#answer.element));
  }

  /**
   * @param {Partial<Question>} change
   * @param {string} [told] Words in place of the taps. If they are refused, nothing changes.
   */
  async ask(change, told) {
    const question = { ...this.#question, ...change };
    /** @type {Spot | Error} */
    const found = await call("POST", "page/spot", { ...question, told }).catch((error) => error);
    if (found instanceof Error && told) throw found;
    const before = JSON.stringify(this.#question.game);
    this.#question = found instanceof Error ? question : found.question;
    if (JSON.stringify(this.#question.game) !== before) this.#game = await gameFor(this.#question.game);
    if (location.hash.startsWith("#/ask")) history.replaceState(null, "", addressOf(this.#game, this.#question));
    this.#editing = null;
    this.#spot = found instanceof Error ? null : found;
    this.#seating.draw(this.#game, this.#question, this.#spot);
    this.#drawLine();
    if (!(found instanceof Error)) return this.#draw(found, found);
    fill(this.#notes, fault(byLabel(found, this.#game, question.options)));
    fill(this.#pad);
    this.#answer.clear();
  }

  /** @param {unknown} error */
  complain(error) {
    fill(this.#notes, fault(error));
  }

  /** The place of the tap that the next one replaces, if any. */
  get #replacing() {
    return this.#editing ?? (this.#spot?.fault ? this.#spot.taps.length + this.#spot.early : null);
  }

  /**
   * @param {string} tap
   * @param {string} offer
   */
  async #put(tap, offer) {
    const [taps, at] = [[...this.#question.taps], this.#replacing];
    const isDoubled = at === null && taps[(this.#spot?.taps.length ?? 0) - 1] === tap && Number.isNaN(Number(offer));
    if (offer !== this.#offer || !this.#spot || isDoubled) return;
    taps.splice(at ?? this.#spot.taps.length, at === null ? 0 : 1, tap);
    await this.ask({ taps });
  }

  /** @param {number} at */
  #remove(at) {
    return this.ask({ taps: this.#question.taps.filter((_, each) => each !== at) });
  }

  /** @param {number} at */
  async #edit(at) {
    const spot = this.#spot;
    if (!spot || at === this.#editing) return this.ask({});
    const taps = this.#question.taps.slice(0, Math.min(at, spot.taps.length));
    /** @type {Spot} */
    const then = await call("POST", "page/spot", { ...this.#question, taps });
    this.#editing = at;
    this.#drawLine();
    this.#draw(spot, then);
  }

  #drawLine() {
    const [told, replacing] = [this.#spot?.taps ?? [], this.#replacing];
    const entry = (/** @type {string} */ text, /** @type {number} */ at) => {
      const tap = told[at];
      const [who, ...rest] = text.split(" ");
      const what = tap ? [tap.words, ...drawLine(tap.groups.flatMap((cards) => [" ", cards]))] : rest.join(" ");
      const kind = !tap ? (at === replacing && this.#spot?.fault ? "wrong" : "waiting") : tap.is_decision ? "own" : "";
      const label = [h("small", "", tap?.who ?? who), " ", h("span", "", what)];
      const edit = () => this.#queue(() => this.#edit(at));
      return h("li", "", button(label, edit, { kind, key: `tap ${at}`, pressed: at === this.#editing }));
    };
    const { taps } = this.#question;
    fill(
      this.#line,
      taps.length ? taps.map(entry) : h("li", "small", "The deal will appear here, to be changed by a tap."),
    );
    enable(this.#undo, taps.length > 0);
    const latest = this.#line.children[replacing ?? Math.max(0, told.length - 1)];
    // The page may not be on the screen yet.
    requestAnimationFrame(() => {
      if (latest instanceof HTMLElement)
        this.#line.scrollLeft = latest.offsetLeft + latest.offsetWidth - this.#line.clientWidth + 24;
    });
  }

  /**
   * @param {Spot} spot
   * @param {Spot} then As far as the tap that is being changed, or else the same.
   */
  #draw(spot, then) {
    const [at, { taps }] = [this.#replacing, this.#question];
    const offer = offerOf(then);
    const change = (/** @type {() => unknown} */ work) => () => this.#queue(async () => work());
    const why = this.#editing === null ? spot.fault : "";
    fill(
      this.#notes,
      spot.assumed && h("p", "aside", spot.assumed),
      at !== null && [
        why ? fault(new Error(`Tap ${at + 1}, “${taps[at]}”: ${why}`)) : h("p", "aside", `Changing tap ${at + 1}.`),
        h(
          "div",
          "keys",
          button(
            "Remove it",
            change(() => this.#remove(at)),
          ),
          button(
            "Cut from here",
            change(() => this.ask({ taps: taps.slice(0, at) })),
          ),
          !why &&
            button(
              "Keep it",
              change(() => this.ask({})),
            ),
        ),
      ],
    );
    this.#offer = offer;
    fill(
      this.#pad,
      pad(then, (tap) => this.#queue(() => this.#put(tap, offer))),
    );
    this.#answer.show(spot, this.#editing);
  }
}

/**
 * @param {string[]} _
 * @param {URLSearchParams} query
 * @returns {Promise<Shown>}
 */
export async function show(_, query) {
  const { game, question, told } = await questionIn(query);
  const asking = new Asking(game, question);
  await asking.ask({}, told || undefined).catch(async (error) => {
    await asking.ask({});
    asking.complain(error);
  });
  return { element: asking.element };
}
