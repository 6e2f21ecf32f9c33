// Draws cards, and says their names.

import { h, svg } from "./dom.js";

export const RANKS = "23456789TJQKA";
export const SUITS = "cdhs";
const RANK_NAMES = "2 3 4 5 6 7 8 9 10 jack queen king ace".split(" ");
const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

export async function loadArt() {
  const text = await (await fetch("files/art.svg")).text();
  document.body.append(new DOMParser().parseFromString(text, "image/svg+xml").documentElement);
}

/** @param {Card} card */
export function spoken(card) {
  if (card === null) return "a face-down card";
  return card === "Jk" ? "joker" : `${RANK_NAMES[RANKS.indexOf(card[0])]} of ${SUIT_NAMES[SUITS.indexOf(card[1])]}`;
}

/** @param {string} text Such as "AsKd" or "As Kd". */
export const cardsIn = (text) => [...(text.match(/Jk|[2-9TJQKA][cdhs]/g) ?? [])];

/** @param {string} card */
export const rankOf = (card) => (card === "Jk" ? "J" : card[0].replace("T", "10"));

/** @param {string} card */
export const colourOf = (card) => ("dh".includes(card[1]) ? "red" : "black");

/** @param {string} card */
export const suitOf = (card) => (card === "Jk" ? "star" : `suit-${card[1]}`);

/**
 * @param {string} id
 * @param {number[]} box
 */
const use = (id, [x, y, width, height = width]) => svg("use", { href: `#${id}`, x, y, width, height });

/** @param {string} card */
function picture(card) {
  if ("JQK".includes(card[0])) return [use(`court-${card === "Jk" ? card : card[0]}`, [34, 37, 64, 100])];
  if (card[0] === "A") return [use("laurel", [32, 72, 62]), use(suitOf(card), [45, 84, 36])];
  return [use(suitOf(card), [39, 78, 54])];
}

/**
 * The index, with a wild card's star, is large and keeps to the left edge, so that overlapped cards can be read.
 * @param {Card} card
 */
export function drawCard(card) {
  if (card === null) return h("span", { class: "card back", "aria-hidden": true });
  const narrowed = card[0] === "T" ? { textLength: 42, lengthAdjust: "spacingAndGlyphs" } : {};
  const face = svg(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": true },
    svg("text", { x: 23, y: 43, ...narrowed }, rankOf(card)),
    use(suitOf(card), [7, 49, 31]),
    picture(card),
    svg("g", { class: "wild-mark" }, use("star", [8, 82, 29])),
  );
  return h(
    "span",
    { class: `card ${colourOf(card)}`, role: "img", "aria-label": spoken(card), "data-card": card },
    face,
  );
}

/**
 * @param {Card[]} cards
 * @param {Card[]} wilds
 */
export const drawHand = (cards, className = "", wilds = []) =>
  h(
    "span",
    `cards ${className}`,
    cards.map((card) => h("span", wilds.includes(card) ? "slot wild" : "slot", drawCard(card))),
  );

/**
 * A card as it appears in a sentence.
 * @param {Card} card
 */
export function inlineCard(card) {
  const sign = card && svg("svg", { viewBox: "0 0 10 10" }, use(suitOf(card), [0, 0, 10]));
  const props = { class: `pip ${card ? colourOf(card) : "back"}`, role: "img", "aria-label": spoken(card) };
  return h("span", props, card ? rankOf(card) : "?", sign);
}

/** @param {Line} line */
export const drawLine = (line) =>
  line.flatMap((part) => (typeof part === "string" ? [part] : /** @type {(Node | string)[]} */ (part.map(inlineCard))));

/** @param {Line} line */
export const spokenLine = (line) =>
  line.map((part) => (typeof part === "string" ? part : part.map(spoken).join(", "))).join("");

/**
 * A hand's name, which may wrap anywhere but among its ranks.
 * @param {string} name
 */
export const drawName = (name) =>
  name.split(/(\(.*?\)|(?:\w\w?-){2,}\w\w?)/).map((part, at) => (at % 2 ? h("span", "together", part) : part));
