// A table's screen: puts the parts together, and keeps each up to date.

import { fill, fillToFit, h, redraw } from "../dom.js";
import { keepSeat, keptSeat } from "../memory.js";
import { button, iconButton, sheet, toast } from "../widgets.js";
import { stayAwake } from "./awake.js";
import { Banner } from "./banner.js";
import { callGame } from "./calling.js";
import { chime } from "./chime.js";
import { closing } from "./closing.js";
import { absence, seated, tableName } from "./company.js";
import { Dock } from "./dock.js";
import { Felt } from "./felt.js";
import { Joining } from "./joining.js";
import { lobby } from "./lobby.js";
import { openMenu } from "./menu.js";
import { progress, settled } from "./scene.js";
import { TableState } from "./state.js";
import { Talk } from "./talk.js";

const BUBBLE = 4500;
const HURRY = 15;

export class Room {
  #felt = new Felt();
  #title = h("div", "title");
  #tools = h("div", "tools");
  #main = h("main", "play");
  #bubble = h("p", { class: "bubble", "aria-hidden": true });
  #cue = h("span", "cue");
  #unread = h("span", "unread");
  /** @type {{draw: () => void} | null} */
  #panel = null;
  /** @type {HTMLDialogElement | null} A sheet that belongs to one decision. */
  #aside = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #bubbleTimer;
  #ticker = setInterval(() => this.#tick(), 250);
  /** @type {import("../dom.js").Child[][]} From the fullest to the shortest. */
  #titles = [];
  #stopped = new AbortController();
  #awake = new AbortController();
  #asked = "";
  #players;
  #games;
  #dock;
  #talk;
  #hand;

