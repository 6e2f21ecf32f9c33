// One player's place at the table: their cards, their nameplate and what they last did.

import { art, h, redraw, unseen } from "../dom.js";
import { brief, capital, count, spaced } from "../words.js";
import { Row } from "./row.js";

const OUT_OF_IT = ["folded", "out", "bust", "eliminated"];

export class Place {
  row = new Row();
  plate = h("span", "plate");
  #note = h("span", "note");
  #won = h("span", "won");
  #clock = h("span", "clock");
  #game;
  #seat;

  /**
   * @param {Game} game
   * @param {number} seat
   * @param {boolean} nearest Whether this is the place in the dock.
   */
  constructor(game, seat, nearest) {
    this.#game = game;
    this.#seat = seat;
    this.nearest = nearest;
    const name = seat === game.you ? "Your hand" : game.names[seat];
    const hand = h("span", "hand", art("head", "head"), this.row.element);
    this.element = h(
      "div",
      { class: "place", role: "group", "aria-label": name },
      hand,
      h("span", "tag", this.plate, this.#clock),
      this.#won,
      this.#note,
    );
  }

  /**
   * @param {Scene} scene
   * @param {string} absence Such as "away", or nothing.
   */
  draw(scene, absence) {
    const seat = this.#seat;
    const player = scene.players[seat];
    const turn = scene.turn.includes(seat);
    const states = {
      turn,
      best: player.best,
      outward: player.outward,
      "out-of-it": OUT_OF_IT.includes(player.status),
      in: player.status === "in",
    };
    for (const [name, on] of Object.entries(states)) this.element.classList.toggle(name, on);
    const dealer = scene.dealer === seat;
    redraw(this.plate, [player.stack, player.score, dealer, turn], () => [
      dealer && h("span", { class: "dealer", role: "img", "aria-label": "dealer" }, "D"),
      h("bdi", "name", this.#game.names[seat]),
      this.#score(player.score),
      h("span", player.stack < 0 ? "stack debt" : "stack", brief(player.stack), unseen(" chips")),
      turn && unseen(", to act"),
    ]);
    redraw(this.#won, player.won, () => [player.won > 0 && `+${brief(player.won)}`]);
    const [said, hand] = this.#words(player, absence, scene.over, turn);
    redraw(this.#note, [said, hand], () => [said && h("b", "", said), said && hand && " · ", hand]);
    return this.#lay(player, scene.wilds);
  }

  /** @param {number} score */
  #score(score) {
    const kind = this.#game.score;
    const words = count(score, kind === "lives" ? "life" : "point", kind ?? "");
    return (
      kind &&
      h(
        "span",
        { class: "score", role: "img", "aria-label": words },
        art(kind === "lives" ? "suit-h" : "star", "sign"),
        String(score),
      )
    );
  }

  /**
   * @param {Player} player
   * @param {string} absence
   * @param {boolean} over
   * @param {boolean} turn
   */
  #words(player, absence, over, turn) {
    const status = ["playing", "in", "beaten"].includes(player.status) ? "" : spaced(player.status);
    const said = player.said.startsWith("Pays") ? player.said : status || (turn || over ? "" : player.said);
    const obvious = player.cards.length === 1 || (player.status === "folded" && !this.nearest);
    const name = obvious || player.hand === player.status ? "" : player.hand;
    const short = name.replace(/ \(.*\)/, "");
    const hand = this.nearest ? capital(said || name.length > 26 ? short : name) : short;
    const active = player.status === "playing" && !over;
    const state = [hand, active && player.blind && "blind", active && !player.stack && "all in", absence];
    return [said, state.filter(Boolean).join(", ")];
  }

  /**
   * @param {Player} player
   * @param {string[]} wilds
   */
  #lay(player, wilds) {
    const grouped = this.nearest && player.groups.length > 0;
    const cards = grouped
      ? player.groups.flatMap((group) => group.cards)
      : player.shown.length
        ? player.shown
        : player.cards;
    const change = this.row.set(cards);
    const partly = player.up.length < player.cards.length && this.#seat === this.#game.you;
    this.row.mark({
      wild: wilds,
      up: partly && !grouped && !player.cards.includes(null) ? player.up : [],
      first: grouped ? player.groups.slice(1).map((group) => group.cards[0]) : [],
      raised: grouped ? player.shown : [],
    });
    this.element.dataset.cards = String(cards.length);
    this.element.style.setProperty("--faces", String(cards.filter(Boolean).length + Number(cards.includes(null))));
    return change;
  }

  /**
   * @param {number | null} left Seconds, or null for no clock.
   * @param {number} of
   */
  time(left, of) {
    const share = left === null ? 0 : Math.max(0, Math.min(1, left / of));
    this.#clock.style.setProperty("--share", String(share));
    this.#clock.classList.toggle("short", left !== null && left < 10);
  }
}
