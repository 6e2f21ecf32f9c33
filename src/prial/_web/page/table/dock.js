// What sits under the thumb: the decision that is owed, or else what is being waited for.

import { Refusal } from "../api.js";
import { focusOn, h, redraw, sleep } from "../dom.js";
import { button, toast } from "../widgets.js";
import { list } from "../words.js";
import { choices } from "./choices.js";
import { askForControls, whyNoSeat } from "./company.js";

/** New buttons ignore taps for this long, which were meant for whatever was there before. */
const SETTLING = 450;

/** @typedef {import("./state.js").TableState} TableState */

export class Dock {
  element = h("div", { class: "controls", role: "group", "aria-label": "Your choices" });
  #stop = new AbortController();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #settling;
  #state;
  #felt;
  #ways;

  /**
   * @param {TableState} state
   * @param {import("./felt.js").Felt} felt
   * @param {Record<"choose" | "review" | "menu" | "answered", () => unknown> & {join: () => HTMLElement[]}} ways
   */
  constructor(state, felt, ways) {
    this.#state = state;
    this.#felt = felt;
    this.#ways = ways;
    const ignoreEarlyTap = (/** @type {Event} */ event) =>
      this.element.classList.contains("settling") && event.stopPropagation();
    this.element.addEventListener("click", ignoreEarlyTap, true);
  }

  draw() {
    const { decision, table } = this.#state;
    const owed = table.paused ? null : decision;
    const [words, buttons] = owed ? ["", []] : this.#waiting();
    if (this.#state.isQuiet && !table.clock && !table.paused && !table.stalled)
      buttons.push(...askForControls(this.#state));
    const labels = buttons.map((each) => each.textContent);
    const focusWasHere = this.element.parentElement?.contains(document.activeElement);
    const before = this.element.dataset.offers;
    const fresh = redraw(this.element, [owed?.id, words, labels, table.can_show], () => {
      this.#stop.abort();
      this.#stop = new AbortController();
      return owed ? this.#ask(owed) : [h("p", "guide", words), h("div", "buttons", buttons)];
    });
    this.element.dataset.offers = owed?.id ?? labels.join();
    this.element.dataset.step = owed?.step ?? "";
    if (!fresh || before === this.element.dataset.offers) return;
    this.element.classList.remove("sending");
    this.element.classList.add("settling");
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.element.classList.remove("settling"), SETTLING);
    if (
      focusWasHere ||
      (owed && [document.body, document.getElementById("screen")].some((it) => it === document.activeElement))
    )
      focusOn(this.element);
  }

  /** @param {Decision} decision */
  #ask(decision) {
    if (decision.step === "choose") {
      const choose = button("Choose the game", this.#ways.choose, { kind: "brass" });
      return [h("p", "guide", "It is your deal."), h("div", "buttons", this.#lookBack(), choose)];
    }
    const felt = { faces: this.#felt.faces(), wilds: this.#state.scene?.wilds ?? [], stop: this.#stop.signal };
    return choices(decision, felt, (action) => this.answer(decision.id, action));
  }

  /**
   * An answer names its decision, so sending it again is always safe.
   * @param {string} decision
   * @param {string} action
   */
  async answer(decision, action) {
    const { classList } = this.element;
    if (classList.contains("sending")) return;
    classList.add("sending");
    this.#ways.answered();
    while (this.#state.decision?.id === decision) {
      try {
        return await this.#state.seat.call("POST", "/actions", { decision, action });
      } catch (error) {
        if (error instanceof Refusal && error.status === 0) {
          toast("No connection. Your answer will be sent as soon as there is one.");
          await sleep(700);
          continue;
        }
        classList.remove("sending");
        if (this.#state.decision?.id === decision) throw error;
      }
    }
  }

  #lookBack() {
    const { game, table, seat } = this.#state;
    if (!game) return [];
    const show = () => seat.call("POST", "/show", { game: game.number });
    const showing = table.can_show ? [button("Show my cards", show, { sure: "To everyone?" })] : [];
    return [button("Look it over", this.#ways.review), ...showing];
  }

  /** @returns {[string, HTMLElement[]]} */
  #waiting() {
    const { table, me, seat, game, scene, isPlaying, isShowing } = this.#state;
    if (!me) return [whyNoSeat(table) ? `${whyNoSeat(table)} You can watch.` : "You are watching.", this.#ways.join()];
    if (table.paused)
      return [
        "Play is paused.",
        this.#state.isHost
          ? [button("Resume", () => seat.call("PATCH", "", { paused: false }), { kind: "brass" })]
          : askForControls(this.#state),
      ];
    const between = table.phase !== "playing" && !isShowing;
    const sitIn = button("Deal me in", () => seat.call("PATCH", `/seats/${table.you}`, { sitting_out: false }), {
      kind: "brass",
    });
    if (me.away) return ["You were away, so you have been sat out.", [sitIn]];
    if (between || !isPlaying) {
      if (me.sitting_out) return ["You are sitting out.", [sitIn]];
      if (me.stack < table.least && (!isShowing || !isPlaying)) {
        return [
          "You need more chips to play on.",
          [...this.#lookBack(), button("Top up", () => seat.call("POST", "/top-ups"), { kind: "brass" })],
        ];
      }
    }
    if (between) return this.#betweenGames(me);
    if (!isPlaying) return ["You are not in this game. You will be dealt into a later one.", []];
    const names = (scene?.turn ?? []).filter((at) => at !== game?.you).map((at) => game?.names[at] ?? "");
    return [
      names.length > 3 ? `Waiting for ${names.length} players…` : names.length ? `Waiting for ${list(names)}…` : "",
      [],
    ];
  }

  /**
   * @param {Guest} me
   * @returns {[string, HTMLElement[]]}
   */
  #betweenGames(me) {
    const { table, seat } = this.#state;
    if (table.chooser !== null) return [`${table.players[table.chooser].name} is choosing the game…`, this.#lookBack()];
    if (table.stalled) {
      const short = table.players.filter(
        (it) => !(it.bot || it.left || it.away || it.sitting_out) && it.stack < table.least,
      );
      const words = short.length
        ? `Waiting for ${list(short.map((it) => it.name))} to top up…`
        : "Waiting for another player.";
      return [
        words,
        [
          ...this.#lookBack(),
          ...(this.#state.isHost ? [button("Players", this.#ways.menu)] : askForControls(this.#state)),
        ],
      ];
    }
    if (me.ready) return ["Waiting for the others…", this.#lookBack()];
    const next = button(table.games_left === 0 ? "Final standings" : "Next game", () => seat.call("POST", "/ready"), {
      kind: "brass",
    });
    return [table.called_off ? "The game was called off, and the chips returned." : "", [...this.#lookBack(), next]];
  }
}
