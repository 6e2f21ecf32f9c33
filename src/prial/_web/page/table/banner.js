// The strip under the title. It says the one thing that matters most.

import { h, redraw } from "../dom.js";
import { recall, save } from "../memory.js";
import { showRules } from "../rulebook.js";
import { button, iconButton } from "../widgets.js";
import { houseRules } from "../words.js";

const MOST_KNOWN = 200;

/** @typedef {import("./state.js").TableState} TableState */

export class Banner {
  element = h("div", { class: "banner", role: "status" });
  /** @type {string | null} Why the server cannot be heard. */
  trouble = null;
  #state;
  #games;

  /**
   * @param {TableState} state
   * @param {GameInfo[]} games
   */
  constructor(state, games) {
    this.#state = state;
    this.#games = games;
  }

  #house() {
    const { game } = this.#state;
    return game ? houseRules(game.options, this.#games.find((each) => each.id === game.id)?.usual ?? {}) : "";
  }

  /** The game in play is no longer new to this browser. */
  learnt() {
    const id = this.#state.game?.id;
    if (id) save("known", [...new Set([...recall("known"), id, `${id} ${this.#house()}`])].slice(-MOST_KNOWN));
    this.draw();
  }

  async rules() {
    const { game } = this.#state;
    if (game) await showRules(game.id, game.options);
    this.learnt();
  }

  #offer() {
    const { game, table } = this.#state;
    if (!game || table.phase === "closed") return "";
    const [known, house] = [recall("known"), this.#house()];
    if (!known.includes(game.id)) return `New to ${game.name}?`;
    return house && !known.includes(`${game.id} ${house}`) ? `House rules: ${house}` : "";
  }

  draw() {
    const trouble = this.trouble === null ? "" : `${this.trouble || "Connection lost."} Trying again…`;
    const offer = this.#offer();
    this.element.classList.toggle("trouble", Boolean(trouble));
    redraw(this.element, trouble || offer, () => {
      if (trouble || !offer) return [trouble && h("span", "", trouble)];
      return [
        h("span", "", offer),
        button("How to play", () => this.rules()),
        iconButton("close", "Dismiss", () => this.learnt()),
      ];
    });
  }
}
