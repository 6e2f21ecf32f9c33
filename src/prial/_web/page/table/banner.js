// The strip under the title. It announces each game, unless something more urgent must be said.

import { gameFor, referenceTo } from "../api.js";
import { fillToFit, h, redraw } from "../dom.js";
import { recall, save } from "../memory.js";
import { showRules } from "../rulebook.js";
import { button, closeSheets, iconButton } from "../widgets.js";
import { count, houseRules } from "../words.js";
import { chime } from "./chime.js";
import { answerClaim } from "./joining.js";

const ENDING = "ending";

/** @typedef {import("./state.js").TableState} TableState */

export class Banner {
  element = h("div", { class: "banner", role: "status" });
  /** @type {string | null} Why the server cannot be heard. */
  trouble = null;
  #words = h("p");
  /** @type {Set<string>} */
  #putAside = new Set();
  /** @type {number | null} */
  #endCalledIn = null;
  #state;
  /** @type {Map<string, GameInfo | null>} By id. One of the table's own is null until it has been fetched. */
  #games;

  /**
   * @param {TableState} state
   * @param {GameInfo[]} games
   */
  constructor(state, games) {
    this.#state = state;
    this.#games = new Map(games.map((game) => [game.id, game]));
  }

  /** A game that a dealer chose is always news. One that the host has fixed is news until it changes. */
  #subject() {
    const { game, seat } = this.#state;
    return game ? JSON.stringify([seat.link, game.chosen_by && game.number, game.id, game.options]) : "";
  }

  dismiss() {
    if (this.#state.game && recall("announced") !== this.#subject()) save("announced", this.#subject());
    this.draw();
  }

  async rules() {
    const { game } = this.#state;
    if (game) await showRules(referenceTo(game), game.options, game.chosen_by);
    this.dismiss();
  }

  /** @param {Game} game */
  async #fetch(game) {
    this.#games.set(game.id, null);
    this.#games.set(game.id, await gameFor(referenceTo(game)).catch(() => null));
    this.draw();
  }

  /**
   * From the fullest to the shortest.
   * @param {Game} game
   */
  #announcements(game) {
    const info = this.#games.get(game.id);
    const { summary, wild_cards: wild } = game;
    // Wild cards have a sentence of their own, so they are listed only if they have been taken away.
    const { wild: _, ...others } = game.options;
    const house = info ? houseRules(info, wild ? others : game.options) : [];
    const chooser = game.chosen_by === this.#state.me?.name ? "You" : game.chosen_by;
    const what = chooser ? `${chooser} chose ${game.name}.` : `${game.name}.`;
    const listed = house.length > 0 && `House rules – ${house.join("; ")}.`;
    const counted = house.length > 0 && `${count(house.length, "house rule")}.`;
    const unsaid = summary.includes("wild") && game.options.wild === info?.usual.wild ? "" : wild;
    return [[summary, unsaid, listed], [wild, listed], [wild, counted], [counted]].map((parts) => [
      h("b", "", what),
      ` ${parts.filter(Boolean).join(" ")} `,
      button("How to play", () => this.rules()),
    ]);
  }

  /** @param {NonNullable<Table["takeover"]>} takeover */
  #askingForControls({ by, left }) {
    const { table, isHost, seat } = this.#state;
    const [asker, within] = [table.players[by].name, `within ${count(Math.ceil(left), "second")}`];
    if (!isHost) {
      const who = by === table.you ? "You take" : `${asker} takes`;
      return [h("p", "", `${who} the controls, unless ${table.players[table.host].name} answers ${within}.`)];
    }
    closeSheets();
    chime();
    const answer = button("I’m here", () => seat.call("DELETE", "/takeover"));
    return [h("p", "", h("b", "", `${asker} asks for the controls. `), `To keep them, answer ${within}.`), answer];
  }

  /** The first claim that this player could answer, and has not put aside. */
  #claim() {
    const { table, isHost } = this.#state;
    const isMine = (/** @type {Table["claims"][number]} */ { seat }) => isHost || seat === table.you;
    return table.claims.find((claim) => isMine(claim) && !this.#putAside.has(claim.claim));
  }

  /**
   * @param {string} subject
   * @param {import("../dom.js").Child[]} words
   * @param {HTMLElement[]} ways
   */
  #notice(subject, words, ...ways) {
    const putAside = () => {
      this.#putAside.add(subject);
      this.draw();
    };
    return [h("p", "", words), ...ways, iconButton("close", "Dismiss", putAside)];
  }

  /** @param {Table["claims"][number]} claim */
  #askingForSeat(claim) {
    const { players, you } = this.#state.table;
    const whose = claim.seat === you ? "your" : `${players[claim.seat].name}’s`;
    const answer = button("Answer", () => answerClaim(this.#state, claim));
    return this.#notice(claim.claim, [h("b", "", `Another browser asks for ${whose} seat.`)], answer);
  }

  /** It is said until the game after the one in which it was called, unless it is dismissed. */
  #ending() {
    const { games, games_left: left, phase } = this.#state.table;
    if (left === null) this.#putAside.delete(ENDING);
    this.#endCalledIn = left === null ? null : (this.#endCalledIn ?? games);
    if (phase === "closed" || this.#putAside.has(ENDING) || games !== this.#endCalledIn) return "";
    if (left) return `Last round: ${count(left, "more game")}, so that everyone has had their deal.`;
    return phase === "playing" ? "This is the last game." : "";
  }

  draw() {
    const { game, table } = this.#state;
    const [{ takeover }, claim, ending] = [table, this.#claim(), this.#ending()];
    const trouble = this.trouble === null ? "" : `${this.trouble || "Connection lost."} Trying again…`;
    const unread = game && table.phase === "playing" && recall("announced") !== this.#subject();
    const announcing = !trouble && !takeover && !claim && !ending && unread;
    this.element.classList.toggle("trouble", Boolean(trouble));
    redraw(this.element, [trouble, takeover?.by, claim, ending, announcing], () => {
      if (announcing) return [this.#words, iconButton("close", "Dismiss", () => this.dismiss())];
      if (trouble) return [trouble];
      if (takeover) return this.#askingForControls(takeover);
      if (claim) return this.#askingForSeat(claim);
      return ending ? this.#notice(ENDING, [h("b", "", ending)]) : [];
    });
    if (!announcing) return;
    if (!this.#games.has(game.id)) this.#fetch(game);
    fillToFit(this.#words, this.#announcements(game));
  }
}
