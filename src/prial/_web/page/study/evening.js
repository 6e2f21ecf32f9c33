// An evening, summed up: what was won, what mistakes cost, and the biggest of them.

import { Refusal } from "../api.js";
import { drawLine } from "../cards.js";
import { fill, h, redraw, sleep } from "../dom.js";
import { button, sheet } from "../widgets.js";
import { count, signed } from "../words.js";
import { inWords } from "./advice.js";
import { fault, tenths } from "./frame.js";
import { habitsIn, lostIn, note } from "./progress.js";
import { FROM_REVIEWS } from "./record.js";
import { lookOver } from "./viewer.js";

const [BIGGEST, GAMES_AT_ONCE, BUSY, PAUSE] = [5, 30, 429, 2000];

/**
 * @typedef {object} Evening
 * @property {string} key The same for as long as its games are.
 * @property {PlayedGame[]} games
 * @property {(game: number, first: number) => Promise<Marks>} marks
 * @property {(game: number) => import("./viewer.js").Source} source
 * @property {boolean} isOwn Whether it is known to be this browser's player's.
 */

/** @typedef {{id: string, marks: (Mark | Mistake)[]}} Marked */

/** @type {Map<string, Marked>} So that a second look, later in the evening, marks only the new games. */
const remembered = new Map();

/** @param {(Mark | Mistake)[]} marks */
const mistakesIn = (marks) =>
  marks.flatMap((mark) => ("best" in mark ? mark : [])).sort((one, other) => other.cost - one.cost);

/** @param {Marked[]} games */
function keep(games) {
  const fresh = games.filter(({ id, marks }) => note(marks, id));
  FROM_REVIEWS.bring(mistakesIn(fresh.flatMap((game) => game.marks)).map((mistake) => mistake.question));
}

/**
 * @param {string} label
 * @param {string} value
 */
const figure = (label, value) => h("div", "", h("dt", "", label), h("dd", "", value));

