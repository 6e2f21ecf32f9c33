// Ask: tap in a hand, and get the coach's answer. The address holds the whole question.

import { call, gameFor, games, referenceTo } from "../api.js";
import { finder } from "../calling/finder.js";
import { keptGames } from "../calling/kept.js";
import { cardsIn, drawHand, drawLine } from "../cards.js";
import { fill, h, redraw } from "../dom.js";
import { byLabel, houseForm, optionsIn } from "../house.js";
import { setter } from "../table/setter.js";
import { button, copyable, sheet } from "../widgets.js";
import { houseRules, list } from "../words.js";
import { drawAdvice } from "./advice.js";
import { fault, frame, menu } from "./frame.js";
import { addressFor, gameCalled, KEPT } from "./naming.js";
import { drawOdds } from "./odds.js";
import { picker } from "./picker.js";

/** @typedef {"cards" | "shared" | "cut"} Pile */
/** @typedef {{game: GameInfo, options: Options, players: number, own: string | null} & Record<Pile, string[]>} Question */

/** @type {Record<Pile, string>} */
const PILES = { cards: "Your cards", shared: "Shared cards", cut: "The cut" };
const EVERY_PILE = /** @type {Pile[]} */ (Object.keys(PILES));
const NO_CARDS = { cards: [], shared: [], cut: [] };

/** @param {string | null} text */
function typedCards(text) {
  const tidy = (text ?? "")
    .replace(/10/g, "T")
    .replace(/[a-z2-9]{2}/gi, (card) => card[0].toUpperCase() + card[1].toLowerCase());
  return [...new Set(cardsIn(tidy))];
}

/**
 * @param {URLSearchParams} query
 * @returns {Promise<Question>}
 */
async function read(query) {
  const game = await gameCalled(query.get("game") ?? "three-card-brag", query);
  if (!game.ranked) throw new Error(`${game.name} has no hands to ask about.`);
  const players = Number.parseInt(query.get("players") ?? "", 10) || Math.min(4, Math.max(...game.players));
  const [cards, shared, cut] = EVERY_PILE.map((pile) => typedCards(query.get(pile)));
  return { game, options: optionsIn(game, query), players, cards, shared, cut, own: query.get("own") };
}

/** @param {Question} question */
const written = ({ cards, shared, cut }) => ({ cards: cards.join(""), shared: shared.join(""), cut: cut.join("") });

/** @param {Question} question */
export function addressOf(question) {
  const { game, options, players, own } = question;
  return addressFor("ask", game, options, { game: game.id, players, ...written(question), own: own ?? "" });
}

/** @param {(game: GameInfo) => unknown} choose */
async function chooseGame(choose) {
  const pick = async (/** @type {Listed} */ game) => {
    const whole = await gameFor(referenceTo(game));
    close();
    choose(whole);
  };
  const ranked = /** @type {Listed[]} */ ((await games()).filter((game) => game.ranked));
  const { close, dialog } = sheet("Which game?", finder({ games: ranked, leading: [[KEPT, keptGames()]], pick }));
  dialog.classList.add("tall");
}

/**
 * @param {string[]} _
 * @param {URLSearchParams} query
 * @returns {Promise<Shown>}
 */
