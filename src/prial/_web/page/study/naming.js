// Games in addresses. That of a house game holds its recipe, so it opens in any browser.

import { gameFor, games, referenceTo } from "../api.js";
import { keptGames } from "../calling/kept.js";
import { withOptions } from "../house.js";

export const KEPT = "Kept in this browser";

/** @param {Listed} game */
export const recipeOf = (game) => ({ recipe: game.recipe ? JSON.stringify(game.recipe) : "" });

/**
 * @param {string} page
 * @param {Listed} game
 */
export const linkTo = (page, game) =>
  `#/${page}/${game.id}${game.recipe ? `?${new URLSearchParams(recipeOf(game))}` : ""}`;

/**
 * @param {string} route
 * @param {GameInfo} game
 * @param {Options} options
 * @param {Options} more
 */
export const addressFor = (route, game, options, more = {}) =>
  withOptions(route, game, options, { ...more, ...recipeOf(game) });

/** @param {string} text */
function recipeIn(text) {
  try {
    return /** @type {Recipe} */ (JSON.parse(text));
  } catch {
    throw new Error("That is not the whole of the address. Ask for it again.");
  }
}

/**
 * @param {string} id
 * @param {URLSearchParams} query
 */
export async function gameCalled(id, query) {
  const recipe = query.get("recipe");
  if (recipe) return gameFor(recipeIn(recipe));
  const game = [...(await games()), ...keptGames()].find((each) => each.id === id);
  if (!game) throw new Error("There is no such game here.");
  return gameFor(referenceTo(game));
}
