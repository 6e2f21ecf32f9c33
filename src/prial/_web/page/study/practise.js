// Practise: drills for the decisions that need no sight of other players' cards.

import { call, gameFor, games, referenceTo } from "../api.js";
import { keptGames } from "../calling/kept.js";
import { cardsIn, drawHand } from "../cards.js";
import { fill, focusOn, h } from "../dom.js";
import { byLabel, optionsIn } from "../house.js";
import { choices } from "../table/choices.js";
import { Row } from "../table/row.js";
import { button } from "../widgets.js";
import { changed, count, houseRules } from "../words.js";
import { drawAdvice } from "./advice.js";
import { addressOf } from "./ask.js";
import { fault, frame, percent } from "./frame.js";
import { gameCalled, linkTo } from "./naming.js";
import { DrillRecord } from "./record.js";

const PLAYERS = 4;
/** @type {Record<string, [heading: string, task: string]>} */
const KINDS = {
  set: ["Setting hands", "Set these cards"],
  declare: ["In or out", "In or out"],
  draw: ["Drawing", "Choose your draw"],
  discard: ["Discarding", "Choose your discard"],
};

/** @param {GameInfo} game */
export const hasDrill = (game) => (game.question ?? "") in KINDS;

/**
 * Two house games may have one name.
 * @param {GameInfo} game
 * @param {Options} options
 */
const recordOf = (game, options) =>
  new DrillRecord(
    [game.recipe ? JSON.stringify(game.recipe) : game.id, ...changed(options, game.usual).flat()].join(" "),
  );

/** @param {Drill} question As it is remembered. */
const inShort = ({ cards, shared, cut }) => [cards, shared, cut].join("/").replace(/\/+$/, "");

/** @param {DrillRecord} record */
function standing(record) {
  const { answered, right, cost, unit, mistakes } = record.kept;
  if (!answered) return "";
  const mean = ["sweep", "game"].includes(unit) ? percent(cost / answered) : `${(cost / answered).toFixed(2)} ${unit}`;
  const parts = [
    `${right} of ${answered} right`,
    `average cost ${mean}`,
    mistakes.length && `${count(mistakes.length, "mistake")} to come back`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {GameInfo[]} all */
function index(all) {
  const link = (/** @type {GameInfo} */ game) =>
    h(
      "li",
      "",
      h(
        "a",
        { href: linkTo("practise", game) },
        h("b", "", game.name),
        h("small", "", standing(recordOf(game, game.usual)) || game.summary),
      ),
    );
  const drills = Object.entries(KINDS).flatMap(([kind, [words]]) => [
    h("h2", "", words),
    h("ul", "shelf", all.filter((game) => game.question === kind).map(link)),
  ]);
  return frame(
    "practise",
    "Practise",
    h(
      "div",
      "paper",
      h("h1", "", "Practise"),
      h("p", "", "Each answer shows what it cost. Your mistakes come back until you have them right."),
      drills,
    ),
  );
}

/**
 * @param {GameInfo} game
 * @param {Options} options
 */
function drill(game, options) {
  const house = houseRules(game, options);
  const record = recordOf(game, options);
  const players = Math.min(PLAYERS, Math.max(...game.players));
  const about = { game: referenceTo(game), options, players };
  const setting = game.question === "set";
  const [stage, score] = [h("div"), h("p", "small standing")];
  const drawScore = () => {
    const reset = () => {
      record.reset();
      drawScore();
    };
    const words = standing(record);
    fill(score, h("span", "", words), words && button("Reset", reset, { sure: "Sure?" }));
  };

  /**
   * @param {Drill} question
   * @param {string} own
   */
  async function judge(question, own) {
    const { cards, shared, cut } = question;
    /** @type {Answer} */
    const { advice } = await call("POST", "page/ask", { ...about, cards, shared, cut, own });
    if (!advice?.own || stage.dataset.cards !== question.cards) return;
    stage.dataset.cards = "";
    record.add(inShort(question), advice.own, advice.unit);
    drawScore();
    const address = addressOf({
      ...about,
      game,
      cards: cardsIn(cards),
      shared: cardsIn(shared),
      cut: cardsIn(cut),
      own,
    });
    const next = button("Next hand", deal, { kind: "brass" });
    const result = h("div", { role: "status" }, drawAdvice(advice));
    fill(
      stage,
      !setting && held(question),
      result,
      h("div", "pinned", h("div", "buttons", h("a", { class: "button", href: address }, "Open in Ask"), next)),
    );
    focusOn(result);
  }

  /** @param {Drill} question */
  function held({ cards, shared, cut, name, wilds }) {
    const row = new Row();
    row.set(cardsIn(cards));
    row.mark({ wild: wilds });
    row.fit({ width: 300, height: 90, largest: 64 });
    const piles = Object.entries({ Shared: shared, Cut: cut }).map(
      ([label, pile]) => pile && h("p", "laid", h("small", "", label), drawHand(cardsIn(pile), "", wilds)),
    );
    return h("div", "dealt", piles, row.element, h("p", "", name));
  }

  async function deal() {
    const [cards, shared, cut] = record.due().split("/");
    try {
      /** @type {Drill} */
      const question = await call("POST", "page/drill", { ...about, cards, shared, cut });
      const hand = !setting && held(question);
      /** @type {HTMLElement[]} */
      const own = hand
        ? [...hand.querySelectorAll(".row [data-card]")].map((it) => /** @type {HTMLElement} */ (it))
        : [];
      const faces = new Map(own.map((face) => [face.dataset.card ?? "", face]));
      const felt = { faces, wilds: question.wilds, stop: new AbortController().signal };
      const controls = h(
        "div",
        setting ? "" : "controls",
        choices(question.prompt, felt, (own) => judge(question, own)),
      );
      stage.dataset.cards = question.cards;
      fill(stage, cards && h("p", "aside", "You got this one wrong before."), h("div", "wooden", hand, controls));
    } catch (error) {
      fill(stage, fault(byLabel(error, game, options)), h("div", "buttons", button("Try again", deal)));
    }
  }

  fill(stage, h("p", "small", "Dealing…"));
  drawScore();
  deal();
  const task = KINDS[game.question ?? ""][1];
  return frame(
    "practise",
    `Practise ${game.name}`,
    h(
      "div",
      "paper drill",
      h("h1", "", game.name),
      h("p", "", `${task}, against ${count(players - 1, "other")} in the first deal.`),
      house.length > 0 && h("p", "small", `House rules – ${house.join("; ")}.`),
      stage,
      score,
    ),
  );
}

/**
 * @param {string[]} path
 * @param {URLSearchParams} query
 * @returns {Promise<Shown>}
 */
export async function show([id], query) {
  if (!id) {
    // A kept game that cannot be described just now is left out.
    const kept = await Promise.all(keptGames().map((game) => gameFor(referenceTo(game)).catch(() => [])));
    return { element: index([...kept.flat(), ...(await games())]) };
  }
  const game = await gameCalled(id, query);
  if (!hasDrill(game))
    throw new Error(`${game.name} has no drill. Those are for setting, drawing, discarding and in or out.`);
  return { element: drill(game, optionsIn(game, query)) };
}
