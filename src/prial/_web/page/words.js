// Small pieces of English.

export const MOST_SEATED = 10;
export const MOST_CHIPS = 1e9;

/** @param {number} value */
export const number = (value) => value.toLocaleString("en").replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? "+" : "") + number(value);

/**
 * @param {number} value
 * @param {number} rounded From this size up.
 */
export const brief = (value, rounded = 1e5) =>
  Math.abs(value) < rounded ? number(value) : value.toLocaleString("en", { notation: "compact" });

/** @param {string} text */
export const capital = (text) => text.slice(0, 1).toUpperCase() + text.slice(1);

/** @param {string} hand Its full name, such as "pair of kings, one wild (K-K-5)". */
export const plainName = (hand) => hand.replace(/( \(|, ).*/, "");

/**
 * @param {number} many
 * @param {string} thing
 */
export const count = (many, thing, plural = `${thing}s`) => `${number(many)} ${many === 1 ? thing : plural}`;

/** @param {(string | number)[]} words */
export const list = (words, last = "and") =>
  words.length < 2 ? words.join("") : `${words.slice(0, -1).join(", ")} ${last} ${words.at(-1)}`;

/** @param {number[]} numbers Counts of players, of which a table can seat only so many. */
export const span = (numbers, most = MOST_SEATED) =>
  [...new Set([numbers[0], Math.min(most, Math.max(...numbers))])].join("–");

/**
 * @param {HouseOption} option
 * @param {string | number | boolean} value
 */
export function valueLabel(option, value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (option.open) return list(`${value}`.split(",").map((term) => option.choice_labels[term] ?? term));
  return option.choice_labels[String(value)] ?? (typeof value === "number" ? number(value) : value);
}

/**
 * The options that differ from the usual ones.
 * @param {Options} options
 * @param {Options} usual
 */
export const changed = (options, usual) => Object.entries(options).filter(([name, value]) => usual[name] !== value);

/**
 * @param {GameInfo} game
 * @param {Options} options
 */
export const houseRules = (game, options) =>
  changed(options, game.usual).map(
    ([name, value]) => `${game.options[name].label}: ${valueLabel(game.options[name], value)}`,
  );