/** @param {Evening} evening */
export function review({ key, games, marks, source, isOwn }) {
  const [totals, status, worst, listed] = [h("dl", "totals"), h("div", { role: "status" }), h("div"), h("div")];
  const element = h("section", "evening", totals, status, worst, h("h2", "", "Every game"), listed);
  const markedIn = (/** @type {PlayedGame} */ game) => remembered.get(`${key} ${game.number}`);
  /** @type {(game: PlayedGame, move?: number) => Promise<void>} */
  const open = ({ number }, move) => lookOver(`Game ${number}`, source(number), move);
  let shown = GAMES_AT_ONCE;

  /**
   * @param {PlayedGame} game
   * @param {Mistake} mistake
   */
  const mistakeEntry = (game, { move, hand, chose, best, cost }) =>
    button(
      [
        h("b", "", inWords(chose)),
        h("i", "", `−${tenths(cost)}`),
        h(
          "small",
          "",
          `Game ${game.number}, ${game.name}`,
          hand.length > 0 && [" · ", ...drawLine([hand])],
          ". Best: ",
          inWords(best),
        ),
      ],
      () => open(game, move),
      { kind: "entry", key: `${game.number} ${move}` },
    );

  /** @param {PlayedGame} game */
  function gameEntry(game) {
    const found = markedIn(game)?.marks;
    const lost = lostIn(found ?? []);
    const words = found && `${count(found.length, "decision")}${lost ? `, ${tenths(lost)} lost to mistakes` : ""}`;
    const result = game.is_over ? signed(game.won) : "unfinished";
    const label = [
      h("b", "", `${game.number}. ${game.name}`),
      h("i", "", result),
      h("small", "", words ?? "Not yet marked"),
    ];
    return button(label, () => open(game), { kind: "entry", key: `game ${game.number}` });
  }

  /** @param {unknown} [error] */
  function draw(error) {
    const done = games.flatMap((game) => markedIn(game) ?? []);
    const all = done.flatMap((game) => game.marks);
    const [won, lost, isWhole] = [
      games.reduce((sum, game) => sum + game.won, 0),
      lostIn(all),
      done.length === games.length,
    ];
    const luck = `${won + lost < 0 ? "−" : "+"}${tenths(Math.abs(won + lost))}`;
    fill(
      totals,
      figure("Chips won", signed(won)),
      figure("Lost to mistakes", tenths(lost)),
      figure("Luck", isWhole ? luck : "…"),
    );
    const about = `${count(all.length, "decision")} in ${count(games.length, "game")}, each judged only on what you knew. Luck is the rest: the cards, and what the others did with theirs.`;
    const progress = h("progress", { max: games.length, value: done.length, "aria-label": "Games marked" });
    if (error) fill(status, fault(error), h("div", "buttons", button("Go on", work)));
    else
      fill(
        status,
        isWhole
          ? h("p", "small", about)
          : [progress, h("p", "small", `Marked ${done.length} of ${count(games.length, "game")}…`)],
      );
    const mistakes = games
      .flatMap((game) => mistakesIn(markedIn(game)?.marks ?? []).map((mistake) => ({ game, mistake })))
      .sort((one, other) => other.mistake.cost - one.mistake.cost)
      .slice(0, BIGGEST);
    const practise = h(
      "a",
      { class: "button", href: "#/practise/mistakes", onclick: () => keep(done) },
      "Practise your mistakes",
    );
    redraw(worst, [mistakes, isWhole], () =>
      mistakes.length
        ? [
            h("h2", "", "Your biggest mistakes"),
            mistakes.map(({ game, mistake }) => mistakeEntry(game, mistake)),
            isWhole && habitsIn(all),
            isWhole && h("div", "buttons", practise),
          ]
        : [isWhole && all.length > 0 && h("p", "judgement good", "✓ No mistakes")],
    );
    const more = () => {
      shown += GAMES_AT_ONCE;
      draw(error);
    };
    const latest = [...games].reverse().slice(0, shown);
    redraw(
      listed,
      latest.map((game) => Boolean(markedIn(game))),
      () => [latest.map(gameEntry), games.length > shown && button("Earlier games", more)],
    );
  }

  /** @param {PlayedGame} game */
  async function mark(game) {
    /** @type {Marked} */
    const marked = { id: "", marks: [] };
    for (let first = /** @type {number | null} */ (0); first !== null && element.isConnected; ) {
      /** @type {Marks | null} */
      const found = await marks(game.number, first).catch(async (error) => {
        if (!(error instanceof Refusal && error.status === BUSY)) throw error;
        return sleep(PAUSE).then(() => null);
      });
      if (!found) continue;
      marked.id = found.id;
      marked.marks.push(...found.marks);
      first = found.next;
      if (first === null) remembered.set(`${key} ${game.number}`, marked);
    }
  }

  /** For as long as it is on the page. */
  async function work() {
    try {
      for (const game of games) {
        if (!element.isConnected) return;
        if (!markedIn(game)) await mark(game).then(() => draw());
      }
      if (isOwn) keep(games.flatMap((game) => markedIn(game) ?? []));
    } catch (error) {
      draw(error);
    }
  }

  draw();
  setTimeout(work);
  return games.length ? element : h("p", "", "You have not finished a game here yet.");
}

/** @param {import("../api.js").Seat} seat */
export async function reviewAt(seat) {
  const { games, barred } = await seat.ask("/games");
  const reviewed = review({
    key: `${seat.link} ${seat.token}`,
    games,
    marks: (game, first) => seat.ask(`/games/${game}/marks?first=${first}`),
    source: (game) => (move) => seat.ask(`/games/${game}${move === undefined ? "" : `?move=${move}`}`),
    isOwn: true,
  });
  const leftOut = `This leaves out ${count(barred, "game")} from before the host let you back in, which the ledger counts.`;
  return barred ? h("div", "", h("p", "aside", leftOut), games.length > 0 && reviewed) : reviewed;
}

/** @param {import("../api.js").Seat} seat */
export async function reviewOver(seat) {
  sheet("Your evening", await reviewAt(seat)).dialog.classList.add("tall");
}