export async function show(_, query) {
  let question = await read(query);
  /** @type {Answer} */
  let known = { sizes: [], pack: [], shared: 0, cut: 0, grows: false, in_order: false, face_up: [], half: null };
  /** @type {Pile} */
  let filling = "cards";
  let asked = 0;
  const [menus, house, piles, held, keys] = [h("div", "menus"), h("details"), h("div"), h("div", "held"), h("div")];
  const reply = h("section", { class: "reply", "aria-live": "polite", "aria-label": "The answer" });
  const room = (/** @type {Pile} */ pile) => (pile === "cards" ? Math.max(...known.sizes) : known[pile]);

  /** @param {Partial<Question>} change */
  function ask(change) {
    question = { ...question, own: null, ...change };
    history.replaceState(null, "", addressOf(question));
    draw();
    return answer();
  }

  /** @param {string} card */
  function tap(card) {
    const holder = EVERY_PILE.find((pile) => question[pile].includes(card));
    if (holder) return ask({ [holder]: question[holder].filter((it) => it !== card) });
    const pile = filling;
    const cards = [...question[pile].slice(0, room(pile) - 1), card];
    question = { ...question, [pile]: cards };
    moveOn();
    return ask({});
  }

  /** From a pile that is full, to the first that is not. */
  function moveOn() {
    filling = [filling, ...EVERY_PILE].find((pile) => question[pile].length < room(pile)) ?? filling;
  }

  /** @param {GameInfo} game */
  function another(game) {
    filling = "cards";
    ask({ game, options: game.usual, ...NO_CARDS, players: Math.min(question.players, Math.max(...game.players)) });
  }

  /** @param {Pile} pile */
  function drawPile(pile) {
    const choose = () => {
      filling = pile;
      draw();
    };
    const cards = question[pile].length ? drawHand(question[pile]) : h("i", "", "None yet");
    return button([h("small", "", PILES[pile]), cards], choose, { pressed: pile === filling, key: pile });
  }

  function draw() {
    const { game, options, players, cards } = question;
    redraw(menus, [referenceTo(game), players], () => [
      h(
        "div",
        "menu",
        h("small", "", "Game"),
        button(game.name, () => chooseGame(another), { kind: "chosen", label: `Game: ${game.name}`, key: "game" }),
      ),
      menu(
        "Players",
        game.players.map((many) => /** @type {[number, string]} */ ([many, String(many)])),
        players,
        (many) => ask({ players: many }),
      ),
    ]);
    house.open ||= houseRules(game, options).length > 0 && !house.hasChildNodes();
    redraw(house, referenceTo(game), () => [
      h("summary", "", "House rules"),
      houseForm(game, options, (next) => ask({ options: next })).element,
    ]);
    const all = EVERY_PILE.flatMap((pile) => question[pile]);
    const used = EVERY_PILE.filter((pile) => room(pile) > 0 || question[pile].length > 0);
    const clear = () => {
      filling = "cards";
      return ask(NO_CARDS);
    };
    const several = used.length > 1;
    const group = { class: "destinations", role: "group", "aria-label": "Where the next card goes" };
    fill(piles, several && h("div", group, used.map(drawPile), all.length > 0 && button("Clear", clear)));
    held.hidden = several;
    if (several) fill(held);
    else if (cards.length) fill(held, drawHand(cards), button("Clear", clear));
    else fill(held, h("p", "small", "Your cards will appear here."));
    fill(keys, picker(known.pack, all, tap));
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
    const body = { game: referenceTo(game), options, players, ...written(question), own };
    /** @type {Answer | Error} */
    const found = await call("POST", "page/ask", body).catch((error) => error);
    if (ask !== asked) return;
    reply.removeAttribute("aria-busy");
    if (found instanceof Error) return fill(reply, fault(byLabel(found, game, options)));
    const [before, now] = [known, found].map(({ pack, shared, cut }) => [pack, shared, cut].join());
    known = found;
    if (before !== now) {
      moveOn();
      draw();
    }
    if (!found.sizes.includes(cards.length)) {
      const many = `${list(found.sizes, "or")} ${Math.max(...found.sizes) > 1 ? "cards" : "card"}`;
      return fill(reply, h("p", "", `Tap in ${many}${found.in_order ? ", in the order dealt" : ""}.`));
    }
    fill(
      reply,
      found.name && h("h2", "", found.name),
      found.in_order && found.face_up.length > 0 && h("p", "small", "Face up: ", drawLine([found.face_up])),
      found.odds && drawOdds(found.odds, found, players),
      found.wanted && h("p", "", found.wanted),
      found.advice && [h("h2", "", "How to play it"), drawAdvice(found.advice), h("div", "buttons", compare(found))],
      copyable("This question’s address", location.href),
    );
    // While there are more cards to tap in, the pack stays where it is.
    if (EVERY_PILE.every((pile) => question[pile].length >= room(pile)) || found.advice)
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
      h("div", "paper columns", h("div", "", h("h1", "", "Ask the coach"), menus, house, piles, held, keys), reply),
    ),
  };
}
