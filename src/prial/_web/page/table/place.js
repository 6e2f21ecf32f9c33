// One player's place at the table: their cards, their nameplate and what they last did.

import { drawName } from "../cards.js";
import { art, fillToFit, h, position, redraw, unseen } from "../dom.js";
import { brief, capital, count, plainName } from "../words.js";
import { shortNames } from "./names.js";
import { Row } from "./row.js";

const OUT_OF_IT = ["folded", "out", "bust", "eliminated"];
const LARGEST_CARD = 72;
/** What a hand leaves free of its width: for the dealer's button, or else to stand apart from its neighbours. */
const [DEALER_BUTTON, MARGIN] = [17, 9];
/** With less height than this, a card that faces outwards is drawn beside its head and not above. */
const FOREHEAD = 56;

export class Place {
  row = new Row();
  #name = h("bdi", "name");
  #figures = h("span", "figures");
  plate = h("span", "plate", this.#name, this.#figures);
  #hand = h("span", "hand");
  #dealer = h("span", { class: "dealer", role: "img", "aria-label": "dealer" }, "D");
  #note = h("span", "note");
  #clock = h("span", "clock");
  /** @type {import("../dom.js").Child[][]} What the note may say, from the fullest to the shortest. */
  #notes = [];
  #names;
  #game;
  #seat;

  /**
   * @param {Game} game
   * @param {number} seat
   */
  constructor(game, seat) {
    this.#game = game;
    this.#seat = seat;
    this.#names = shortNames(game.names, seat);
    this.isOwn = seat === game.you;
    this.plate.classList.toggle("with-score", Boolean(game.score));
    this.#hand.append(this.#dealer, h("span", "held-cards", art("head", "head"), this.row.element));
    this.element = h(
      "div",
      { class: "place", role: "group", "aria-label": this.isOwn ? "Your hand" : game.names[seat] },
      this.#hand,
      h("span", "tag", this.plate, this.#clock),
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
      deals: scene.dealer === seat,
      best: player.best,
      outward: player.outward && player.cards.length > 0,
      "out-of-it": OUT_OF_IT.includes(player.status),
      in: player.status === "in" && !player.paid,
    };
    for (const [name, on] of Object.entries(states)) this.element.classList.toggle(name, on);
    redraw(this.#figures, [player.stack, player.score, turn], () => [
      this.#score(player.score),
      h(
        "span",
        player.stack < 0 ? "stack debt" : "stack",
        brief(player.stack, this.#game.score ? 1e4 : 1e5),
        unseen(" chips"),
      ),
      turn && unseen(", to act"),
    ]);
    this.#notes = this.#words(player, absence, scene.over, turn);
    return this.#lay(player, scene.wilds);
  }

  /** Makes its cards and words fit the room that it has. */
  fit() {
    const { classList } = this.element;
    const { clientWidth: width, clientHeight: height } = this.#hand;
    const onForehead = classList.contains("outward") && height >= FOREHEAD;
    classList.toggle("on-forehead", onForehead);
    position(this.#hand, { "--room": height });
    this.row.fit({
      width: width - (classList.contains("deals") ? DEALER_BUTTON : MARGIN),
      height: onForehead ? 0.6 * height : height,
      largest: Math.min(LARGEST_CARD, width / 2.3),
      tucked: !this.isOwn,
    });
    fillToFit(this.#name, this.#names);
    fillToFit(this.#note, this.#notes);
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
    const status = ["playing", "in", "beaten"].includes(player.status) ? "" : player.standing;
    const said = player.paid ? `Pays ${brief(player.paid)}` : status || (turn || over ? "" : player.said);
    const obvious = player.cards.length === 1 || (player.status === "folded" && !this.isOwn);
    const name = obvious ? "" : player.hand;
    const active = player.status === "playing" && !over;
    const state = [active && player.blind && "blind", active && !player.stack && "all in"];
    const bust = player.bust && "bust";
    const second = name && player.second;
    const both = (/** @type {(name: string) => string} */ shorten) =>
      [name, second].filter(Boolean).map(shorten).join("; ");
    const wordings = [
      ...(this.isOwn ? [[both(String), !name && bust, ...state, absence]] : []),
      [both((it) => it.replace(/ \(.*?\)/, "")), !name && bust, ...state, absence],
      [plainName(name), bust, ...state],
      [bust, ...state],
    ];
    return wordings.map((parts) => {
      const rest = parts.filter(Boolean).join(", ");
      return [
        player.won > 0 && h("span", "won", `+${brief(player.won)}`),
        player.won > 0 && " ",
        said && h("b", "", said),
        said && rest && " · ",
        ...drawName(this.isOwn && !said ? capital(rest) : rest),
      ];
    });
  }

  /**
   * @param {Player} player
   * @param {string[]} wilds
   */
  #lay(player, wilds) {
    const grouped = this.isOwn && player.groups.length > 0;
    const change = grouped
      ? this.row.set(
          player.groups.flatMap((group) => group.cards),
          player.groups[0].cards.length,
        )
      : this.row.set(player.shown.length && !this.isOwn ? player.shown : player.cards);
    const partly = this.isOwn && player.up.length < player.cards.length;
    this.row.mark({
      wild: wilds,
      up: partly && !grouped && !player.cards.includes(null) ? player.up : [],
      raised: this.isOwn ? player.shown : [],
    });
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
