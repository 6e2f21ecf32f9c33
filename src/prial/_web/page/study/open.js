// Review: an evening at one of this browser's tables, or the games in a file.

import { call, Seat } from "../api.js";
import { fill, h } from "../dom.js";
import { checkLink, keptSeat, recall } from "../memory.js";
import { review, reviewAt } from "./evening.js";
import { fault, frame, menu } from "./frame.js";
import { Viewer } from "./viewer.js";

const [LARGEST, MOST_TABLES] = [1_000_000, 12];

/** @typedef {{names: string[], games: (Omit<PlayedGame, "won"> & {won: (number | null)[]})[]}} InFile */

/**
 * @param {Blob} file
 * @param {string} path
 * @param {Record<string, string | number | null | undefined>} query
 */
function about(file, path, query = {}) {
  const given = Object.entries(query).flatMap(([name, value]) =>
    (value ?? null) === null ? [] : [[name, String(value)]],
  );
  return call("POST", `page/history${path}?${new URLSearchParams(given)}`, file);
}

/**
 * @param {Blob} file
 * @param {string | null} name Null shows every card.
 * @returns {import("./viewer.js").Source}
 */
export const fromFile =
  (file, name, game = 1) =>
  (move) =>
    about(file, "", { name, game, move });

function opener() {
  const [picks, stage] = [h("div", "menus"), h("div")];
  let asked = 0;

  /**
   * @param {File} file
   * @param {InFile} inFile
   * @param {number} player Beyond the last, every card shows.
   */
  async function draw(file, inFile, player, number = 1) {
    const [{ names, games }, name] = [inFile, inFile.names[player] ?? null];
    const ask = ++asked;
    const players = /** @type {[number, string][]} */ ([...[...names, "Every card showing"].entries()]);
    const numbers = games.map((game) => /** @type {[number, string]} */ ([game.number, `Game ${game.number}`]));
    const isOneGame = name === null || games.length === 1;
    fill(
      picks,
      menu("From the seat of", players, player, (other) => draw(file, inFile, other).catch(refuse)),
      isOneGame &&
        games.length > 1 &&
        menu("Which game", numbers, number, (other) => draw(file, inFile, player, other).catch(refuse)),
    );
    const source = fromFile(file, name, number);
    const viewer = isOneGame && new Viewer(await source(), source);
    if (ask !== asked) return;
    const summary =
      name !== null &&
      review({
        key: JSON.stringify([file.name, file.size, file.lastModified, name]),
        games: games.flatMap(({ won, ...game }) => (won[player] === null ? [] : { ...game, won: won[player] })),
        marks: (game, first) => about(file, "/marks", { name, game, first }),
        source: (game) => fromFile(file, name, game),
        isOwn: false,
      });
    fill(stage, viewer && [h("h2", "", games[number - 1].name), viewer.element], summary);
    if (viewer) viewer.askAhead();
  }

  /** @param {unknown} error */
  function refuse(error) {
    fill(picks);
    fill(stage, fault(error));
  }

  /** @param {File} file */
  async function open(file) {
    const ask = ++asked;
    if (file.size > LARGEST)
      throw new Error("This page takes files of up to 1 MB. For a larger one, use: prial review");
    const inFile = await about(file, "/games");
    if (ask === asked) await draw(file, inFile, 0);
  }

  const chooser = h("input", { type: "file" });
  chooser.addEventListener("change", () => chooser.files?.[0] && open(chooser.files[0]).catch(refuse));
  return [h("label", "menu", h("small", "", "A history, a saved evening or a table’s proof"), chooser), picks, stage];
}

function ownTables() {
  const seats = Object.entries(recall("seats")).filter(([, seat]) => seat.token && seat.title);
  seats.sort(([, one], [, other]) => other.at - one.at);
  const links = seats.slice(0, MOST_TABLES).map(([home, { group, title, evening = 1, at }]) => {
    const day = new Date(at).toLocaleDateString(undefined, { dateStyle: "medium" });
    const href = `#/review/${home}${evening > 1 ? `.${evening}` : ""}`;
    return h("li", "", h("a", { href }, h("b", "", group ?? title), h("small", "", day)));
  });
  return links.length > 0 && [h("h2", "", "Your evenings"), h("ul", "shelf", links), h("h2", "", "A file")];
}

/**
 * @param {string[]} path
 * @returns {Promise<Shown>}
 */
export async function show([link]) {
  if (link) {
    checkLink(link);
    const evening = await reviewAt(new Seat(link, keptSeat(link)?.token ?? null));
    const back = h("p", "", h("a", { href: `#/t/${link}` }, "Back to the table"));
    return { element: frame("review", "Your evening", h("div", "paper", h("h1", "", "Your evening"), evening, back)) };
  }
  const words = "See what your mistakes cost, and step through any game with the coach’s view of each decision.";
  const paper = h("div", "paper", h("h1", "", "Review"), h("p", "", words), ownTables(), opener());
  return { element: frame("review", "Review", paper) };
}
