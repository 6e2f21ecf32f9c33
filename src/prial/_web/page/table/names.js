// Shorter forms of a player's name, for where the whole will not fit.

/** @param {string} name */
function abbreviations(name) {
  const words = name.split(/\s+/);
  if (words.length < 2) return [];
  const [first, last] = [words[0], words[words.length - 1]];
  return [`${first} ${[...last][0]}.`, first, `${[...first][0]}. ${last}`, last];
}

/**
 * @param {string[]} letters
 * @returns {string[]} From the longest to the shortest.
 */
const beginnings = (letters) =>
  letters.map((_, at) =>
    letters
      .slice(0, letters.length - at)
      .join("")
      .trimEnd(),
  );

/**
 * Longest first. None could be taken for another player's: the last few end with the seat's number.
 * @param {string[]} names
 * @param {number} seat
 */
export function shortNames(names, seat) {
  const [name, others] = [names[seat], names.filter((_, at) => at !== seat)];
  const letters = [...name];
  const taken = new Set(others.flatMap((other) => [other, ...abbreviations(other)]));
  const starts = beginnings(letters).slice(1, -1);
  const own = starts.filter((start) => !others.some((other) => other.startsWith(start)));
  const shared = starts.length - own.length;
  // Where names begin alike, what tells them apart is kept.
  const rest = shared > 1 ? letters.slice(shared + 1) : [];
  const ending = rest.join("");
  const alike = others.filter((other) => other.startsWith(letters[0]));
  const hasOwnEnding = ending && !alike.some((other) => other.endsWith(ending));
  const heads = hasOwnEnding ? beginnings(letters.slice(0, shared - 1)) : [];
  const middles = beginnings(rest).filter((part, at) => at > 0 && !alike.some((other) => other.includes(part)));
  return [
    name,
    ...abbreviations(name).filter((form) => !taken.has(form)),
    ...own.map((start) => `${start}…`),
    ...heads.map((head) => `${head}…${ending}`),
    ...middles.map((part) => `${letters[0]}…${part}…`),
    ...starts.map((start) => `${start}… ${seat + 1}`),
    `${letters[0]}${seat + 1}`,
  ];
}
