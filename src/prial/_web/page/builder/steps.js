// A recipe's steps, as rows that can be added, moved and removed.

import { entry } from "../calling/finder.js";
import { h } from "../dom.js";
import { button, enable, iconButton, sheet } from "../widgets.js";

/**
 * @param {Language} language
 * @param {string} step
 */
const kindOf = (language, step) => language.steps.find(({ word }) => word === String(step).split(" ")[0]);

/**
 * @param {Language} language
 * @param {string[]} steps
 * @param {(steps: string[]) => void} change
 */
function addStep(language, steps, change) {
  const add = (/** @type {Language["steps"][0]} */ { word, counted, last }) => {
    // A step that settles the game keeps its place at the end.
    const at = steps.length - Number(!last && Boolean(kindOf(language, steps.at(-1) ?? "")?.last));
    close();
    change([...steps.slice(0, at), counted ? `${word} 1` : word, ...steps.slice(at)]);
  };
  const kinds = language.steps.map((kind) => entry(kind.label, kind.help, () => add(kind)));
  const { close } = sheet("Add a step", h("div", "palette", kinds));
}

/**
 * @param {Language} language
 * @param {string[]} steps
 * @param {(steps: string[], focus?: string) => void} change It may be told which control now stands for the one used.
 */
export function stepList(language, steps, change) {
  /**
   * @param {string} step
   * @param {number} at
   */
  function row(step, at) {
    const [kind, [word, cards]] = [kindOf(language, step), String(step).split(" ")];
    const others = steps.filter((_, place) => place !== at);
    const placed = (/** @type {string} */ text, to = at) => [...others.slice(0, to), text, ...others.slice(to)];
    const move = (/** @type {string} */ way, /** @type {number} */ to) => {
      const label = (/** @type {number} */ place) => `Move step ${place + 1} ${way}`;
      const control = iconButton(way, label(at), () => change(placed(step, to), label(to)));
      enable(control, to >= 0 && to < steps.length);
      return control;
    };
    const numbers = new Set([...Array(language.most_cards).keys()].map((many) => `${many + 1}`)).add(cards ?? "1");
    const label = `Cards in step ${at + 1}`;
    /** @type {HTMLSelectElement} */
    const many = h(
      "select",
      { "aria-label": label, "data-key": label, onchange: () => change(placed(`${word} ${many.value}`)) },
      [...numbers].map((number) => h("option", { selected: number === cards }, number)),
    );
    return h(
      "li",
      { "data-part": at },
      h("b", "", kind?.label ?? word),
      kind?.counted && many,
      move("up", at - 1),
      move("down", at + 1),
      iconButton("close", `Remove step ${at + 1}`, () => change(others)),
    );
  }
  const hint = steps.length ? "" : "Everyone antes, and then your steps run in order. Begin by dealing some cards.";
  return [
    hint ? h("p", "small", hint) : h("ol", "steps", steps.map(row)),
    button("Add a step", () => addStep(language, steps, change), { kind: "adding" }),
  ];
}
