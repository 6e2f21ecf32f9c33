// Where seats and cards go, in pixels. Nothing here touches the page.

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

/** The smallest seat that holds seven readable cards, a nameplate and two lines of words. */
const SEAT = { width: 104, height: 70, text: 11 };
const LARGEST_TEXT = 15;
/** The height of a seat's nameplate and words, in sizes of its text. */
const WORDS = 3.85;
/** In widths of a card: its height, and how much of its left and top the index needs. */
export const CARD = { height: 1.4, index: 0.46, head: 1.12 };
/** From one card to the next, in widths of a card, where they do not overlap. */
const APART = 1.08;
/** Cards are not made narrower than this just to keep them apart. */
const COMFORTABLE = 40;
/** Cards narrower than this are worth a further row. */
export const NARROW = 34;

/**
 * @param {number} seats
 * @param {number} width
 * @returns {{top: number, side: number}[]} The ways to put them along the top and down both sides.
 */
function arrangements(seats, width) {
  const all = Array.from({ length: Math.ceil(seats / 2) }, (_, side) => ({ top: seats - 2 * side, side }));
  const fitting = all.filter(({ top, side }) => Math.max(top, side && 3) * SEAT.width <= width);
  return fitting.length ? fitting : all.slice(-1);
}

/**
 * The height below which the felt must scroll.
 * @param {number} seats
 * @param {boolean} atFoot
 * @param {number} width
 */
export function leastHeight(seats, atFoot, width) {
  const [{ side }] = arrangements(seats - Number(atFoot), width);
  return rowsFor(side, atFoot) * SEAT.height;
}

/**
 * However few the seats, the middle has the height of more than one.
 * @param {number} side
 * @param {boolean} atFoot
 */
const rowsFor = (side, atFoot) => Math.max(side + 1, atFoot ? 3.3 : side ? 2.5 : 2.2);

/**
 * Seats in the order of play: up the left, along the top, down the right and, if `atFoot`, one at the bottom.
 * @param {number} seats
 * @param {boolean} atFoot
 * @param {number} width
 * @param {number} height
 * @returns {{seats: Box[], middle: Box, text: number, hand: number}} With the size of text, and the height for cards.
 */
export function seating(seats, atFoot, width, height) {
  const plans = arrangements(seats - Number(atFoot), width).map(({ top, side }) => {
    const across = Math.min(width / Math.max(top, side && 3), Math.max(width / 5, 170));
    const down = height / rowsFor(side, atFoot);
    const roundness = -Math.abs(side - Math.floor(seats / 3)) / 10;
    return { top, side, across, down, merit: Math.min(across / SEAT.width, down / SEAT.height) + roundness };
  });
  const { top, side, across, down } = plans.reduce((best, plan) => (plan.merit > best.merit ? plan : best));
  const text = Math.max(SEAT.text, Math.min(LARGEST_TEXT, Math.floor(Math.min(across / 9.5, down / 7.2))));
  const gap = text - SEAT.text;
  const hand = Math.min(down - WORDS * text - gap, 0.56 * across);
  const size = { width: across, height: hand + WORDS * text + gap };
  const spread = (/** @type {number} */ many, /** @type {number} */ room, /** @type {number} */ each) =>
    Array.from({ length: many }, (_, at) => at * each + ((at + 1) * (room - many * each)) / (many + 1));
  const downSide = spread(side, height - size.height, size.height).map((at) => size.height + at);
  const inset = side ? across : 0;
  return {
    seats: [
      ...downSide.map((at) => ({ left: 0, top: at })).reverse(),
      ...spread(top, width, across).map((at) => ({ left: at, top: 0 })),
      ...downSide.map((at) => ({ left: width - across, top: at })),
      ...(atFoot ? [{ left: (width - across) / 2, top: height - size.height }] : []),
    ].map((corner) => ({ ...corner, ...size })),
    middle: {
      left: inset,
      top: size.height,
      width: width - 2 * inset,
      height: height - size.height * (atFoot ? 2 : 1),
    },
    text,
    hand,
  };
}

/**
 * @typedef {object} Space
 * @property {number} width
 * @property {number} height
 * @property {number} largest The widest that a card may be.
 * @property {boolean} [tucked] Whether the foot of each card goes behind a nameplate, and cards always overlap.
 */

/**
 * Lays cards as large as they fit, in as few rows as will do, with every index showing.
 * @param {boolean[]} faces Which are face up.
 * @param {number} together Each so many make a hand, which is kept whole and apart from the next.
 * @param {Space} space
 */
export function fan(faces, together, { width, height, largest, tucked }) {
  const foot = tucked ? CARD.head : CARD.height;
  /** How far along the next card begins, at the least and at ease. */
  const steps = faces.map((face, at) => {
    if (together > 1) return (at + 1) % together ? [CARD.index, 0.7] : [1.14, 1.3];
    return [face ? CARD.index : 0.2, tucked ? (face ? 0.8 : 0.36) : APART];
  });
  const length = (/** @type {number[][]} */ row, /** @type {number} */ ease) =>
    row.slice(0, -1).reduce((sum, [least, most]) => sum + least + ease * (most - least), 1);
  const plans = [1, 2, 3].map((wanted) => {
    const each = together * Math.max(1, Math.ceil(steps.length / together / wanted));
    const rows = Array.from({ length: Math.ceil(steps.length / each) }, (_, at) =>
      steps.slice(at * each, (at + 1) * each),
    );
    const [tight, loose] = [0, 1].map((ease) => Math.max(1, ...rows.map((row) => length(row, ease))));
    const depth = Math.max(0, rows.length - 1) * CARD.head + foot;
    const size = Math.min(largest, height / depth, width / tight, Math.max(width / loose, COMFORTABLE));
    const ease = loose > tight ? Math.min(1, (width / size - tight) / (loose - tight)) : 1;
    return { rows, size, ease, width: size * (tight + ease * (loose - tight)), height: size * depth };
  });
  const best = plans.reduce((fewer, more) => (fewer.size < NARROW && more.size > 1.12 * fewer.size ? more : fewer));
  const corners = best.rows.flatMap((row, down) => {
    const start = (best.width - best.size * length(row, best.ease)) / 2;
    return row.map((_, at) => ({
      left: start + best.size * (length(row.slice(0, at + 1), best.ease) - 1),
      top: best.size * down * CARD.head,
    }));
  });
  return { size: best.size, width: best.width, height: best.height, corners, apart: best.ease > 0.9 };
}

/**
 * Lays cards as large as they fit in the places of a grid, such as a cross. Rows overlap if they must.
 * @param {number[][]} places Across, and down.
 * @param {Space} space
 */
export function grid(places, { width, height, largest }) {
  const [across, down] = [0, 1].map((way) => Math.max(...places.map((place) => place[way])));
  const size = Math.min(largest, width / (across * APART + 1), height / (down * CARD.head + CARD.height));
  const drop = Math.min((height - size * CARD.height) / down, size * (CARD.height + APART - 1));
  return {
    size,
    width: size * (across * APART + 1),
    height: down * drop + size * CARD.height,
    corners: places.map(([x, y]) => ({ left: x * size * APART, top: y * drop })),
    apart: true,
  };
}
