// Review: opens a saved history in the viewer.

import { call } from "../api.js";
import { fill, h } from "../dom.js";
import { fault, frame, menu } from "./frame.js";
import { Viewer } from "./viewer.js";

const EVERY_CARD = -1;
const LARGEST = 1_000_000;

/**
 * @param {Blob} file
 * @param {number} seat
 * @returns {import("./viewer.js").Source}
 */
export const fromFile =
  (file, seat, game = 1) =>
  (move) =>
    call("POST", `page/history?seat=${seat}&game=${game}${move === undefined ? "" : `&move=${move}`}`, file);

/** @returns {Shown} */
export function show() {
  const [picks, stage] = [h("div", "menus"), h("div")];
  let asked = 0;

  /**
   * @param {File} file
   * @param {number} seat
   * @param {number} game
   */
  async function open(file, seat, game) {
    const ask = ++asked;
    try {
      if (file.size > LARGEST)
        throw new Error("The viewer takes files of up to 1 MB. For a larger one, use: prial replay");
      const source = fromFile(file, seat, game);
      /** @type {Replay} */
      const replay = await source();
      if (ask !== asked) return;
      const viewer = new Viewer(replay, source);
      /** @type {[number, string][]} */
      const seats = [...replay.game.names.entries(), [EVERY_CARD, "Every card showing"]];
      const numbers = Array.from(
        { length: replay.games ?? 1 },
        (_, at) => /** @type {[number, string]} */ ([at + 1, `Game ${at + 1}`]),
      );
      fill(
        picks,
        menu("From the seat of", seats, seat, (other) => open(file, other, game)),
        numbers.length > 1 && menu("Which game", numbers, game, (other) => open(file, 0, other)),
      );
      fill(stage, h("h2", "", replay.game.name), viewer.element);
      viewer.askAhead();
    } catch (error) {
      if (ask !== asked) return;
      fill(picks);
      fill(stage, fault(error));
    }
  }

  const chooser = h("input", { type: "file" });
  chooser.addEventListener("change", () => chooser.files?.[0] && open(chooser.files[0], 0, 1));
  const about =
    "Step through a game from any seat, with the coach’s view of each decision. At a table, tap “Look it over” when a game ends.";
  return {
    element: frame(
      "review",
      "Review",
      h(
        "div",
        "paper",
        h("h1", "", "Review"),
        h("p", "", about),
        h("label", "menu", h("small", "", "A history, a saved evening or a table’s proof"), chooser),
        picks,
        stage,
      ),
    ),
  };
}
