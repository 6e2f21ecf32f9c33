// Explore: walks the solution of Brag's betting, and sums it up on one page to print.

import { call, games } from "../api.js";
import { fill, h } from "../dom.js";
import { button } from "../widgets.js";
import { fault, frame, menu, percent } from "./frame.js";
import { grid, rulesOfThumb, tones } from "./grid.js";

const SOLVED = ["three-card-brag", "teen-patti"];
const PLAYERS = [2, 3, 4, 5, 6];
const KEY = "Each cell is the hands of one kind with that top card, or that pair. Faint ones seldom come this way.";

/** @typedef {{game: string, players: number, actions: string[]}} Place */

/** @param {Place} place */
function addressOf({ game, players, actions }, route = "explore") {
  const query = new URLSearchParams({
    game,
    players: String(players),
    ...(actions.length ? { line: actions.join() } : {}),
  });
  return `#/${route}?${query}`.replaceAll("%2C", ",");
}

/** @param {number} players */
const aboutIt = (players) =>
  `With 100 chips each and the usual stakes. ${players > 2 ? "For three or more it was learnt by self-play, and is not exact." : ""}`;

/** @param {Point} point */
const lineInWords = ({ line }) =>
  line.map(({ who, words }) => `${who}: ${words.toLowerCase()}`).join(" · ") || "At the start";

/**
 * @param {Place} place
 * @param {Point} point
 */
function drawPoint(place, point) {
  const upTo = (/** @type {number} */ length) => addressOf({ ...place, actions: place.actions.slice(0, length) });
  const steps = [{ who: "The", words: "Start" }, ...point.line].map(({ who, words }, at) =>
    h("li", "", h("a", { class: "button", href: upTo(at) }, h("small", "", who), " ", words)),
  );
  const trail = h("ol", { class: "told wrapped", "aria-label": "The line so far" }, steps);
  if (point.over) return [trail, h("p", "", point.over)];
  const [colours, told] = [
    tones(point.choices),
    h("p", { class: "small", "aria-live": "polite" }, `${KEY} Tap one for its figures.`),
  ];
  const onward = point.choices.map(({ action, words, chance }, at) =>
    h(
      "a",
      { class: "button", href: addressOf({ ...place, actions: [...place.actions, action] }) },
      h("span", "", h("i", `swatch ${colours[at]}`), words),
      h("small", "", percent(chance, 0)),
    ),
  );
  const picture = grid(point, (words) => fill(told, words));
  return [
    trail,
    h("p", "whose", h("b", "", point.title), h("small", "", point.pot)),
    h("div", "keys", onward),
    picture,
    picture && told,
    rulesOfThumb(point),
  ];
}

/** @param {Point} point */
function inTheGuide(point) {
  const colours = tones(point.choices);
  const key = point.choices.flatMap(({ words, chance }, at) =>
    chance < 0.005 ? [] : h("span", "", h("i", `swatch ${colours[at]}`), words, " "),
  );
  const picture = grid(point);
  const parts = [
    h("h2", "", point.title),
    h("p", "small", lineInWords(point)),
    picture,
    picture && h("p", "small", key),
  ];
  return h("section", "", parts, rulesOfThumb(point));
}

/**
 * @param {string[]} path
 * @param {URLSearchParams} query
 * @returns {Promise<Shown>}
 */
export async function show([part], query) {
  const solved = (await games()).filter((game) => SOLVED.includes(game.id));
  const game = solved.find(({ id }) => id === query.get("game")) ?? solved[0];
  const players = PLAYERS.find((many) => many === Number(query.get("players"))) ?? PLAYERS[0];
  const place = { game: game.id, players, actions: query.get("line")?.split(",") ?? [] };
  const route = part === "guide" ? "explore/guide" : "explore";
  const go = (/** @type {Partial<Place>} */ change) => {
    location.hash = addressOf({ ...place, actions: [], ...change }, route);
  };
  const menus = h(
    "div",
    "menus no-print",
    menu(
      "Game",
      solved.map(({ id, name }) => /** @type {[string, string]} */ ([id, name])),
      game.id,
      (id) => go({ game: id }),
    ),
    menu(
      "Players",
      PLAYERS.map((many) => /** @type {[number, string]} */ ([many, String(many)])),
      players,
      (many) => go({ players: many }),
    ),
  );
  const link = (/** @type {string} */ to, /** @type {string} */ words) =>
    h("a", { class: "button", href: addressOf({ ...place, actions: [] }, to) }, words);
  if (part === "guide") {
    const [title, points] = [
      `${game.name} for ${players}`,
      h("div", "guide-points", h("p", "small", "Working it out…")),
    ];
    call("POST", "page/guide", place).then(
      (found) => fill(points, found.points.map(inTheGuide)),
      (error) => fill(points, fault(error)),
    );
    const foot = h(
      "div",
      "buttons no-print",
      link("explore", "Walk the tree"),
      button("Print", () => print(), { kind: "brass" }),
    );
    const about = h("p", "small", `The commonest decisions, as the solution plays them. ${aboutIt(players)} ${KEY}`);
    return { element: frame("explore", title, h("div", "paper", h("h1", "", title), menus, about, points, foot)) };
  }
  const drawn = await call("POST", "page/explore", place).then(
    (point) => drawPoint(place, point),
    (error) => [fault(error), h("div", "buttons", link("explore", "Start again"))],
  );
  const foot = [h("p", "small", aboutIt(players)), h("div", "buttons", link("explore/guide", "A guide to print"))];
  return {
    element: frame("explore", "Explore", h("div", "paper exploring", h("h1", "", "The solution"), menus, drawn, foot)),
  };
}
