// The log and the chat, side by side with the table on a desktop and over it on a phone.

import { drawLine, spokenLine } from "../cards.js";
import { h } from "../dom.js";
import { form } from "../widgets.js";

const LONGEST_LOG = 400;

/**
 * @param {HTMLElement} list
 * @param {HTMLElement} entry
 */
function append(list, entry) {
  const following = list.scrollHeight - list.scrollTop - list.clientHeight < 60;
  list.append(entry);
  while (list.childElementCount > LONGEST_LOG) list.firstElementChild?.remove();
  if (following) list.scrollTop = list.scrollHeight;
}

export class Talk {
  #log = h("ol", { class: "log", tabindex: 0, "aria-label": "Log" });
  #chat = h("ol", { class: "chat", tabindex: 0, "aria-label": "Chat" });
  #box = h("input", {
    maxlength: 300,
    required: true,
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": "Message",
  });
  /** What a screen reader is told. It is apart from the log, which may be hidden. */
  voice = h("div", { class: "unseen", role: "log", "aria-label": "What is happening" });
  #heard = 0;
  #game = 0;

  /** @param {import("../api.js").Seat} seat */
  constructor(seat) {
    const send = async () => {
      const text = this.#box.value;
      this.#box.value = "";
      await seat.call("POST", "/chat", { text }).catch((error) => {
        this.#box.value = `${text} ${this.#box.value}`.trimEnd();
        throw error;
      });
    };
    const entry = seat.token && form("say", send, this.#box, h("button", "", "Send"));
    this.element = h(
      "aside",
      { class: "talk", "aria-label": "Log and chat" },
      h("h2", "", "Log"),
      this.#log,
      h("h2", "", "Chat"),
      this.#chat,
      entry,
    );
  }

  /** @param {string} words */
  speak(words) {
    this.voice.append(h("p", "", words));
    while (this.voice.childElementCount > 30) this.voice.firstElementChild?.remove();
  }

  /**
   * @param {Game} game
   * @param {Line[]} lines
   */
  begin(game, lines) {
    if (game.number === this.#game) this.#log.replaceChildren();
    this.#game = game.number ?? 0;
    append(this.#log, h("li", "heading", `Game ${game.number}: ${game.name}`));
    this.#log.append(...lines.map((line) => h("li", "", drawLine(line))));
    this.speak(`Game ${game.number}: ${game.name}.`);
    this.scrollDown();
  }

  /** @param {Line} line */
  tell(line) {
    append(this.#log, h("li", "", drawLine(line)));
    this.speak(spokenLine(line));
  }

  /**
   * Returns the remarks that are new.
   * @param {Remark[]} remarks
   * @param {Guest[]} players
   * @param {boolean} aloud
   */
  remark(remarks, players, aloud) {
    const news = remarks.filter(([number]) => number > this.#heard);
    for (const [number, seat, text] of news) {
      this.#heard = number;
      const name = seat === null ? "" : (players[seat]?.name ?? "");
      append(
        this.#chat,
        h("li", name ? "" : "notice", name && h("bdi", "", name), name && ": ", h("span", { dir: "auto" }, text)),
      );
      if (aloud) this.speak(name ? `${name} says: ${text}` : text);
    }
    return news;
  }

  scrollDown() {
    for (const list of [this.#log, this.#chat]) list.scrollTop = list.scrollHeight;
  }
}
