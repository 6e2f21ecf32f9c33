// A scene, and the beats that change it.

import { count } from "../words.js";

/**
 * @param {Scene} scene
 * @param {Beat} beat
 */
export function applyBeat(scene, beat) {
  for (const { players = {}, ...rest } of [beat.patch, beat.own ?? {}]) {
    Object.assign(scene, rest);
    for (const [seat, change] of Object.entries(players)) Object.assign(scene.players[Number(seat)], change);
  }
  if (!beat.caption) return;
  scene.caption = beat.caption.map(
    (line) => (typeof line === "number" ? scene.caption?.[line] : (line ?? beat.line)) ?? [],
  );
  scene.verdict = beat.verdict;
}

/**
 * Beats with no pause between them are shown as one.
 * @param {Beat[]} beats
 */
export function moments(beats) {
  /** @type {Beat[][]} */
  const all = [[]];
  for (const beat of beats) {
    all[all.length - 1].push(beat);
    if (beat.pause) all.push([]);
  }
  return all.filter((moment) => moment.length);
}

/**
 * The scene once a game has been played out. The stacks are then the table's, which has the top-ups.
 * @param {import("./state.js").TableState} state
 * @returns {Scene | null}
 */
export function settled({ scene, game, table, isShowing }) {
  if (!scene || !game || table.phase === "playing" || isShowing) return null;
  const players = scene.players.map((player, at) => {
    const guest = table.players[game.seats?.[at] ?? at];
    return guest.left ? player : { ...player, stack: guest.stack };
  });
  const shown = table.shown.map(({ seat, cards }) => ({ seat: game.seats?.indexOf(seat) ?? seat, cards }));
  return { ...scene, players, result: scene.result && { ...scene.result, shown, wilds: scene.wilds } };
}

/**
 * How far the evening has come.
 * @param {import("./state.js").TableState} state
 */
export function progress({ game, scene, table: { games_left: left } }) {
  const notes = [
    game && `Game ${game.number}`,
    scene && scene.deal > 1 && `deal ${scene.deal}`,
    left !== null && (left ? `${count(left, "more game")}` : "the last"),
  ];
  return notes.filter(Boolean).join(" · ");
}
