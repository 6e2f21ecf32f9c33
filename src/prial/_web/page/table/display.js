// The table screen, at #/screen/LINK: a spectator's felt for a television. It never holds a seat.

import { Seat } from "../api.js";
import { fill, h, redraw } from "../dom.js";
import { lookForTonight } from "../group/actions.js";
import { checkLink } from "../memory.js";
import { troublePage } from "../widgets.js";
import { signed } from "../words.js";
import { stayAwake } from "./awake.js";
import { verdict } from "./closing.js";
import { absence, invitationCode, seated, tableName, whyNoSeat } from "./company.js";
import { Connection } from "./connection.js";
import { Felt } from "./felt.js";
import { progress, settled } from "./scene.js";
import { TableState } from "./state.js";

/** It is laid out for a screen of this size, and magnified to fill a larger one. */
const [WIDTH, HEIGHT] = [960, 600];

class Display {
  #felt = new Felt();
  #title = h("header", "title");
  #main = h("main");
  #company = h("div");
  #code = h("div");
  #latest = h("p", "latest");
  element = h("div", "display", this.#title, this.#main, h("aside", "", this.#code, this.#company, this.#latest));

  /**
   * @param {Seat} seat
   * @param {Table} table
   */
  constructor(seat, table) {
    this.state = new TableState(seat, table, {
      game: (game) => this.#felt.open(game),
      beats: (beats) => this.#show(beats),
      change: () => this.#draw(),
    });
  }

  /** @param {string} words */
  say(words) {
    fill(this.#latest, words);
  }

  /** @param {Beat[]} beats */
  #show(beats) {
    const { game, table } = this.state;
    const scene = settled(this.state) ?? this.state.scene;
    const absences = game?.seats?.map((seat) => absence(table.players[seat]));
    if (scene) this.#felt.draw(scene, beats, absences);
    this.#felt.showResult(settled(this.state)?.result);
  }

  #middle() {
    const { table, seat } = this.state;
    if (table.phase === "lobby")
      return h("div", "waiting", invitationCode(seat), h("h2", "", "Scan this with your phone to take a seat"));
    if (table.phase !== "closed") return this.#felt.element;
    const paper = h("div", "paper");
    seat.call("GET", "/ledger").then(
      (ledger) => fill(paper, verdict(ledger)),
      (error) => fill(paper, error.message),
    );
    return h("div", "waiting", paper);
  }

  #draw() {
    const { table, game, seat } = this.state;
    const isOn = table.phase !== "lobby" && table.phase !== "closed";
    const chooser = table.chooser !== null && `${table.players[table.chooser].name} is choosing the game…`;
    const [name, note] = isOn ? [game?.name, table.paused ? "Paused" : chooser || progress(this.state)] : [];
    redraw(this.#title, [name, note, tableName(table)], () => [
      h("h1", "", name ?? tableName(table)),
      note && h("small", "", note),
      isOn && h("p", "", game?.wild_cards),
    ]);
    redraw(this.#main, [isOn || table.phase, table.phase === "lobby" && table.group], () => [this.#middle()]);
    redraw(this.#code, [isOn, table.group], () =>
      isOn ? [invitationCode(seat), h("p", "", whyNoSeat(table) ? "Scan to watch" : "Scan to join")] : [],
    );
    const entry = (/** @type {Guest} */ { name, net }) =>
      h("li", "", h("bdi", "", name), table.games > 0 && h("b", "", signed(net)));
    redraw(this.#company, [table.players, table.games], () => [h("ul", "", seated(table).map(entry))]);
    this.#show([]);
  }
}

/**
 * @param {string[]} path
 * @returns {Shown}
 */
export function show([link = ""]) {
  checkLink(link);
  const [element, stopped, seat] = [h("div", "magnified"), new AbortController(), new Seat(link, null)];
  /** @type {Display | undefined} */
  let display;
  const magnify = () => {
    const times = Math.max(1, Math.min(innerWidth / WIDTH, innerHeight / HEIGHT));
    element.style.setProperty("--times", String(times));
  };
  const connection = new Connection(seat, {
    news(news, first) {
      if (!display && news.table) {
        display = new Display(seat, news.table);
        fill(element, display.element);
        // A screen that is left on the wall goes on to a group's next evening by itself.
        lookForTonight(display.state, element, (tonight) => location.replace(`#/screen/${tonight}`));
      }
      const [, by, text] = news.remarks?.at(-1) ?? [];
      const players = (news.table ?? display?.state.table)?.players ?? [];
      if (text) display?.say(typeof by === "number" ? `${players[by].name}: ${text}` : text);
      display?.state.hear(news, first);
    },
    lost: (why) => display?.say(`${why || "Connection lost."} Trying again…`),
    refused: (why) => fill(element, troublePage(why)),
  });
  addEventListener("resize", magnify, stopped);
  magnify();
  stayAwake(stopped.signal);
  const leave = () => {
    stopped.abort();
    connection.stop();
    display?.state.forget();
  };
  return { element, leave };
}
