// A list of games to pick from, with a search box and a button for each family.

import { fill, h } from "../dom.js";
import { button } from "../widgets.js";
import { span } from "../words.js";
import { search } from "./search.js";

/**
 * @template {Listed} Game
 * @typedef {object} Finding
 * @property {Game[]} games By family.
 * @property {(game: Game) => unknown} pick
 * @property {[string, Game[]][]} [leading] Groups to put before the families.
 * @property {number} [heads] How many are playing. Games that seat fewer are put away.
 * @property {(game: Game) => string} [note] What to say of a game, if not its summary.
 * @property {import("../dom.js").Child[]} [others] What there is to pick besides a game.
 */

/**
 * @param {string} name
 * @param {string} about
 * @param {() => unknown} pick
 */
export const entry = (name, about, pick, fit = "") =>
  button([h("b", "", name), fit && h("i", "", fit), h("small", "", about)], pick, { kind: "entry" });

/**
 * @template {Listed} Game
 * @param {Finding<Game>} finding
 */
export function finder({ games, pick, leading = [], heads = 0, note, others = [] }) {
  const over = (/** @type {Game} */ game) => heads - Math.max(...game.players);
  const fits = (/** @type {Game} */ game) => over(game) <= 0;
  const line = (/** @type {Game} */ game) => {
    const fit = fits(game) ? `${span(game.best_players)} players` : `${over(game)} sit${over(game) > 1 ? "" : "s"} out`;
    return entry(game.name, note?.(game) || game.summary, () => pick(game), fit);
  };
  const families = [...new Set(games.filter(fits).map((game) => game.family))];
  const inFamily = (/** @type {string} */ name) => games.filter((game) => game.family === name);
  const own = leading.flatMap(([, group]) => group).filter((game) => game.recipe);
  const everything = [...new Set([...own, ...games])];
  let family = "";

  /** @param {[string, Game[]]} group */
  const headed = ([title, group]) => (group.some(fits) ? [h("h3", "", title), ...group.filter(fits).map(line)] : []);

  /** @param {Game[]} among */
  function tooSmall(among, open = false) {
    const small = among.filter((game) => !fits(game));
    const title = `With some of the ${heads} sitting out in turn (${small.length})`;
    return small.length > 0 && h("details", { open }, h("summary", "", title), small.map(line));
  }

  function results() {
    const typed = box.value.trim();
    if (typed) {
      const found = search(everything, typed);
      if (!found.length) return [h("p", { role: "status" }, "No game here goes by that name."), ...others];
      return [...found.filter(fits).map(line), tooSmall(found, true)];
    }
    if (family) return [...headed([family, inFamily(family)]), tooSmall(inFamily(family))];
    const rest = families.flatMap((name) => headed([name, inFamily(name)]));
    return [...others, ...leading.flatMap(headed), ...rest, tooSmall(everything)];
  }

  function draw(only = "") {
    family = only;
    const chip = (/** @type {string} */ name) => {
      const narrow = () => {
        box.value = "";
        draw(name);
      };
      return button(name || "All", narrow, { pressed: name === family && !box.value });
    };
    fill(chips, ["", ...families].map(chip));
    fill(list, results());
    element.closest(".sheet-body")?.scrollTo(0, 0);
  }

  /** @type {HTMLInputElement} */
  const box = h("input", {
    type: "search",
    placeholder: "Search by any name",
    "aria-label": "Search the games",
    maxlength: 64,
    autocomplete: "off",
    spellcheck: "false",
    oninput: () => draw(),
  });
  const [chips, list] = [h("div", { class: "chips", role: "group", "aria-label": "Families" }), h("div", "found")];
  const element = h("div", "finder", h("div", "narrowing", box, chips), list);
  draw();
  return element;
}
