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
  const endings = beginnings(rest).map((part, at) => `${letters[0]}…${part}${at ? "…" : ""}`);
  const likeOthers = (/** @type {string} */ form) =>
    others.some((other) => other[0] === name[0] && other.includes(form.split("…")[1]));
  return [
    name,
    ...abbreviations(name).filter((form) => !taken.has(form)),
    ...own.map((start) => `${start}…`),
    ...endings.filter((form) => !likeOthers(form)),
    ...starts.map((start) => `${start}… ${seat + 1}`),
  ];
}
