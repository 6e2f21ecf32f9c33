// How a game ended: what each player gained or lost, and each contest in turn.

import { drawLine, drawName } from "../cards.js";
import { h } from "../dom.js";
import { iconButton } from "../widgets.js";
import { capital, count, list, number, signed } from "../words.js";
import { CARD } from "./geometry.js";
import { Row } from "./row.js";

const CARD_WIDTH = 30;
const MOST_IN_A_LINE = 8;
/** With more hands than this, and another contest to follow, only the winners and your own are laid out. */
const MOST_HANDS = 4;

/**
 * @param {Game} game
 * @param {number} seat
 */
const nameOf = (game, seat) => (seat === game.you ? "You" : game.names[seat]);

/**
 * @param {Game} game
 * @param {number[]} nets
 */
function headline(game, nets) {
  if (game.you !== null) {
    const net = nets[game.you];
    return net ? `You ${net > 0 ? "gain" : "lose"} ${count(Math.abs(net), "chip")}` : "You break even";
  }
  const top = Math.max(...nets);
  const names = game.names.filter((_, seat) => nets[seat] === top);
  if (!top) return "Everyone breaks even";
  return names.length > 1 ? `${list(names)} gain ${number(top)} each` : `${names[0]} gains ${count(top, "chip")}`;
}

/**
 * @param {Card[]} cards
 * @param {Record<string, Card[]>} marks
 * @param {number} widest
 */
function drawRow(cards, marks, widest = 140) {
  const row = new Row();
  row.set(cards);
  row.mark(marks);
  const width = CARD_WIDTH * (1 + 0.56 * Math.max(2, cards.length - 1));
  row.fit({ width: Math.min(width, widest), height: 3 * CARD.head * CARD_WIDTH, largest: CARD_WIDTH, tucked: true });
  return row.element;
}

/**
 * Its own cards, with any that it does not use greyed, and then the shared ones that it does use.
 * @param {Game} game
 * @param {ShownHand} hand
 */
function drawShown(game, { seat, who, cards, shared, unused, wilds, name, note, best }) {
  const long = cards.length + shared.length > MOST_IN_A_LINE;
  const borrowed =
    shared.length > 0 &&
    h("span", "borrowed", h("span", { role: "img", "aria-label": "with" }, "+"), drawRow(shared, { wild: wilds }));
  const outcome = note && h("b", "outcome", best ? `✓ ${note}` : note);
  const crowded = long || borrowed;
  return h(
    "li",
    best ? "winner noted" : note ? "noted" : "",
    cards.length > 0 && h("span", long ? "made-of long" : "made-of", drawRow(cards, { wild: wilds, unused }), borrowed),
    h(
      "span",
      "",
      h("bdi", "", seat === null ? who : nameOf(game, seat)),
      name && h("small", "", drawName(capital(name))),
      crowded && outcome,
    ),
    !crowded && outcome,
  );
}

/**
 * The winners, your own, and then the rest.
 * @param {Game} game
 * @param {ShownHand[]} hands
 * @param {boolean} isLast
 */
function drawHands(game, hands, isLast) {
  const singles = hands.every((hand) => hand.cards.length === 1 && !hand.shared.length);
  const draw = (/** @type {ShownHand[]} */ some) =>
    some.length > 0 &&
    h(
      "ul",
      singles ? "single-cards" : "",
      some.map((hand) => drawShown(game, hand)),
    );
  const isOwn = (/** @type {ShownHand} */ hand) => hand.seat !== null && hand.seat === game.you;
  const first = [...hands.filter((hand) => hand.best), ...hands.filter((hand) => !hand.best && isOwn(hand))];
  const rest = hands.filter((hand) => !first.includes(hand));
  if (isLast || hands.length <= MOST_HANDS || rest.length < 2 || !first.length) return [draw([...first, ...rest])];
  return [draw(first), h("details", "", h("summary", "", count(rest.length, "other hand")), draw(rest))];
}

/**
 * @param {Game} game
 * @param {Contest} contest
 * @param {boolean} isLast
 */
const drawContest = (game, { title, piles, hands, lines }, isLast) =>
  h(
    "section",
    "contest",
    piles.map(({ label, cards, wilds }) =>
      h("div", "in-the-middle", h("b", "", label), drawRow(cards, { wild: wilds }, 200)),
    ),
    title && h("h3", "", title),
    h(
      "p",
      "",
      lines.flatMap((line, at) => [at > 0 && (line.length > 1 ? h("br") : " "), ...drawLine(line)]),
    ),
    drawHands(game, hands, isLast),
  );

/**
 * @param {Game} game
 * @param {Result} result
 * @param {() => void} dismiss
 */
export function drawResult(game, { contests, nets, first_deal, shown = [], wilds = [] }, dismiss) {
  const lastDeal = contests.at(-1)?.deal;
  const earlier = contests.filter((contest) => contest.deal !== lastDeal);
  const deals = [...new Set(earlier.map((contest) => contest.deal))];
  const ofDeal = (/** @type {number | undefined} */ deal) =>
    contests
      .filter((contest) => contest.deal === deal)
      .map((contest, at, all) => drawContest(game, contest, !all.slice(at + 1).some((it) => it.hands.length)));
  const net = (/** @type {number} */ seat) =>
    h(
      "li",
      { class: nets[seat] > 0 ? "gain" : "", "data-seat": seat },
      h("bdi", "", nameOf(game, seat)),
      h("b", "", signed(nets[seat])),
    );
  const unmarked = { who: "", shared: [], unused: [], name: "", note: "", best: false, wilds };
  const afterwards = {
    deal: 0,
    title: "Shown afterwards",
    piles: [],
    lines: [],
    hands: shown.map((hand) => ({ ...unmarked, ...hand })),
  };
  return h(
    "section",
    { class: "result", "aria-label": "The result" },
    h("header", "", h("h2", "", headline(game, nets)), iconButton("close", "Show the table", dismiss)),
    h(
      "div",
      { class: "result-body", tabindex: 0 },
      h(
        "ul",
        { class: "nets", "aria-label": "Gained and lost in all" },
        [...nets.keys()].sort((one, other) => nets[other] - nets[one]).map(net),
      ),
      shown.length > 0 && h("div", "afterwards", drawContest(game, afterwards, true)),
      deals.length > 0 && h("h3", "deal", `The last deal, number ${lastDeal}`),
      ofDeal(lastDeal),
      deals.length > 0 &&
        h(
          "details",
          "",
          h("summary", "", "Earlier deals"),
          first_deal > 1 && h("p", "small", `What came before deal ${first_deal} is in the review.`),
          deals.flatMap((deal) => [h("h3", "deal", `Deal ${deal}`), ...ofDeal(deal)]),
        ),
    ),
  );
}
