// A question for the coach, and the address that holds the whole of it.

import { referenceTo } from "../api.js";
import { optionsIn } from "../house.js";
import { addressFor, gameCalled } from "./naming.js";

export const [PLAYERS, CHIPS] = [4, 100];
const MOST_PLAYERS = 30;

/** @param {string | null} text */
const numbers = (text) => (text ? text.split(",").map(Number) : null);

/**
 * @param {GameInfo} game
 * @param {number} players
 * @returns {Question}
 */
export const fresh = (game, players = PLAYERS) => ({
  game: referenceTo(game),
  options: game.usual,
  stacks: Array(Math.min(players, Math.max(...game.players))).fill(CHIPS),
  seat: 0,
  taps: [],
  pot: null,
  scores: null,
});

/**
 * An address may tell its hand in words, in place of taps.
 * @param {URLSearchParams} query
 */
export async function questionIn(query) {
  const game = await gameCalled(query.get("game") ?? "three-card-brag", query);
  const players = Math.min(MOST_PLAYERS, Math.max(0, Number.parseInt(query.get("players") ?? "", 10))) || PLAYERS;
  const [usual, chips] = [fresh(game, players), numbers(query.get("chips")) ?? [CHIPS]];
  /** @type {Question} */
  const question = {
    ...usual,
    options: optionsIn(game, query),
    stacks: chips.length > 1 ? chips : usual.stacks.map(() => chips[0]),
    seat: Number(query.get("seat") ?? 1) - 1,
    taps: query.get("line")?.split(",") ?? [],
    pot: numbers(query.get("pot"))?.[0] ?? null,
    scores: numbers(query.get("scores")),
  };
  const parts = Object.entries({ cards: "", shared: "shared ", cut: "cut ", own: "me " });
  const told = parts.flatMap(([name, word]) => (query.get(name) ? word + query.get(name) : [])).join("; ");
  return { game, question, told };
}

/**
 * @param {GameInfo} game
 * @param {Question} question
 */
export function addressOf(game, { options, stacks, seat, taps, pot, scores }) {
  const chips = new Set(stacks).size > 1 ? stacks.join() : stacks[0];
  return addressFor("ask", game, options, {
    game: game.id,
    players: stacks.length,
    seat: seat + 1,
    chips: chips === CHIPS ? "" : chips,
    pot: pot ?? "",
    scores: scores?.join() ?? "",
    line: taps.join(),
  }).replaceAll("%2C", ",");
}

/**
 * @param {Question} question
 * @param {string} own
 * @returns {Question}
 */
export const withOwn = (question, own) => ({ ...question, taps: [...question.taps, `p${question.seat + 1} ${own}`] });
