// What this page knows of its table. News is played out beat by beat, in the order it came.

import { sleep } from "../dom.js";
import { applyBeat, moments } from "./scene.js";

/** The last beat's pause need not keep a player from their buttons for longer than this. */
const BEFORE_ASKING = 350;
/** With no play for this long, whoever is waited for may have walked off. */
const QUIET = 30_000;

export class TableState {
  /** @type {Game | null} */
  game = null;
  /** @type {Scene | null} */
  scene = null;
  /** @type {Decision | null} */
  decision = null;
  /** @type {(Timer & {ends: number}) | null} */
  timer = null;
  /** Whether beats are still being played out. */
  isShowing = false;
  isQuiet = false;
  /** That of `table`. */
  version = 0;
  /** @type {Set<() => unknown>} */
  #watchers = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #quietTimer;
  /** @type {(News & {came: number})[]} */
  #queue = [];
  #running = false;
  #restUntil = 0;
  #connection = 0;
  #on;

  /**
   * @param {import("../api.js").Seat} seat
   * @param {Table} table
   * @param {{game: (game: Game, log: Line[]) => void, beats: (beats: Beat[]) => void, change: () => void}} on
   */
  constructor(seat, table, on) {
    this.seat = seat;
    this.table = table;
    this.#on = on;
  }

  get me() {
    return this.table.you === null ? null : this.table.players[this.table.you];
  }

  get isHost() {
    return this.table.you === this.table.host;
  }

  get isPlaying() {
    return typeof this.game?.you === "number";
  }

  /**
   * @param {News} news
   * @param {boolean} first A new connection starts from the present.
   */
  hear(news, first) {
    if (first) this.forget();
    if (first || news.beats || news.decision !== undefined) this.#watchForQuiet();
    // A decision that has passed goes at once, without waiting for the cards to move.
    if (news.decision !== undefined && news.decision?.id !== this.decision?.id) {
      this.decision = null;
      for (const earlier of this.#queue) earlier.decision = null;
    }
    this.#queue.push({ ...news, came: performance.now() });
    return this.#run();
  }

  /**
   * For a sheet that must keep up with the table. Returns the way to stop.
   * @param {() => unknown} draw
   */
  watch(draw) {
    this.#watchers.add(draw);
    return () => this.#watchers.delete(draw);
  }

  #watchForQuiet() {
    clearTimeout(this.#quietTimer);
    this.isQuiet = false;
    this.#quietTimer = setTimeout(() => {
      this.isQuiet = true;
      this.#on.change();
    }, QUIET);
  }

  forget() {
    clearTimeout(this.#quietTimer);
    this.#queue = [];
    this.#connection++;
  }

  async #run() {
    if (this.#running) return;
    this.#running = true;
    try {
      for (let news = this.#queue[0]; news; news = this.#queue[0]) {
        await this.#play(news);
        if (news === this.#queue[0]) this.#queue.shift();
      }
    } finally {
      this.#running = false;
    }
  }

  /** @param {number} milliseconds */
  async #wait(milliseconds) {
    const behind = this.#queue.filter((news) => news.beats?.some((beat) => beat.pause)).length - 1;
    const wait = milliseconds / (1 + Math.max(0, behind)) ** 1.5;
    if (wait > 8 && !document.hidden) await sleep(wait);
  }

  /** @param {News & {came: number}} news */
  async #play(news) {
    const connection = this.#connection;
    const all = moments(news.beats ?? []);
    const lively = all.some((moment) => moment.some((beat) => beat.pause));
    if (lively) {
      this.isShowing = true;
      this.#on.change();
      await this.#wait(Math.min(BEFORE_ASKING, this.#restUntil - performance.now()));
    }
    if (news.game && news.scene) {
      this.table = news.table ?? this.table;
      this.game = news.game;
      this.scene = Object.assign({ piles: {}, wilds: [], turn: [] }, news.scene);
      this.#on.game(news.game, news.log ?? []);
    }
    for (const [at, moment] of all.entries()) {
      if (connection !== this.#connection || !this.scene) break;
      for (const beat of moment) applyBeat(this.scene, beat);
      this.#on.beats(moment);
      const pause = moment[moment.length - 1].pause * this.table.pace;
      this.#restUntil = performance.now() + pause;
      await this.#wait(at === all.length - 1 ? Math.min(pause, BEFORE_ASKING) : pause);
    }
    this.isShowing = false;
    if (connection !== this.#connection) return;
    this.table = news.table ?? this.table;
    this.version = news.version;
    if (news.decision !== undefined) this.decision = news.decision;
    this.timer = news.timer && { ...news.timer, ends: news.came + 1000 * news.timer.left };
    this.#on.change();
    for (const draw of this.#watchers) draw();
  }
}
