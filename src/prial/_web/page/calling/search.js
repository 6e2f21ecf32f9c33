// Finds games by any name, however it is spaced or spelt.

const NUMBERS = "one two three four five six seven eight nine ten eleven twelve thirteen".split(" ");
const NUMBER = new RegExp(NUMBERS.join("|"), "g");

/** @param {string} text */
const squashed = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/&/g, "and")
    .replace(/[^\p{L}\p{N}]/gu, "");

/**
 * As it is typed, so that half a word is found, and with its numbers in figures.
 * @param {string} text
 */
const spellings = (text) => [squashed(text), squashed(text).replace(NUMBER, (word) => `${NUMBERS.indexOf(word) + 1}`)];

/**
 * The fewest letters to add, drop, change or swap, for the word to be somewhere in the text.
 * @param {string} word
 * @param {string} text
 */
function slips(word, text) {
  const rows = [Array(text.length + 1).fill(0)];
  for (let at = 1; at <= word.length; at++) {
    const [above, row] = [rows[at - 1], [at]];
    for (let to = 1; to <= text.length; to++) {
      const swapped = at > 1 && to > 1 && word[at - 1] === text[to - 2] && word[at - 2] === text[to - 1];
      const changed = above[to - 1] + Number(word[at - 1] !== text[to - 1]);
      row.push(Math.min(above[to] + 1, row[to - 1] + 1, changed, swapped ? rows[at - 2][to - 2] + 1 : at));
    }
    rows.push(row);
  }
  return Math.min(...rows[word.length]);
}

/**
 * @param {string[]} texts
 * @param {string} typed
 * @param {(text: string, word: string) => boolean} test
 */
function any(texts, typed, test) {
  const words = spellings(typed);
  return texts.some((text) => spellings(text).some((spelling, way) => test(spelling, words[way])));
}

/** @type {Record<string, (text: string, word: string) => boolean>} */
const TESTS = {
  is: (text, word) => text === word,
  begins: (text, word) => text.startsWith(word),
  has: (text, word) => text.includes(word),
  nearly: (text, word) => slips(word, text) <= Math.min(2, Math.floor(word.length / 4)),
};

/**
 * Those that match, best first. Slips are forgiven only if no name matches without them.
 * @template {Listed} Game
 * @param {Game[]} games
 * @param {string} typed
 */
export function search(games, typed) {
  const words = typed.split(/\s+/).filter(squashed);
  if (!words.length) return [];
  const names = (/** @type {Game} */ game) => [game.name, ...game.aliases, game.recipe ? game.name : game.id];
  const whole = (/** @type {string} */ test) => games.filter((game) => any(names(game), typed, TESTS[test]));
  const byWord = (/** @type {string} */ test, /** @type {(game: Game) => string[]} */ texts) =>
    games.filter((game) => words.every((word) => any(texts(game), word, TESTS[test])));
  const named = [...whole("is"), ...whole("begins"), ...whole("has"), ...byWord("has", names)];
  const near = named.length ? [] : [...whole("nearly"), ...byWord("nearly", names)];
  const described = byWord("begins", (game) => `${game.name} ${game.family} ${game.summary}`.split(/[\s-]/));
  return [...new Set([...named, ...near, ...described])];
}
