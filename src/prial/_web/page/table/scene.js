// A scene, and the beats that change it.

/**
 * @param {Scene} scene
 * @param {Beat} beat
 */
export function applyBeat(scene, beat) {
  const { players = {}, ...rest } = beat.patch;
  Object.assign(scene, rest);
  for (const [seat, change] of Object.entries(players)) Object.assign(scene.players[Number(seat)], change);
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
