// Learn: a page for each game, made from its own description.

import { call, games, referenceTo, rulesOf } from "../api.js";
import { finder } from "../calling/finder.js";
import { keptGames } from "../calling/kept.js";
import { fill, h } from "../dom.js";
import { byLabel, houseForm, optionsIn } from "../house.js";
import { playBots } from "../opening.js";
import { DAGGER, ladder, paragraphs, verbs } from "../rulebook.js";
import { button } from "../widgets.js";
import { list, MOST_SEATED, number } from "../words.js";
import { fault, frame, menu } from "./frame.js";
import { addressFor, gameCalled, KEPT, linkTo } from "./naming.js";
import { fromFile } from "./open.js";
import { Viewer } from "./viewer.js";

const FEWEST_SAMPLED = 10;

/** @param {Listed[]} all */
function index(all) {
  const pick = (/** @type {Listed} */ game) => location.assign(linkTo("learn", game));
  const list = finder({ games: all, leading: [[KEPT, keptGames()]], pick });
  return frame("learn", "Learn", h("div", "paper", h("h1", "", "The games"), list));
}

/**
 * A sample is good for two figures, and for none if it met the kind only a few times.
 * @param {{chance: number, count: number} | undefined} found
 * @param {boolean} exact
 */
function inWords(found, exact) {
  if (!found || found.count < (exact ? 1 : FEWEST_SAMPLED)) return exact ? "never" : "hardly ever";
  if (found.chance > 0.2) return `${Math.round(100 * found.chance)}%`;
  const once = Math.round(1 / found.chance);
  return `1 in ${number(exact ? once : Number(once.toPrecision(2)))}`;
}

/**
 * @param {Frequencies[]} tables
 * @param {string} kind
 */
function howOften(tables, kind) {
  const odds = (/** @type {Frequencies} */ { kinds, cards, exact }) => {
    const words = inWords(
      kinds.find((each) => each.kind === kind),
      exact,
    );
    return h("span", "", words, tables.length > 1 && h("small", "", ` of ${cards}`));
  };
  return h("span", "often", tables.map(odds));
}

/** @param {Frequencies[]} tables */
function method(tables) {
  const sizes = tables.map((table) => table.cards);
  const dealt = tables.length > 1 ? `the best in ${list(sizes, "or")} cards` : tables[0].words;
  const sampled = tables.filter((table) => !table.exact);
  const some = sampled.length < tables.length ? "Beyond five cards they" : "They";
  return h(
    "p",
    "small",
    `The figures are for ${dealt}, dealt at random.`,
    sampled.length > 0 && ` ${some} are sampled.`,
  );
}

/**
 * @param {Rules} rules
 * @param {Frequencies[]} tables
 */
function hands(rules, tables) {
  const high = tables.filter((table) => table.contest === "hand");
  const second = tables.filter((table) => table.contest !== "hand");
  return [
    h("h2", "", "Hands, best first"),
    ladder(rules, (kind) => high.length > 0 && howOften(high, kind)),
    h("p", "", rules.ranking_notes),
    high.length > 0 && method(high),
    ...(second.length
      ? [
          h("h2", "", `For the ${second[0].contest} half`),
          ladder({ ...rules, ranking: second[0].ladder }, (kind) => howOften(second, kind)),
          method(second),
        ]
      : []),
  ];
}

/**
 * @param {GameInfo} game
 * @param {Options} options
 */
function workedDeal(game, options) {
  const stage = h("div", "", h("p", "small", "Dealing…"));
  const open = async () => {
    const { history, name } = await call("POST", "page/worked", { game: referenceTo(game), options });
    const source = fromFile(new Blob([history]), name);
    fill(stage, new Viewer(await source(), source).element);
  };
  open().catch((error) => fill(stage, fault(error)));
  const about = "A beginner’s game, from their seat. Step through it, and see what the coach makes of each choice.";
  return [h("h2", "", "A worked deal"), h("p", "", about), stage];
}

/**
 * @param {GameInfo} game
 * @param {Options} options
 */
const nextSteps = (game, options) => [
  h("a", { class: "button", href: addressFor("ask", game, options, { game: game.id }) }, "Ask about a hand"),
  game.drills.length > 0 &&
    h("a", { class: "button", href: addressFor(`practise/${game.id}`, game, options) }, "Practise"),
  button("Print", () => print()),
];

/**
 * @param {GameInfo} game
 * @param {Options} first
 */
async function page(game, first) {
  const [brief, ranking, full, trouble] = [h("section"), h("section"), h("section"), h("div")];
  const [worked, more, refused] = [h("section", "no-print"), h("div", "buttons no-print"), h("div")];
  let [level, players, asked] = ["medium", Math.min(4, Math.max(...game.players)), 0];

  /** @param {Options} options */
  async function describe(options) {
    const ask = ++asked;
    const rules = await rulesOf(referenceTo(game), options);
    if (ask !== asked) return;
    fill(trouble);
    fill(refused);
    fill(
      brief,
      rules.in_brief && [h("h2", "", "In brief"), h("p", "", rules.in_brief)],
      Object.keys(rules.actions).length > 0 && [h("h2", "", "On your turn"), verbs(rules)],
    );
    fill(full, h("h2", "", "The rules in full"), paragraphs(rules.sections));
    fill(worked, workedDeal(game, options));
    fill(more, nextSteps(game, options));
    if (!game.ranked) return;
    fill(ranking, hands(rules, []));
    call("POST", "page/frequencies", { game: referenceTo(game), options }).then(
      (tables) => ask === asked && fill(ranking, hands(rules, tables)),
      (error) => ranking.append(fault(error)),
    );
  }

  const house = houseForm(game, first, (options) => {
    history.replaceState(null, "", addressFor(`learn/${game.id}`, game, options));
    describe(options).catch((error) => {
      fill(trouble, fault(error));
      trouble.scrollIntoView({ block: "nearest" });
    });
  });
  // An address may hold options that are refused, and the form to mend them is on this page.
  await describe(first).catch(async (error) => {
    await describe(game.usual);
    const instead = h("p", "small", "These are the usual rules. The house options are further down.");
    fill(refused, fault(byLabel(error, game, first)), instead);
  });
  const seats = game.players
    .filter((many) => many <= MOST_SEATED)
    .map((many) => /** @type {[number, string]} */ ([many, String(many)]));
  const play = h(
    "div",
    "menus no-print",
    menu(
      "Bots",
      [
        ["easy", "Easy"],
        ["medium", "Medium"],
        ["hard", "Hard"],
      ],
      level,
      (value) => {
        level = value;
      },
    ),
    menu("Players", seats, players, (value) => {
      players = value;
    }),
    button("Play it now", () => playBots(referenceTo(game), level, players - 1, house.read()), { kind: "brass" }),
  );
  return frame(
    "learn",
    game.name,
    h(
      "article",
      "paper lesson",
      h("h1", "", game.name),
      h("p", "lead", game.summary),
      refused,
      play,
      brief,
      ranking,
      full,
      worked,
      h(
        "section",
        "",
        h("h2", "", "House options"),
        h("p", "small no-print", "Change one, and the rules and the worked deal change with it."),
        house.element,
        trouble,
      ),
      h("section", "", h("h2", "", "Where the rules come from"), h("p", "", `${game.source}.`), h("p", "", DAGGER)),
      more,
    ),
  );
}

/**
 * @param {string[]} path
 * @param {URLSearchParams} query
 * @returns {Promise<Shown>}
 */
export async function show([id], query) {
  if (!id) return { element: index(await games()) };
  const game = await gameCalled(id, query);
  return { element: await page(game, optionsIn(game, query)) };
}
