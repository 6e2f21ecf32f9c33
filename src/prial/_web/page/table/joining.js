// Sitting down: as a newcomer, as yourself again, or by a claim to your seat from another browser.

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { keepSeat, keptSeat, newSecret, save, switchSeat } from "../memory.js";
import { nameBox } from "../opening.js";
import { button, closeSheets, form, sheet, toast } from "../widgets.js";
import { list } from "../words.js";
import { seated, tableName, whyNoSeat } from "./company.js";

/** @typedef {import("./state.js").TableState} TableState */

/**
 * The name that a token has at a table, seated or not, or else nothing.
 * @param {string} link
 * @param {string | null | undefined} token
 * @returns {Promise<string>}
 */
export const whose = async (link, token) =>
  token ? (await call("POST", `page/tables/${link}/whose`, { token })).name : "";

export class Joining {
  #state;
  #seatTaken;
  #settling = false;

  /**
   * @param {TableState} state
   * @param {() => void} seatTaken
   */
  constructor(state, seatTaken) {
    this.#state = state;
    this.#seatTaken = seatTaken;
  }

  /** What a spectator is offered. */
  ways(kind = "") {
    if (whyNoSeat(this.#state.table)) return [button("I’m already playing", () => this.#claim())];
    return [button("Take a seat", () => this.offer(), { kind })];
  }

  async offer() {
    const { seat, table } = this.#state;
    const kept = keptSeat(seat.link);
    if (kept?.claim) return this.#wait(kept.claim);
    const known = await whose(seat.link, kept?.token);
    // The token is this browser's own, and is kept before it is sent, so a lost reply loses nothing.
    const token = (known && kept?.token) || newSecret();
    const name = nameBox();
    const join = async () => {
      keepSeat(seat.link, { token });
      await call("POST", `api/tables/${seat.link}/seats`, { name: known || name.value, token });
      if (!known) save("name", name.value);
      this.#seatTaken();
    };
    const { close, dialog } = sheet(
      tableName(table),
      h("p", "lead", `Here so far: ${list(seated(table).map((player) => player.name))}.`),
      form(
        "stacked",
        join,
        !known && h("label", "", "Your name", name),
        h(
          "div",
          "buttons",
          button("Just watch", () => close()),
          h("button", "brass", known ? `Sit down as ${known}` : "Take a seat"),
        ),
      ),
      h(
        "p",
        "other-ways",
        !known && button("I’m already playing", () => this.#claim(), { kind: "bare link" }),
        h("a", { href: `#/screen/${seat.link}` }, "Use as the table screen"),
      ),
    );
    dialog.classList.add("high");
    name.focus();
  }

  #claim() {
    const { seat, table } = this.#state;
    const waiting = keptSeat(seat.link)?.claim;
    if (waiting) return this.#wait(waiting);
    const ask = async (/** @type {number} */ at) => {
      const made = await call("POST", `api/tables/${seat.link}/seats/${at}/claims`);
      const claim = { ...made, link: seat.link, name: table.players[at].name };
      keepSeat(seat.link, { claim });
      this.#wait(claim);
      await this.settle();
    };
    const people = [...table.players.entries()].filter(([, player]) => !player.bot);
    closeSheets();
    sheet(
      "Which are you?",
      h(
        "div",
        "stacked",
        people.map(([at, { name }]) => button(name, () => ask(at))),
      ),
    );
  }

  /** @param {import("../memory.js").KeptClaim} claim */
  #wait({ claim, name }) {
    const { players, host } = this.#state.table;
    const hostsWay =
      players[host].name === name
        ? "If that browser is gone, close it. After a minute and a half someone else has the controls, and can let you in."
        : `Or ${players[host].name}, the host, can let you in, with your chips. You then play from the next game.`;
    closeSheets();
    sheet(
      `Waiting to sit as ${name}`,
      h("p", "code", h("small", "", "Your code"), claim),
      h("p", "", "To carry on with your cards, open this table in the browser that you joined in, and answer there."),
      h("p", "", hostsWay),
    );
  }

  /** Once this browser's claim has been answered, or has run out, takes the seat or says why not. */
  async settle() {
    const { seat, table, version, me } = this.#state;
    const claim = keptSeat(seat.link)?.claim;
    const isWaiting = () => version < (claim?.version ?? 0) || table.claims.some((it) => it.claim === claim?.claim);
    if (!claim || this.#settling || (claim.link === seat.link && isWaiting())) return;
    this.#settling = true;
    const name = await whose(seat.link, claim.token).catch(() => null);
    this.#settling = false;
    if (name === null) return;
    keepSeat(seat.link, { claim: undefined });
    closeSheets();
    if (!name) return toast("You were not let in: the claim was refused, or nobody answered it in time.");
    switchSeat(seat.link, claim.token, me?.name);
    this.#seatTaken();
  }
}

/**
 * For the seat's holder, or the host.
 * @param {TableState} state
 * @param {Table["claims"][number]} claim
 */
export function answerClaim({ seat, table }, { claim, seat: at }) {
  const { name, here } = table.players[at];
  const answer = (/** @type {string} */ method, /** @type {string} */ path) => () =>
    seat.call(method, `/claims/${claim}${path}`).then(close);
  const own = at === table.you;
  const { close, body } = sheet(own ? "Is this you?" : `Is this ${name}?`);
  fill(
    body,
    h("p", "code", h("small", "", "The other browser shows"), claim),
    h(
      "p",
      "",
      own
        ? "If you say yes, it has your seat, your cards and all that is yours, and this browser only watches."
        : `If you say yes, it has ${name}’s name and chips from the next game. Any hand in play is given up, unseen.`,
    ),
    !own && here && h("p", "aside", `${name} is still connected, and can answer this without giving up a hand.`),
    h(
      "div",
      "buttons",
      button("No", answer("DELETE", "")),
      button(own ? "Move my seat" : "Let them in", answer("POST", "/approve"), { kind: "brass" }),
    ),
  );
}