  /**
   * @param {import("../api.js").Seat} seat
   * @param {Table} table
   * @param {GameInfo[]} games
   * @param {() => void} reopen
   */
  constructor(seat, table, games, reopen) {
    this.#games = games;
    this.#players = table.players;
    this.state = new TableState(seat, table, {
      game: (game, log) => this.#begin(game, log),
      beats: (beats) => this.#show(beats),
      change: () => this.#draw(),
    });
    this.joining = new Joining(this.state, reopen);
    this.banner = new Banner(this.state, games);
    this.#talk = new Talk(seat);
    const menu = () => openMenu(this.state, games, () => this.#reviewEvening(), reopen);
    this.#dock = new Dock(this.state, this.#felt, {
      choose: () => this.#choose(),
      review: () => this.#review(),
      join: () => this.joining.ways(),
      menu,
      answered: () => this.banner.dismiss(),
    });
    this.#hand = h(
      "section",
      { class: "dock", "aria-label": "Your hand and choices" },
      this.#cue,
      this.#felt.nearest,
      this.#dock.element,
    );
    const talk = iconButton("talk", "Log and chat", () => {
      talk.setAttribute("aria-expanded", String(this.element.classList.toggle("talking")));
      this.#talk.scrollDown();
      fill(this.#unread);
    });
    talk.classList.add("talk-toggle");
    talk.setAttribute("aria-expanded", "false");
    talk.append(this.#unread);
    const bar = h("header", "bar", iconButton("menu", "Menu", menu), this.#title, this.#tools, talk);
    this.#main.append(this.#talk.voice);
    this.element = h("div", "room", bar, this.banner.element, this.#main, this.#talk.element, this.#bubble);
    addEventListener("resize", () => this.#fitWords(), { signal: this.#stopped.signal });
    stayAwake(this.#awake.signal);
  }

  stop() {
    this.#stopped.abort();
    this.#awake.abort();
    clearInterval(this.#ticker);
    this.state.forget();
  }

  /**
   * @param {News} news
   * @param {boolean} first
   */
  hear(news, first) {
    this.banner.trouble = null;
    this.#players = news.table?.players ?? this.#players;
    const last = this.#talk.remark(news.remarks ?? [], this.#players, !first).at(-1);
    if (last && !first && last[1] !== (this.state.table.you ?? -1)) this.#pop(last);
    return this.state.hear(news, first);
  }

  /** @param {Remark} remark */
  #pop([, seat, text]) {
    if (this.element.classList.contains("talking")) return;
    if (seat !== null) fill(this.#unread, String(Math.min(9, Number(this.#unread.textContent) + 1)));
    else if (this.state.table.phase === "lobby") return;
    else if (text.startsWith(`${this.state.me?.name} ran out`))
      return toast("You ran out of time, so the table played safe for you.");
    fill(this.#bubble, seat !== null && h("b", "", `${this.#players[seat].name}: `), text);
    clearTimeout(this.#bubbleTimer);
    this.#bubbleTimer = setTimeout(() => fill(this.#bubble), BUBBLE);
  }

  /**
   * @param {Game} game
   * @param {Line[]} log
   */
  #begin(game, log) {
    // After a lost connection the same cards stay in place, and so does any selection.
    if (this.#felt.element.dataset.game !== String(game.number)) this.#felt.open(game);
    this.#felt.element.dataset.game = String(game.number);
    this.#talk.begin(game, log);
    this.#drawFrame();
  }

  /** @param {Beat[]} beats */
  #show(beats) {
    const { scene, game, table } = this.state;
    const absences = game?.seats?.map((seat) => absence(table.players[seat]));
    const after = settled(this.state);
    if (game && scene) this.#felt.draw(after ?? scene, beats, absences);
    if (scene?.verdict && this.#felt.isCramped) this.banner.dismiss();
    this.#felt.showResult(after?.result);
    for (const beat of beats) if (beat.line) this.#talk.tell(beat.line);
    if (beats.length) this.#dock.draw();
  }

  #drawFrame() {
    const { table, game, decision } = this.state;
    const panel = table.phase === "lobby" || table.phase === "closed" ? table.phase : "";
    redraw(this.#main, panel, () => {
      const made = !panel
        ? null
        : panel === "lobby"
          ? lobby(this.state, this.#games, this.joining)
          : closing(this.state, () => this.#reviewEvening());
      this.#panel = made;
      return made ? [made.element, this.#talk.voice] : [this.#felt.element, this.#hand, this.#talk.voice];
    });
    this.element.dataset.phase = table.phase;
    this.element.classList.toggle("with-paper", Boolean(panel));
    const name = panel ? tableName(table) : (game?.name ?? "Dealer’s choice");
    const note = panel ? "" : progress(this.state);
    const hint = table.hints_allowed && Boolean(decision?.choices.length);
    redraw(this.#tools, [Boolean(game) && !panel, hint], () => [
      hint && button("Hint", () => this.#hint(), { kind: "bare" }),
      game && !panel && button("Rules", () => this.banner.rules(), { kind: "bare" }),
    ]);
    this.#titles = ["", "long"].map((kind) => [h("h1", kind, name), note && h("small", "", note)]);
    this.#titles.push([h("h1", "long", name)]);
    this.#fitWords();
  }

  #fitWords() {
    fillToFit(this.#title, this.#titles);
    this.banner.draw();
  }

  #draw() {
    const { table, decision, game } = this.state;
    const yours = Boolean(decision) && !table.paused;
    this.#hand.classList.toggle("your-turn", yours);
    this.element.classList.toggle("setting", yours && decision?.choices[0]?.shape === "set");
    this.#drawFrame();
    this.#panel?.draw();
    this.#show([]);
    this.#dock.draw();
    this.#felt.fit();
    document.title = `${yours ? "● Your turn – " : ""}${game?.name ?? "Prial"}`;
    if (decision?.id !== this.#asked) this.#aside?.close();
    if (decision && decision.id !== this.#asked) {
      this.#asked = decision.id;
      this.#talk.speak("Your turn.");
      if (document.querySelector("dialog[open]")) toast("It is your turn.");
      chime();
    }
    if (this.state.scene?.over && table.phase !== "playing") this.banner.dismiss();
    if (table.phase === "closed") this.#awake.abort();
    this.#remember();
    this.joining.settle();
    this.#tick();
  }

  /** For the front page, and to notice if the hash of the shuffles ever changes. */
  #remember() {
    const { table, seat } = this.state;
    if (!seat.token) return;
    const [kept, evening] = [keptSeat(seat.link), table.group?.evening ?? 1];
    const [names, group] = [seated(table).map((player) => player.name), table.group?.name];
    if (!kept?.hash || evening > (kept.evening ?? 1)) keepSeat(seat.link, { hash: table.hash, evening });
    if (kept?.title !== names.join(", ") || (group && !kept.group))
      keepSeat(seat.link, { title: names.join(", "), group: kept?.group ?? group });
  }

  #tick() {
    const { timer, game, decision, table, isShowing } = this.state;
    const left = timer && !isShowing ? Math.max(0, (timer.ends - performance.now()) / 1000) : null;
    for (const [at, place] of this.#felt.places.entries())
      place.time(timer?.seats.includes(game?.seats?.[at] ?? -1) ? left : null, timer?.of ?? 1);
    let cue = "";
    if (decision && !table.paused)
      cue = left !== null && left < HURRY ? `Your turn: ${Math.ceil(left)} s` : "Your turn";
    else if (left && !timer?.of) cue = `Next in ${Math.ceil(left)} s`;
    const ticked = redraw(this.#cue, cue, () => [cue]);
    // A sheet hides the dock, and a newcomer may be deep in the rules.
    if (ticked && decision && left !== null && left < HURRY && document.querySelector("dialog[open]")) toast(cue);
  }

  async #choose() {
    this.#aside = await callGame(this.state);
  }

  async #reviewEvening() {
    await (await import("../study/evening.js")).reviewOver(this.state.seat);
  }

  async #review() {
    const { seat, table } = this.state;
    const game = table.games - (table.phase === "playing" ? 1 : 0);
    const { lookOver } = await import("../study/viewer.js");
    await lookOver(`Game ${game}`, (move) => seat.ask(`/games/${game}${move === undefined ? "" : `?move=${move}`}`));
  }

  async #hint() {
    const { seat, decision } = this.state;
    /** @type {[Advice, typeof import("../study/advice.js")]} */
    const [advice, { drawAdvice }] = await Promise.all([seat.ask("/hint"), import("../study/advice.js")]);
    if (!decision || decision.id !== this.state.decision?.id) return;
    const play = (/** @type {string} */ action) => {
      this.#aside?.close();
      return this.#dock.answer(decision.id, action);
    };
    this.#aside = sheet("Hint", drawAdvice(advice, play)).dialog;
  }
}
