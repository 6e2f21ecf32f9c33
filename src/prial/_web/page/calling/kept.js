// The games that this browser keeps, newest first. docs/formats.md describes them.

import { load, save } from "../memory.js";

const FORMAT = 1;
const MOST = 100;

const stored = () => load("recipes", { format: FORMAT, games: /** @type {Listed[]} */ ([]) });

/** @param {Listed} game */
const isWhole = (game) =>
  [game?.id, game?.name, game?.family, game?.summary, game?.recipe?.name].every((text) => typeof text === "string") &&
  [game.aliases, game.players, game.best_players].every(Array.isArray);

export function keptGames() {
  const { format, games } = stored();
  return format === FORMAT && Array.isArray(games) ? games.filter(isWhole) : [];
}

/**
 * @param {Listed} one
 * @param {Listed | undefined} other
 */
export const isSame = (one, other) => JSON.stringify(one.recipe) === JSON.stringify(other?.recipe);

/** @param {Listed} game */
export const keptNamesake = (game) => keptGames().find((each) => each.id === game.id);

/** @param {Listed[]} games */
function store(games) {
  if (stored().format > FORMAT) throw new Error("A newer Prial has kept games in this browser. Download this one.");
  if (games.length > MOST) throw new Error(`This browser keeps ${MOST} games at most. Forget one, or download this.`);
  if (!save("recipes", { format: FORMAT, games }))
    throw new Error("This browser will store nothing once the page is closed. Download the game to keep it.");
}

/** @param {Listed} game */
const besides = (game) => keptGames().filter((each) => each.id !== game.id);

/** @param {Listed} game It takes the place of any of that name. */
export const keepGame = (game) => store([game, ...besides(game)]);

/** @param {Listed} game */
export const forgetGame = (game) => store(besides(game));
