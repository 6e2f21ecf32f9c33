// Practise: drills for setting hands, and for in or out.

import { call, games } from "../api.js";
import { cardsIn } from "../cards.js";
import { fill, focusOn, h } from "../dom.js";
import { byLabel, optionsIn } from "../house.js";
import { choices } from "../table/choices.js";
import { Row } from "../table/row.js";
import { button } from "../widgets.js";
import { changed, count, houseRules } from "../words.js";
import { drawAdvice } from "./advice.js";
import { addressOf } from "./ask.js";
import { fault, frame, gameCalled, percent } from "./frame.js";
import { DrillRecord } from "./record.js";

const PLAYERS = 4;
const KINDS = { set: "Setting hands", declare: "In or out" };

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
        { href: `#/practise/${game.id}` },
        h("b", "", game.name),
        h("small", "", standing(new DrillRecord(game.id)) || game.summary),
      ),
    );
  const drills = Object.entries(KINDS).flatMap(([kind, words]) => [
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
  const record = new DrillRecord([game.id, ...changed(options, game.usual).flat()].join(" "));
  const about = { game: game.id, options, players: PLAYERS };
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
    /** @type {Answer} */
    const { advice } = await call("POST", "page/ask", { ...about, cards: question.cards, own });
    if (!advice?.own || stage.dataset.cards !== question.cards) return;
    stage.dataset.cards = "";
    record.add(question.cards, advice.own, advice.unit);
    drawScore();
    const address = addressOf({ ...about, game, cards: cardsIn(question.cards), own });
    const next = button("Next hand", deal, { kind: "brass" });
    const result = h("div", { role: "status" }, drawAdvice(advice));
    fill(
      stage,
      question.name && held(question),
      result,
      h("div", "pinned", h("div", "buttons", h("a", { class: "button", href: address }, "Open in Ask"), next)),
    );
    focusOn(result);
  }

  /** @param {Drill} question */
  function held({ cards, name, wilds }) {
    const row = new Row();
    row.set(cardsIn(cards));
    row.mark({ wild: wilds });
    row.fit({ width: 300, height: 90, largest: 64 });
    return h("div", "dealt", row.element, h("p", "", name));
  }

  async function deal() {
    const cards = record.due();
    try {
      /** @type {Drill} */
      const question = await call("POST", "page/drill", { ...about, cards });
      const felt = { faces: new Map(), wilds: question.wilds, stop: new AbortController().signal };
      const controls = h(
        "div",
        question.name ? "controls" : "",
        choices(question.prompt, felt, (own) => judge(question, own)),
      );
      stage.dataset.cards = question.cards;
      fill(
        stage,
        cards && h("p", "aside", "You got this one wrong before."),
        h("div", "wooden", question.name && held(question), controls),
      );
    } catch (error) {
      fill(stage, fault(byLabel(error, game, options)), h("div", "buttons", button("Try again", deal)));
    }
  }

  fill(stage, h("p", "small", "Dealing…"));
  drawScore();
  deal();
  const task = game.question === "set" ? "Set these cards" : "In or out";
  return frame(
    "practise",
    `Practise ${game.name}`,
    h(
      "div",
      "paper drill",
      h("h1", "", game.name),
      h("p", "", `${task}, against ${PLAYERS - 1} others in the first deal.`),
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
  const all = (await games()).filter((game) => game.question && game.question in KINDS);
  if (!id) return { element: index(all) };
  const game = gameCalled(all, id);
  return { element: drill(game, optionsIn(game, query)) };
}
