// A scene, and the beats that change it.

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
 * Between games the stacks are the table's, which has the top-ups.
 * @param {Scene} scene
 * @param {Game} game
 * @param {Table} table
 * @returns {Scene}
 */
export function afterGame(scene, game, table) {
  const players = scene.players.map((player, at) => {
    const guest = table.players[game.seats?.[at] ?? at];
    return guest.left ? player : { ...player, stack: guest.stack };
  });
  return { ...scene, players };
}
