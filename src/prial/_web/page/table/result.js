// How a game ended: what each player gained or lost, and each contest in turn.

import { drawLine, drawName } from "../cards.js";
import { h } from "../dom.js";
import { iconButton } from "../widgets.js";
import { capital, count, list, number, signed } from "../words.js";
import { CARD } from "./geometry.js";
import { Row } from "./row.js";

const CARD_WIDTH = 30;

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
 * @param {Game} game
 * @param {ShownHand} hand
 */
function drawShown(game, { seat, who, cards, wilds, name, note, best }) {
  const row = new Row();
  row.set(cards);
  row.mark({ wild: wilds });
  const width = CARD_WIDTH * (1 + 0.56 * Math.max(2, cards.length - 1));
  row.fit({ width: Math.min(width, 140), height: 3 * CARD.head * CARD_WIDTH, largest: CARD_WIDTH, tucked: true });
  return h(
    "li",
    best ? "winner noted" : note ? "noted" : "",
    cards.length > 0 && row.element,
    h(
      "span",
      "",
      h("bdi", "", seat === null ? who : nameOf(game, seat)),
      name && h("small", "", drawName(capital(name))),
    ),
    note && h("b", "outcome", best ? `✓ ${note}` : note),
  );
}

/**
 * @param {Game} game
 * @param {ShownHand[]} hands
 */
function ownNearTop(game, hands) {
  const place = (/** @type {ShownHand} */ hand) =>
    hand.best ? 0 : hand.seat !== null && hand.seat === game.you ? 1 : 2;
  return [...hands].sort((one, other) => place(one) - place(other));
}

/**
 * @param {Game} game
 * @param {Contest} contest
 */
const drawContest = (game, { title, hands, lines }) =>
  h(
    "section",
    "contest",
    title && h("h3", "", title),
    h(
      "p",
      "",
      lines.flatMap((line, at) => [at > 0 && (line.length > 1 ? h("br") : " "), ...drawLine(line)]),
    ),
    hands.length > 0 &&
      h(
        "ul",
        hands.every((hand) => hand.cards.length === 1) ? "single-cards" : "",
        ownNearTop(game, hands).map((hand) => drawShown(game, hand)),
      ),
  );

/**
 * @param {Game} game
 * @param {Result} result
 * @param {() => void} dismiss
 */
export function drawResult(game, { contests, nets, first_deal }, dismiss) {
  const lastDeal = contests.at(-1)?.deal;
  const earlier = contests.filter((contest) => contest.deal !== lastDeal);
  const deals = [...new Set(earlier.map((contest) => contest.deal))];
  const ofDeal = (/** @type {number | undefined} */ deal) =>
    contests.filter((contest) => contest.deal === deal).map((contest) => drawContest(game, contest));
  const net = (/** @type {number} */ seat) =>
    h(
      "li",
      { class: nets[seat] > 0 ? "gain" : "", "data-seat": seat },
      h("bdi", "", nameOf(game, seat)),
      h("b", "", signed(nets[seat])),
    );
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
