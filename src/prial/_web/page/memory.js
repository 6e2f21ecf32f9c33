// What this browser remembers. Where storage is refused, it lasts until the page is closed.

/**
 * @typedef {object} Remembered
 * @property {string} name
 * @property {boolean} sound
 * @property {string[]} known Games, with any house rules, that are no longer new.
 * @property {Record<string, {token: string, title?: string, hash?: string, at: number}>} seats
 */

/** @type {Remembered} */
const FRESH = { name: "", sound: false, known: [], seats: {} };
const PREFIX = "prial.1.";

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template T
 * @param {string} key
 * @param {T} fresh
 * @returns {T}
 */
export function load(key, fresh) {
  try {
    const value = JSON.parse(unsaved.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
    const fits = value !== null && typeof value === typeof fresh && Array.isArray(value) === Array.isArray(fresh);
    return fits ? value : fresh;
  } catch {
    return fresh;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
}

/**
 * @template {keyof Remembered} Key
 * @param {Key} key
 */
export const recall = (key) => load(key, FRESH[key]);

/**
 * @param {string} link
 * @param {Partial<Remembered["seats"][string]> | null} seat Null forgets it.
 */
export function keepSeat(link, seat) {
  const { [link]: before, ...others } = recall("seats");
  save("seats", seat ? { ...others, [link]: { ...before, ...seat, at: Date.now() } } : others);
}
