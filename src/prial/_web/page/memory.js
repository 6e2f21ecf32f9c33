// What this browser remembers. Where storage is refused, it lasts until the page is closed.

/**
 * @typedef {object} Remembered
 * @property {string} name
 * @property {boolean} sound
 * @property {string} announced The last game whose announcement has been read.
 * @property {Record<string, KeptSeat>} seats By the link of a table, or of a group.
 */

/**
 * @typedef {object} KeptSeat
 * @property {string | null} [token]
 * @property {KeptClaim} [claim] One that has yet to be answered.
 * @property {string} [group] Its name.
 * @property {string} [key] The group's owner's.
 * @property {{token: string, name: string}[]} [others] Seats at that table which this browser has switched from.
 * @property {string} [title]
 * @property {string} [hash] The first that was shown, at the group's `evening`.
 * @property {number} [evening]
 * @property {number} at
 */

/** @typedef {{claim: string, token: string, version: number, link: string, name: string}} KeptClaim */

/** @type {Remembered} */
const FRESH = { name: "", sound: false, announced: "", seats: {} };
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
 * @returns {boolean} Whether it will outlast the page.
 */
export function save(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    unsaved.set(key, JSON.stringify(value));
  }
  return !unsaved.has(key);
}

/**
 * @template {keyof Remembered} Key
 * @param {Key} key
 */
export const recall = (key) => load(key, FRESH[key]);

/**
 * A group's evenings share their first table's link, with a number after it.
 * @param {string} link
 */
export const homeOf = (link) => link.split(".")[0];

/** @param {string} text */
export const isSecret = (text) => /^[\w-]{1,100}$/.test(text);

/** @param {string} link */
export function checkLink(link) {
  if (!isSecret(link.replace(/\.\d{1,4}$/, ""))) throw new Error("That is not a whole link to a table.");
}

export const newSecret = () =>
  [...crypto.getRandomValues(new Uint8Array(18))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/**
 * @param {string} link
 * @returns {KeptSeat | undefined}
 */
export const keptSeat = (link) => recall("seats")[homeOf(link)];

/**
 * @param {string} link
 * @param {Partial<KeptSeat> | null} seat Null forgets it.
 */
export function keepSeat(link, seat) {
  const { [homeOf(link)]: before, ...others } = recall("seats");
  save("seats", seat ? { ...others, [homeOf(link)]: { ...before, ...seat, at: Date.now() } } : others);
}

/**
 * Takes another seat at a table, and keeps the way back to the one that was held.
 * @param {string} link
 * @param {string} token
 * @param {string} [heldName] The name of the seat that is given up, if there is one.
 */
export function switchSeat(link, token, heldName) {
  const { token: held, others = [] } = keptSeat(link) ?? {};
  const all = held && heldName ? [...others, { token: held, name: heldName }] : others;
  keepSeat(link, { token, others: all.filter((other) => other.token !== token) });
}
