// Setting a long hand by tapping. The server has already ranked and named every three cards.

import { cardsIn, drawCard, spoken } from "../cards.js";
import { fill, h } from "../dom.js";
import { load, save } from "../memory.js";
import { button, enable } from "../widgets.js";
import { capital, plainName } from "../words.js";

/**
 * The best hand, then the best of what is left, and so on.
 * @param {Setting} choice
 */
function strongestFirst({ places }) {
  /** @type {string[][]} */
  const hands = [];
  for (const [text] of Object.entries(places).sort(([, one], [, other]) => other - one)) {
    const hand = cardsIn(text);
    if (!hands.flat().some((card) => hand.includes(card))) hands.push(hand);
  }
  return hands;
}

const MOST_UNFINISHED = 8;

/** Each is the cards held, and then the hands so far. A phone may reload the page at any time. */
const unfinished = () => load("unfinished", /** @type {string[][]} */ ([]));

/**
 * @param {string} held
 * @param {string[][]} hands
 */
function keep(held, hands) {
  const others = unfinished().filter(([cards]) => cards !== held);
  const own = hands.flat().length ? [[held, ...hands.map((hand) => hand.join(""))]] : [];
  save("unfinished", [...others, ...own].slice(-MOST_UNFINISHED));
}

const ORDINALS = ["First", "Second", "Third", "Fourth"];

/**
 * @param {Setting} choice
 * @param {string[]} wilds
 * @param {(action: string) => unknown} answer
 * @param {string} done The words on the last button.
 */
export function setter(choice, wilds, answer, done = "Set") {
  const key = [...choice.cards].sort().join("");
  const [, ...placed] = unfinished().find(([cards]) => cards === key) ?? [];
  let hands = Array.from({ length: choice.hands }, (_, at) => cardsIn(placed[at] ?? ""));
  /** @type {string[][][]} */
  const past = [];
  const element = h("div", "setter");
  const held = choice.cards.length;
  element.style.setProperty("--across", String(held > 7 ? Math.ceil(held / 2) : held));
  element.classList.toggle("crowded", choice.hands > 3);

  const inOrder = (/** @type {string[]} */ hand) => choice.cards.filter((card) => hand.includes(card));
  const placeOf = (/** @type {string[]} */ hand) => choice.places[hand.join("")] ?? hand.length - 4;

  /** @param {string[][]} next */
  function change(next) {
    past.push(hands);
    hands = next.map(inOrder);
    if (choice.ordered) hands.sort((one, other) => placeOf(other) - placeOf(one));
    draw();
  }

  /** @param {string} card */
  function tap(card) {
    const gap = hands.findIndex((hand) => hand.length < 3);
    if (hands.flat().includes(card)) change(hands.map((hand) => hand.filter((held) => held !== card)));
    else if (gap >= 0) change(hands.map((hand, at) => (at === gap ? [...hand, card] : hand)));
  }

  /**
   * @param {string} card
   * @param {string} key
   * @param {boolean} [pressed]
   */
  function tappable(card, key, pressed) {
    const label = `${key === "held" ? "" : "Take back "}${spoken(card)}${wilds.includes(card) ? ", wild" : ""}`;
    return button([drawCard(card)], () => tap(card), {
      kind: `slot${wilds.includes(card) ? " wild" : ""}`,
      key: key + card,
      label,
      pressed,
    });
  }

  /**
   * @param {string[]} hand
   * @param {number} at
   */
  function drawSet(hand, at) {
    const name = hand.length === 3 ? plainName(choice.names[placeOf(hand)]) : "";
    const open = at === hands.findIndex((each) => each.length < 3);
    return h(
      "div",
      { class: open ? "set open" : "set", role: "group", "aria-label": `${ORDINALS[at]} hand` },
      h(
        "span",
        "three",
        [0, 1, 2].map((place) => (hand[place] ? tappable(hand[place], "set") : h("span", "gap"))),
      ),
      h("span", "label", capital(name) || (open ? "Tap cards below" : `${ORDINALS[at]} hand`)),
    );
  }

  function draw() {
    const used = hands.flat();
    keep(key, hands);
    const undo = button("Undo", () => {
      hands = past.pop() ?? hands;
      draw();
    });
    const finish = async () => {
      await answer(`set ${hands.map((hand) => hand.join("")).join(" ")}`);
      keep(key, []);
    };
    const send = button(done, finish, { kind: "brass", key: "set" });
    enable(undo, past.length > 0);
    enable(send, used.length === 3 * choice.hands);
    fill(
      element,
      h("div", "sets", hands.map(drawSet)),
      h(
        "div",
        { class: "tray", role: "group", "aria-label": "Your cards" },
        choice.cards.map((card) => tappable(card, "held", used.includes(card))),
      ),
      h(
        "div",
        "buttons",
        undo,
        button("Strongest first", () => change(strongestFirst(choice))),
        send,
      ),
    );
  }

  draw();
  return element;
}
