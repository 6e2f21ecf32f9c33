// The optional sound of your turn: two notes, made here so that nothing is fetched.

import { recall } from "../memory.js";

/** @type {AudioContext | undefined} */
let audio;

/** Browsers allow sound only after a tap, so this is called on each. */
export function allowSound() {
  if (!recall("sound")) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume();
}

export function chime() {
  if (!recall("sound") || !audio) return;
  navigator.vibrate?.(60);
  for (const [at, frequency] of [659, 988].entries()) {
    const start = audio.currentTime + 0.12 * at;
    const [note, volume] = [new OscillatorNode(audio, { frequency }), new GainNode(audio, { gain: 0 })];
    volume.gain.setValueAtTime(0.18, start).exponentialRampToValueAtTime(0.001, start + 0.6);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.6);
  }
}
