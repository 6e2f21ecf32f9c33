// How a game ended: what each player gained or lost, and each contest in turn.

import { drawLine } from "../cards.js";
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
function drawShown(game, { seat, who, cards, wilds, name, won }) {
  const row = new Row();
  row.set(cards);
  row.mark({ wild: wilds });
  const width = CARD_WIDTH * (1 + 0.56 * Math.max(2, cards.length - 1));
  row.fit({ width: Math.min(width, 140), height: 2 * CARD.head * CARD_WIDTH, largest: CARD_WIDTH, tucked: true });
  return h(
    "li",
    won ? "winner" : "",
    row.element,
    h("span", "", h("bdi", "", seat === null ? who : nameOf(game, seat)), name && h("small", "", capital(name))),
    won && h("b", "tick", "✓ Best"),
  );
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
      lines.flatMap((line) => [...drawLine(line), " "]),
    ),
    hands.length > 0 &&
      h(
        "ul",
        "",
        hands.map((hand) => drawShown(game, hand)),
      ),
  );

/**
 * @param {Game} game
 * @param {Result} result
 * @param {() => void} dismiss
 */
export function drawResult(game, { contests, nets, left_out }, dismiss) {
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
    { class: "result paper", "aria-label": "The result" },
    h("header", "", h("h2", "", headline(game, nets)), iconButton("close", "Show the table", dismiss)),
    h(
      "div",
      { class: "result-body", tabindex: 0 },
      h(
        "ul",
        { class: "nets", "aria-label": "Gained and lost in all" },
        [...nets.keys()].sort((one, other) => nets[other] - nets[one]).map(net),
      ),
      deals.length > 0 &&
        h(
          "details",
          "",
          h("summary", "", "Earlier deals"),
          left_out > 0 && h("p", "small", `${count(left_out, "contest")} came before these.`),
          deals.flatMap((deal) => [h("h3", "deal", `Deal ${deal}`), ...ofDeal(deal)]),
        ),
      deals.length > 0 && h("h3", "deal", `Deal ${lastDeal}`),
      ofDeal(lastDeal),
    ),
  );
}
