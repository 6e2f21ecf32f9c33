// A game's rules, in its own words, for the options in force.

import { gameFor, rulesOf } from "./api.js";
import { cardsIn, drawHand } from "./cards.js";
import { h } from "./dom.js";
import { sheet } from "./widgets.js";
import { capital, houseRules } from "./words.js";

export const DAGGER = "† marks what the source leaves open: it follows pagat.com, or is our own ruling.";

/** @param {Rules["sections"]} sections */
export const paragraphs = (sections) =>
  sections.map(({ heading, text }) => h("p", "", h("b", "", `${heading}. `), text));

/**
 * @param {Rules} rules
 * @param {(kind: string) => import("./dom.js").Child} [beside]
 */
export const ladder = (rules, beside) =>
  h(
    "ol",
    "ladder",
    rules.ranking.map((rung) =>
      h(
        "li",
        "",
        drawHand(cardsIn(rung.example)),
        h("span", "", h("b", "", capital(rung.label)), h("small", "", capital(rung.meaning))),
        beside?.(rung.kind),
      ),
    ),
  );

/** @param {Rules} rules */
export const verbs = (rules) =>
  h(
    "dl",
    "terms",
    Object.entries(rules.actions).flatMap(([verb, meaning]) => [
      h("dt", "", rules.labels[verb]),
      h("dd", "", `${capital(meaning)}.`),
    ]),
  );

/**
 * The paragraphs that house rules have changed.
 * @param {Rules} rules
 * @param {Rules} usual
 */
export function differences(rules, usual) {
  const texts = new Set(usual.sections.map((section) => section.text));
  const sections = rules.sections.filter((section) => !texts.has(section.text));
  if (rules.ranking_notes !== usual.ranking_notes) sections.push({ heading: "Hands", text: rules.ranking_notes });
  return paragraphs(sections);
}

/**
 * @param {Reference} called
 * @param {Options} options
 * @param {string | null} [chooser]
 */
export async function showRules(called, options, chooser) {
  const game = await gameFor(called);
  const house = houseRules(game, options);
  const [rules, plain] = await Promise.all([rulesOf(called, options), house.length > 0 && rulesOf(called, game.usual)]);
  sheet(
    rules.name,
    game.recipe?.summary && rules.in_brief && h("p", "lead", game.summary),
    h("p", "lead", rules.in_brief || rules.summary),
    chooser && h("p", "", h("bdi", "", chooser), " chose this game."),
    rules.wild_cards && h("p", "", h("b", "", rules.wild_cards)),
    plain &&
      h("section", "aside", h("h3", "", "House rules"), h("p", "", `${house.join(". ")}.`), differences(rules, plain)),
    Object.keys(rules.actions).length > 0 && [h("h3", "", "What you can do"), verbs(rules)],
    rules.ranking.length > 0 && [h("h3", "", "Hands, best first"), ladder(rules), h("p", "", rules.ranking_notes)],
    h("h3", "", "How it goes"),
    paragraphs(rules.sections),
    h("p", "small", DAGGER),
  );
}
