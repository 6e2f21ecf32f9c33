// Which cards are wild, by taps or in words. The server reads both, and says what it made of them.

import { call, inTurn } from "../api.js";
import { fill, h } from "../dom.js";
import { drawSwitches } from "./switches.js";

const PAUSE = 500;

/**
 * A row of the house-rules form. Like any control, it sends `change` events.
 * @param {Reference} game
 * @param {string} name
 * @param {HouseOption} option
 * @param {string} first
 */
export function wildCards(game, name, option, first) {
  const [reading, ranks, others] = [h("p", { role: "status" }), h("div", "ranks"), h("div", "chips")];
  const turn = inTurn();
  // The last that could be read, and the words in the box that it was read from.
  let [wild, readFrom] = [first, ""];
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /**
   * @param {string} typed
   * @param {string} [tap]
   */
  async function ask(typed, tap) {
    /** @type {WildCards} */
    const found = await call("POST", "page/wild", { game, typed, tap }).catch((fault) => ({ fault }));
    reading.className = found.fault ? "fault" : "reading";
    fill(reading, found.fault?.message ?? found.sentence);
    if (found.fault) return null;
    wild = found.wild;
    for (const holder of [ranks, others]) {
      const taps = found.taps.filter(({ name }) => (name.length === 1) === (holder === ranks));
      drawSwitches(holder, taps, ({ name }) => turn(() => tapOn(name)));
    }
    return found;
  }

  const announce = () => row.dispatchEvent(new Event("change", { bubbles: true }));

  /** @param {string} tap */
  async function tapOn(tap) {
    const found = await ask(wild, tap);
    if (!found) return;
    box.value = readFrom = found.words;
    announce();
  }

  async function readBox() {
    const typed = box.value;
    if (await ask(typed)) readFrom = typed;
  }

  /** @param {Event} event */
  async function finish(event) {
    event.stopPropagation();
    clearTimeout(timer);
    await turn(readBox);
    announce();
  }

  /** @type {HTMLInputElement} */
  const box = h("input", {
    name,
    placeholder: "Or in words: threes and nines",
    "aria-label": `${option.label}, in words`,
    maxlength: 1000,
    autocomplete: "off",
    autocapitalize: "off",
    enterkeyhint: "done",
    oninput: () => {
      clearTimeout(timer);
      timer = setTimeout(() => turn(readBox), PAUSE);
    },
    onchange: finish,
    // Enter would otherwise deal the game.
    onkeydown: (event) => {
      if (/** @type {KeyboardEvent} */ (event).key !== "Enter") return;
      event.preventDefault();
      box.blur();
    },
  });
  const row = h(
    "div",
    { class: "wild-cards", role: "group", "aria-label": option.label },
    h("b", "", option.label),
    ranks,
    others,
    box,
    reading,
  );
  turn(async () => {
    const found = await ask(first);
    if (box.value) return;
    if (found) box.value = readFrom = found.words;
    else {
      // What could not be read stays in the box, to be mended.
      box.value = first;
      wild = "";
    }
  });
  return { row, read: () => (box.value === readFrom ? wild : box.value).trim() || "none" };
}
