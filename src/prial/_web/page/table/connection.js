// What brings a table's news: a socket or, where sockets are blocked, one request after another.
// It reconnects by itself, for as long as it takes.

import { call } from "../api.js";

const QUIET = 15_000; // before asking for a sign of life
const ANSWER = 5_000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /** @type {AbortController | null} */
  #request = null;
  #failures = 0;
  #socketHasWorked = false;
  #stopped = new AbortController();
  #seat;
  #hear;

  /**
   * @param {import("../api.js").Seat} seat
   * @param {{news: (news: News, first: boolean) => void, lost: (why: string) => void, refused: (why: string, status: number) => void}} hear
   */
  constructor(seat, hear) {
    this.#seat = seat;
    this.#hear = hear;
    // A phone that wakes has often lost its socket without being told.
    const wake = () => document.hidden || (this.#socket ? this.#ping() : this.#open());
    document.addEventListener("visibilitychange", wake, this.#stopped);
    addEventListener("offline", () => this.#retry(), this.#stopped);
    addEventListener("online", wake, this.#stopped);
    this.#open();
  }

  stop() {
    this.#stopped.abort();
    this.#drop();
  }

  #drop() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = null;
    socket?.close();
    this.#request?.abort();
    this.#request = null;
  }

  /**
   * @param {() => void} then
   * @param {number} wait
   */
  #after(then, wait) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, wait);
  }

  #ping() {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send("ping");
    this.#after(() => this.#retry(), ANSWER);
  }

  #retry(why = "") {
    this.#drop();
    if (why || this.#failures || this.#socketHasWorked) this.#hear.lost(why);
    const wait = Math.min(4000, 250 * 2 ** this.#failures++);
    this.#after(() => this.#open(), wait * (0.5 + Math.random()));
  }

  /** The two ways take turns, but a socket that has worked is given longer. */
  #open() {
    this.#drop();
    if (this.#failures % 2 && (!this.#socketHasWorked || this.#failures > 4)) this.#poll();
    else this.#listen();
  }

  /**
   * @param {string} why
   * @param {number} status
   */
  #fail(why, status) {
    if (status !== 401 && status !== 404) return this.#retry(status ? why : "");
    this.stop();
    this.#hear.refused(why, status);
  }

  #listen() {
    const address = new URL("page/socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    let first = true;
    this.#socket = socket;
    this.#after(() => this.#retry(), ANSWER * (this.#failures ? 2 : 1));
    socket.onopen = () => socket.send(JSON.stringify({ table: this.#seat.link, token: this.#seat.token }));
    socket.onclose = () => socket === this.#socket && this.#retry();
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      const news = JSON.parse(data);
      if (news.error) return this.#fail(news.error, news.status ?? 503);
      [this.#failures, this.#socketHasWorked] = [0, true];
      this.#after(() => this.#ping(), QUIET);
      this.#hear.news(news, first);
      first = false;
    };
  }

  async #poll() {
    const { link, token } = this.#seat;
    for (let cursor = null; ; ) {
      const request = new AbortController();
      this.#request = request;
      /** @type {(News & {cursor: string, first: boolean}) | import("../api.js").Refusal} */
      const news = await call("POST", `page/tables/${link}/news`, { cursor }, token, request).catch((error) => error);
      if (request !== this.#request) return;
      if (news instanceof Error) return this.#fail(news.message, news.status);
      // One failure is the socket's, so that waking comes back to this way.
      [cursor, this.#failures] = [news.cursor, 1];
      this.#hear.news(news, news.first);
      if (request !== this.#request) return;
    }
  }
}
