// A game's options, in a form and in an address.

import { referenceTo } from "./api.js";
import { wildCards } from "./calling/wild.js";
import { fill, h } from "./dom.js";
import { field } from "./widgets.js";
import { changed, list, number, valueLabel } from "./words.js";

/**
 * @param {HouseOption} option
 * @param {string | number | boolean} value
 */
function check(option, value) {
  const { label, type, choices, minimum, maximum } = option;
  if (option.open) return;
  if (choices.length) {
    const labels = choices.map((choice) => valueLabel(option, choice));
    if (!choices.some((choice) => choice === value)) throw new Error(`${label} must be ${list(labels, "or")}.`);
  } else if (type === "int") {
    const [least, most, given] = [minimum ?? 0, maximum ?? 0, Number(value)];
    if (!Number.isInteger(value) || given < least || given > most)
      throw new Error(`${label} must be a whole number, from ${number(least)} to ${number(most)}.`);
  }
}

/**
 * The server refuses an option by its name, but the page shows only its label.
 * @param {unknown} error
 * @param {GameInfo} game
 * @param {Options} options
 */
export function byLabel(error, game, options) {
  try {
    for (const [name, value] of changed(options, game.usual)) check(game.options[name], value);
  } catch (refusal) {
    return refusal;
  }
  return error;
}

/**
 * @param {HouseOption} option
 * @param {string | number | boolean} value
 * @returns {[HTMLElement, () => string | number | boolean]}
 */
function control(option, value) {
  if (option.choices.length) {
    const menu = h(
      "select",
      {},
      option.choices.map((choice) => h("option", { selected: choice === value }, valueLabel(option, choice))),
    );
    return [menu, () => option.choices[menu.selectedIndex]];
  }
  if (option.type === "bool") {
    const box = h("input", { type: "checkbox", checked: value === true });
    return [box, () => box.checked];
  }
  const limits = { min: option.minimum, max: option.maximum };
  const box = h("input", { type: "number", inputmode: "numeric", required: true, value: Number(value), ...limits });
  const read = () => {
    check(option, box.valueAsNumber);
    return box.valueAsNumber;
  };
  return [box, read];
}

/**
 * The options that an address gives, and the usual ones for the rest.
 * @param {GameInfo} game
 * @param {URLSearchParams} query
 */
export function optionsIn(game, query) {
  const options = { ...game.usual };
  for (const [name, { type }] of Object.entries(game.options)) {
    const text = query.get(name);
    if (text !== null)
      options[name] = type === "bool" ? text === "true" : type === "int" && /^\d+$/.test(text) ? Number(text) : text;
  }
  return options;
}

/**
 * An address that holds them.
 * @param {string} route
 * @param {GameInfo} game
 * @param {Options} options
 * @param {Options} more
 */
export function withOptions(route, game, options, more = {}) {
  const pairs = [...Object.entries(more), ...changed(options, game.usual)].filter(([, value]) => value !== "");
  return `#/${route}${pairs.length ? "?" : ""}${new URLSearchParams(pairs.map((pair) => pair.map(String)))}`;
}

/**
 * @param {GameInfo} game
 * @param {Options} values
 * @param {(options: Options) => unknown} onchange
 */
export function houseForm(game, values, onchange) {
  // Wild cards come first, and the caps that only keep a game finite come last.
  const place = (/** @type {string} */ name) =>
    Number(["max_deals", "max_rounds"].includes(name)) - Number(game.options[name].open);
  const options = Object.entries(game.options).sort(([one], [other]) => place(one) - place(other));
  const controls = options.map(([name, option]) => {
    const value = values[name] ?? game.usual[name];
    if (option.open) return { name, ...wildCards(referenceTo(game), name, option, String(value)) };
    const [input, read] = control(option, value);
    input.setAttribute("name", name);
    return { name, read, row: field(option.label, option.help, input) };
  });
  /** @returns {Options} */
  const read = () => Object.fromEntries(controls.map((each) => [each.name, each.read()]));
  const fault = h("p", { class: "fault", role: "alert" });
  const change = (/** @type {Event} */ { target }) => {
    fill(fault);
    try {
      onchange(read());
    } catch (error) {
      /** @type {HTMLElement} */ (target).closest(".field")?.after(fault);
      fill(fault, /** @type {Error} */ (error).message);
    }
  };
  const rows = controls.map((each) => each.row);
  return { element: h("div", { onchange: change }, rows), read };
}
