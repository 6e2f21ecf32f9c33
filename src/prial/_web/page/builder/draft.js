// The recipe that is being built. It outlasts the page, and every change to it can be undone.

import { call } from "../api.js";
import { load, save } from "../memory.js";

export const UNNAMED = "My game";
const UNDOS = 100;

/**
 * @param {Language} language
 * @returns {Recipe}
 */
export const blank = ({ format }) => ({ format, name: "", steps: [] });

/**
 * The server says what a recipe makes, or why it will not do.
 * @param {Recipe} recipe
 * @returns {Promise<Judged>}
 */
export const judge = (recipe) =>
  call("POST", "page/recipes/judge", { recipe: { ...recipe, name: recipe.name.trim() || UNNAMED } });

/**
 * A recipe to start from: a game's own, or its steps if they can be said, or else a preset.
 * @param {Language} language
 * @param {Listed} game
 * @param {Options} [options]
 * @returns {Promise<Recipe>}
 */
export async function startingFrom({ format }, game, options = {}) {
  if (game.recipe) return { ...game.recipe, options: { ...game.recipe.options, ...options } };
  const preset = { format, name: `My ${game.name}`, game: game.id, options };
  return (await judge(preset)).preset?.steps ?? preset;
}

export class Draft {
  /** @type {Recipe[]} */
  #earlier = [];
  #typing = "";

  /**
   * @param {Language} language
   * @param {Recipe} [start] The last draft is not replaced until this is changed.
   */
  constructor(language, start) {
    const last = load("draft", blank(language));
    const steps = last.steps ?? [];
    const isWhole = last.format === language.format && typeof last.name === "string" && Array.isArray(steps);
    this.recipe = start ?? (isWhole ? last : blank(language));
    if (start && isWhole && (steps.length || last.game)) this.#earlier.push(last);
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /**
   * @param {Recipe} recipe
   * @param {string} [typing] A run of letters in one box is undone as one change.
   */
  become(recipe, typing = "") {
    if (!typing || typing !== this.#typing) this.#earlier = [...this.#earlier, this.recipe].slice(-UNDOS);
    [this.recipe, this.#typing] = [recipe, typing];
    save("draft", recipe);
  }

  undo() {
    [this.recipe, this.#typing] = [this.#earlier.pop() ?? this.recipe, ""];
    save("draft", this.recipe);
  }
}
