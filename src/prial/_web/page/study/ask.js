// Ask: tap in a hand, and get the coach's answer. The address holds the whole question.

import { call, games } from "../api.js";
import { cardsIn, drawHand } from "../cards.js";
import { fill, h, redraw } from "../dom.js";
import { byLabel, houseForm, optionsIn, withOptions } from "../house.js";
import { setter } from "../table/setter.js";
import { button, copyable, sheet } from "../widgets.js";
import { count, houseRules, list } from "../words.js";
import { drawAdvice } from "./advice.js";
import { fault, frame, gameCalled, menu, percent } from "./frame.js";
import { picker } from "./picker.js";

/** @typedef {{game: GameInfo, options: Options, players: number, cards: string[], own: string | null}} Question */

/**
 * @param {GameInfo[]} all
 * @param {URLSearchParams} query
 * @returns {Question}
 */
function read(all, query) {
  const game = gameCalled(all, query.get("game") ?? "three-card-brag");
  const options = optionsIn(game, query);
  const typed = (query.get("cards") ?? "")
    .replace(/10/g, "T")
    .replace(/[a-z2-9]{2}/gi, (card) => card[0].toUpperCase() + card[1].toLowerCase());
  const players = Number.parseInt(query.get("players") ?? "", 10) || Math.min(4, Math.max(...game.players));
  return { game, options, players, cards: [...new Set(cardsIn(typed))], own: query.get("own") };
}

/** @param {Question} question */
export const addressOf = ({ game, options, players, cards, own }) =>
  withOptions("ask", game, options, { game: game.id, players, cards: cards.join(""), own: own ?? "" });

/**
 * @param {NonNullable<Answer["odds"]>} odds
 * @param {number} players
 */
function drawOdds({ win, tie, lose, exact, error }, players) {
  const parts = Object.entries({ win, tie, lose });
  const bar = parts.map(([name, chance]) => {
    const part = h("i", name);
    part.style.flexGrow = String(chance);
    return part;
  });
  const how = exact ? "This is exact." : `This is sampled, to within ${percent(error)}.`;
  return [
    h(
      "p",
      "chances",
      parts.map(([name, chance]) => h("span", "", h("b", "", percent(chance)), ` ${name} `)),
    ),
    h("div", "share", bar),
    h("p", "small", `At a showdown, as dealt, against ${count(players - 1, "random hand")}. ${how}`),
  ];
}

/**
 * @param {string[]} _
 * @param {URLSearchParams} query
 * @returns {Promise<Shown>}
 */
export async function show(_, query) {
  const all = (await games()).filter((game) => game.ranked);
  let question = read(all, query);
  /** @type {Answer} */
  let known = { sizes: [], pack: [] };
  let asked = 0;
  const [menus, house, held, keys] = [h("div", "menus"), h("details"), h("div", "held"), h("div")];
  const reply = h("section", { class: "reply", "aria-live": "polite", "aria-label": "The answer" });

  /** @param {Partial<Question>} change */
  function ask(change) {
    question = { ...question, own: null, ...change };
    history.replaceState(null, "", addressOf(question));
    draw();
    return answer();
  }

  /** @param {string} card */
  function tap(card) {
    const { cards } = question;
    const most = Math.max(...known.sizes);
    ask({ cards: cards.includes(card) ? cards.filter((it) => it !== card) : [...cards.slice(0, most - 1), card] });
  }

  function draw() {
    const { game, options, players, cards } = question;
    const another = (/** @type {GameInfo} */ next) =>
      ask({ game: next, options: next.usual, cards: [], players: Math.min(players, Math.max(...next.players)) });
    redraw(menus, [game.id, players], () => [
      menu(
        "Game",
        all.map((each) => /** @type {[GameInfo, string]} */ ([each, each.name])),
        game,
        another,
      ),
      menu(
        "Players",
        game.players.map((many) => /** @type {[number, string]} */ ([many, String(many)])),
        players,
        (many) => ask({ players: many }),
      ),
    ]);
    house.open ||= houseRules(game, options).length > 0 && !house.hasChildNodes();
    redraw(house, game.id, () => [
      h("summary", "", "House rules"),
      houseForm(game, options, (next) => ask({ options: next })).element,
    ]);
    fill(
      held,
      cards.length
        ? [drawHand(cards), button("Clear", () => ask({ cards: [] }))]
        : h("p", "small", "Your cards will appear here."),
    );
    fill(keys, picker(known.pack, cards, tap));
  }

  /** @param {Answer} found */
  function compare({ prompt, wilds }) {
    const choice = prompt?.choices[0];
    if (choice?.shape !== "set") return null;
    const open = () => {
      const { close, dialog } = sheet(
        "How would you set it?",
        setter(choice, wilds ?? [], (own) => Promise.all([close(), ask({ own })]), "Compare"),
      );
      dialog.classList.add("wooden");
    };
    return button("Compare with my own setting", open, { kind: "brass" });
  }

  async function answer() {
    const ask = ++asked;
    const { game, options, players, cards, own } = question;
    reply.setAttribute("aria-busy", "true");
    /** @type {Answer | Error} */
    const found = await call("POST", "page/ask", { game: game.id, options, players, cards: cards.join(""), own }).catch(
      (error) => error,
    );
    if (ask !== asked) return;
    reply.removeAttribute("aria-busy");
    if (found instanceof Error) return fill(reply, fault(byLabel(found, game, options)));
    const samePack = found.pack.join() === known.pack.join();
    known = found;
    if (!samePack) draw();
    if (!found.sizes.includes(cards.length))
      return fill(reply, h("p", "", `Tap in ${list(found.sizes, "or")} ${found.sizes[0] > 1 ? "cards" : "card"}.`));
    fill(
      reply,
      found.name && h("h2", "", found.name),
      found.odds && drawOdds(found.odds, players),
      found.advice && [h("h2", "", "How to play it"), drawAdvice(found.advice), h("div", "buttons", compare(found))],
      copyable("This question’s address", location.href),
    );
    reply.scrollIntoView({ block: "nearest" });
  }

  draw();
  await answer();
  if (known.sizes.includes(question.cards.length))
    requestAnimationFrame(() => reply.scrollIntoView({ block: "nearest" }));
  return {
    element: frame(
      "ask",
      "Ask",
      h("div", "paper columns", h("div", "", h("h1", "", "Ask the coach"), menus, house, held, keys), reply),
    ),
  };
}
