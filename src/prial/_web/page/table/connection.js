// The socket that brings a table's news. It reconnects by itself, for as long as it takes.

const QUIET = 15_000; // before asking for a sign of life
const ANSWER = 5_000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #failures = 0;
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
    this.#hear.lost(why);
    const wait = Math.min(4000, 250 * 2 ** this.#failures++);
    this.#after(() => this.#open(), wait * (0.5 + Math.random()));
  }

  #open() {
    const address = new URL("page/socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    let first = true;
    this.#socket = socket;
    this.#after(() => this.#retry(), 2 * ANSWER);
    socket.onopen = () => socket.send(JSON.stringify({ table: this.#seat.link, token: this.#seat.token }));
    socket.onclose = () => socket === this.#socket && this.#retry();
    socket.onmessage = ({ data }) => {
      if (socket !== this.#socket) return;
      const news = JSON.parse(data);
      if (news.status === 401 || news.status === 404) {
        this.stop();
        this.#hear.refused(news.error, news.status);
      } else if (news.error) {
        this.#retry(news.error);
      } else {
        this.#failures = 0;
        this.#after(() => this.#ping(), QUIET);
        this.#hear.news(news, first);
        first = false;
      }
    };
  }
}
