// Practise: the drills on offer, your own mistakes, and how you are getting on.

import { call, gameFor, games, referenceTo } from "../api.js";
import { keptGames } from "../calling/kept.js";
import { h } from "../dom.js";
import { byLabel, optionsIn } from "../house.js";
import { segments } from "../widgets.js";
import { changed, houseRules } from "../words.js";
import { Stage, standing } from "./drill.js";
import { frame, menu } from "./frame.js";
import { addressFor, gameCalled } from "./naming.js";
import { drawProgress } from "./progress.js";
import { PLAYERS } from "./question.js";
import { DrillRecord, FROM_REVIEWS } from "./record.js";

/** @type {Record<string, string>} */
const KINDS = {
  vie: "Betting",
  set: "Setting hands",
  declare: "In or out",
  draw: "Drawing",
  discard: "Discarding",
};
const [AT_FIRST, MOST_PLAYERS] = [4, 8];

/**
 * Two house games may have one name.
 * @param {GameInfo} game
 * @param {Options} options
 * @param {string} kind
 */
function recordOf(game, options, kind) {
  const name = game.recipe ? JSON.stringify(game.recipe) : game.id;
  const later = kind === game.drills[0] ? [] : [kind];
  return new DrillRecord([name, ...changed(options, game.usual).flat(), ...later].join(" "));
}

/**
 * @param {string} href
 * @param {string} name
 * @param {string} words
 */
const entry = (href, name, words) => h("li", "", h("a", { href }, h("b", "", name), h("small", "", words)));

/** @param {GameInfo[]} all */
function index(all) {
  const drills = Object.entries(KINDS).flatMap(([kind, heading]) => {
    const link = (/** @type {GameInfo} */ game) =>
      entry(
        addressFor(`practise/${game.id}`, game, game.usual, { drill: kind }),
        game.name,
        standing(recordOf(game, game.usual, kind)) || game.summary,
      );
    const links = all.filter((game) => game.drills.includes(kind)).map(link);
    const [first, rest] = [links.slice(0, AT_FIRST), links.slice(AT_FIRST)];
    const more = rest.length > 0 && h("details", "", h("summary", "", `${rest.length} more`), h("ul", "shelf", rest));
    return [h("h2", "", heading), h("ul", "shelf", first), more];
  });
  const waiting = standing(FROM_REVIEWS) || "Review an evening, and its mistakes come back here.";
  return frame(
    "practise",
    "Practise",
    h(
      "div",
      "paper",
      h("h1", "", "Practise"),
      h("p", "", "Each answer shows what it cost. Your mistakes come back until you have them right."),
      h("ul", "shelf own", entry("#/practise/mistakes", "Your own mistakes", waiting)),
      drawProgress(),
      drills,
    ),
  );
}

/**
 * @param {string} title
 * @param {Stage} stage
 * @param {import("../dom.js").Child[]} about
 */
const page = (title, stage, ...about) =>
  frame(
    "practise",
    `Practise: ${title}`,
    h("div", "paper drill", h("h1", "", title), about, stage.element, stage.score),
  );

/** @param {Question} question */
const again = (question) => call("POST", "page/spot/drill", question);

function ownMistakes() {
  const stage = new Stage(FROM_REVIEWS);
  stage.spots(async () => {
    const missed = FROM_REVIEWS.next();
    return missed && "question" in missed ? [await again(missed.question), missed] : null;
  });
  return page("Your own mistakes", stage);
}

/**
 * @param {GameInfo} game
 * @param {URLSearchParams} query
 */
function drill(game, query) {
  const options = optionsIn(game, query);
  const kind = game.drills.find((each) => each === query.get("drill")) ?? game.drills[0];
  const counts = game.players.filter((many) => many <= MOST_PLAYERS);
  const players =
    counts.find((many) => many === Number(query.get("players"))) ?? Math.min(PLAYERS, Math.max(...counts));
  const isWhole = kind === "vie" && query.has("whole");
  const go = (/** @type {Options} */ change) => {
    const chosen = { drill: kind, players, whole: isWhole ? "yes" : "", ...change };
    location.hash = addressFor(`practise/${game.id}`, game, options, chosen);
  };
  const [about, record] = [{ game: referenceTo(game), options, players }, recordOf(game, options, kind)];
  const stage = new Stage(record, (error) => byLabel(error, game, options));
  const deal = async () => {
    const missed = record.due();
    if (missed && "question" in missed) return [await again(missed.question), missed];
    const [cards, shared, cut] = missed?.cards.split("/") ?? [];
    const told = [cards, shared && `shared ${shared}`, cut && `cut ${cut}`].filter(Boolean).join("; ");
    return [await call("POST", "page/drill", { ...about, kind, told }), missed];
  };
  if (isWhole) stage.hands(about);
  else stage.spots(/** @type {Parameters<Stage["spots"]>[0]} */ (deal));
  const house = houseRules(game, options);
  /** @type {[boolean, string][]} */
  const ways = [
    [false, "Single spots"],
    [true, "Whole hands"],
  ];
  return page(
    game.name,
    stage,
    h(
      "div",
      "menus",
      kind === "vie"
        ? segments("Drill", ways, isWhole, (whole) => go({ whole: whole ? "yes" : "" }))
        : h("p", "", `${KINDS[kind]}, in the first deal.`),
      menu(
        "Players",
        counts.map((many) => /** @type {[number, string]} */ ([many, String(many)])),
        players,
        (many) => go({ players: many }),
      ),
    ),
    house.length > 0 && h("p", "small", `House rules – ${house.join("; ")}.`),
  );
}

/**
 * @param {string[]} path
 * @param {URLSearchParams} query
 * @returns {Promise<Shown>}
 */
export async function show([id], query) {
  if (id === "mistakes") return { element: ownMistakes() };
  if (!id) {
    // A kept game that cannot be described just now is left out.
    const kept = await Promise.all(keptGames().map((game) => gameFor(referenceTo(game)).catch(() => [])));
    return { element: index([...kept.flat(), ...(await games())]) };
  }
  const game = await gameCalled(id, query);
  if (!game.drills.length) throw new Error(`${game.name} has no drill. Ask about any spot in it instead.`);
  return { element: drill(game, query) };
}
