// The builder. It has no rules: after each change it asks the server what the recipe makes.

import { inTurn } from "../api.js";
import { forgetGame, isSame, keepGame, keptNamesake } from "../calling/kept.js";
import { fill, h, redraw } from "../dom.js";
import { houseForm } from "../house.js";
import { ladder, paragraphs } from "../rulebook.js";
import { button, enable, field, toast } from "../widgets.js";
import { changed, MOST_SEATED, span } from "../words.js";
import { Draft, judge, UNNAMED } from "./draft.js";
import { share, startAgain } from "./sharing.js";
import { stepList } from "./steps.js";

export class Builder {
  /** Called at each change. */
  onedit = () => {};
  #name = this.#textBox("name", { maxlength: 64, placeholder: UNNAMED });
  #summary = this.#textBox("summary", { maxlength: 200 });
  #undo = button("Undo", () => this.#change(() => this.#draft.undo(), true));
  #steps = h("div", { "data-part": "steps" });
  #brief = h("p", "aside");
  #fields = h("div");
  #options = h("div", { "data-part": "options" });
  #rules = h("section", "in-words");
  #outlook = h("div", { class: "outlook", role: "status" });
  #actions = h("div", "buttons");
  #turn = inTurn();
  /** @type {Judged | undefined} */
  #judged;
  /** @type {Recipe | undefined} What that is the judgement of. */
  #judgedOf;
  #language;
  #choosing;
  #draft;

  /**
   * @param {Language} language
   * @param {import("../calling/chooser.js").Choosing} choosing What is done with the game.
   * @param {Recipe} [start]
   */
  constructor(language, choosing, start) {
    this.#language = language;
    this.#choosing = choosing;
    this.#draft = new Draft(language, start);
    const again = button("Start from…", () => startAgain(language, (recipe) => this.#restart(recipe)));
    const making = h(
      "div",
      "",
      h("div", "buttons", again, this.#undo),
      h("label", { class: "naming", "data-part": "name" }, h("b", "", "Name"), this.#name),
      h("h3", "", "The steps"),
      this.#steps,
      this.#brief,
      this.#fields,
      this.#options,
      h("label", { class: "naming", "data-part": "summary" }, h("b", "", "A line for the menu"), this.#summary),
    );
    this.element = h("div", "builder", making, this.#rules, h("div", "pinned", this.#outlook, this.#actions));
    this.#drawAndJudge(true);
  }

  /**
   * @param {"name" | "summary"} name
   * @param {import("../dom.js").Props} props
   * @returns {HTMLInputElement}
   */
  #textBox(name, props) {
    const oninput = () => this.#change(() => this.#draft.become({ ...this.#draft.recipe, [name]: box.value }, name));
    /** @type {HTMLInputElement} */
    const box = h("input", { ...props, autocomplete: "off", oninput });
    return box;
  }

  /**
   * @param {() => void} edit
   * @param {boolean} [whole] Whether it may have changed what is in any box.
   */
  #change(edit, whole) {
    edit();
    this.onedit();
    this.#drawAndJudge(whole);
  }

  /** @param {Partial<Recipe>} fields One that is undefined is taken out. */
  #set = (fields) => this.#change(() => this.#draft.become({ ...this.#draft.recipe, ...fields }));

  /** @param {Recipe} recipe */
  #restart = (recipe) => this.#change(() => this.#draft.become(recipe), true);

  #drawAndJudge(whole = false) {
    const { name, summary } = this.#draft.recipe;
    if (whole) {
      [this.#name.value, this.#summary.value, this.#judgedOf] = [name, summary ?? "", undefined];
      redraw(this.#options, null, () => []);
    }
    enable(this.#undo, this.#draft.canUndo);
    this.#drawSteps();
    this.#settled().catch((error) => fill(this.#outlook, h("p", "fault", error.message)));
  }

  /** Changes that come while one is being judged are then judged together. */
  #settled = () =>
    this.#turn(async () => {
      while (!this.#judged || this.#judgedOf !== this.#draft.recipe) {
        const { recipe } = this.#draft;
        [this.#judged, this.#judgedOf] = [await judge(recipe), recipe];
        if (recipe === this.#draft.recipe) this.#drawJudged(this.#judged);
      }
      return this.#judged;
    });

  #drawSteps() {
    const { steps, summary, name } = this.#draft.recipe;
    const preset = steps ? null : this.#judged?.preset;
    redraw(this.#steps, [steps, preset?.of, preset?.steps], () => {
      const change = (/** @type {string[]} */ next, focus = "") => {
        this.#set({ steps: next });
        /** @type {HTMLElement | null} */ (this.#steps.querySelector(`[data-key="${focus}"]`))?.focus();
      };
      if (steps) return stepList(this.#language, steps, change);
      if (!preset) return [h("p", "", "It has the steps of the game that it is built on.")];
      const { of, steps: open } = preset;
      return [
        h("p", "", `It plays as ${of} does${open ? "." : ", whose steps cannot be changed. Its house rules can."}`),
        open && button("Change the steps", () => this.#restart({ ...open, name, summary }), { kind: "adding" }),
      ];
    });
  }

  /** @param {Judged} judged */
  #drawJudged(judged) {
    const { rules, game, fault } = judged;
    this.#drawSteps();
    this.#drawFields(judged);
    this.#drawOptions(judged);
    this.#drawOutlook(judged);
    this.#summary.placeholder = judged.bare?.summary ?? "";
    fill(this.#brief, !fault && [rules.in_brief || game.summary, rules.wild_cards].join(" "));
    fill(
      this.#rules,
      h("h3", "", "The rules, in words"),
      fault ? h("p", "small", "They are written here as soon as the game can be dealt.") : paragraphs(rules.sections),
      !fault && rules.ranking.length > 0 && h("details", "", h("summary", "", "Hands, best first"), ladder(rules)),
    );
  }

  /** @param {Judged} judged */
  #drawFields({ fields }) {
    const { recipe } = this.#draft;
    const shown = this.#language.fields.filter(({ name }) => fields.includes(name) || recipe[name] !== undefined);
    const row = (/** @type {Language["fields"][0]} */ { name, label, help, choices }) => {
      const onchange = () => this.#set({ [name]: menu.selectedIndex ? choices[menu.selectedIndex][0] : undefined });
      /** @type {HTMLSelectElement} */
      const menu = h(
        "select",
        { "data-key": name, onchange },
        choices.map(([value, words]) => h("option", { selected: value === recipe[name] }, words)),
      );
      return h("div", { "data-part": name }, field(label, help, menu));
    };
    const facts = shown.map(({ name }) => [name, recipe[name]]);
    redraw(this.#fields, facts, () => (shown.length ? [h("h3", "", "The winner"), shown.map(row)] : []));
  }

  /** @param {Judged} judged Where the steps are at fault, the options stay as they were. */
  #drawOptions({ bare }) {
    if (!bare) return;
    const { name, summary, ...play } = bare.recipe ?? { name: "" };
    redraw(this.#options, play, () => {
      const change = (/** @type {Options} */ all) =>
        this.#set({ options: Object.fromEntries(changed(all, bare.usual)) });
      return [h("h3", "", "House rules"), houseForm(bare, this.#draft.recipe.options ?? {}, change).element];
    });
  }

  /** @param {Judged} judged */
  #drawOutlook({ fault, game }) {
    const isEmpty = this.#draft.recipe.steps?.length === 0;
    const parts = [...this.element.querySelectorAll("[data-part]")];
    const at = fault && !isEmpty && parts.find((it) => it.getAttribute("data-part") === `${fault.step ?? fault.field}`);
    for (const part of parts) part.classList.toggle("at-fault", part === at);
    if (!fault) {
      const most = Math.max(...game.players);
      const over = this.#choosing.heads - most;
      const room =
        over > 0 ? `, so ${over} here would sit out` : most > MOST_SEATED ? `; a table seats ${MOST_SEATED}` : "";
      fill(this.#outlook, h("p", "", `For ${span(game.players, most)} players${room}.`));
    } else if (isEmpty) fill(this.#outlook, h("p", "", "Add a step, or start from a game that you know."));
    else {
      const show = at && button("Show", () => at.scrollIntoView({ block: "center" }), { label: "Show where" });
      fill(this.#outlook, h("div", "fault", h("p", "", fault.message), show));
    }
    this.#drawActions(fault ? null : game);
  }

  /** @param {Listed | null} game */
  #drawActions(game) {
    const namesake = game && keptNamesake(game);
    const isKept = Boolean(game && namesake && isSame(game, namesake));
    /** @param {(judged: Judged) => unknown} work */
    const withGame = (work) => async () => {
      const judged = await this.#settled();
      if (judged.fault) return;
      await work(judged);
      this.#drawActions(judged.game);
    };
    const keep = withGame((judged) => {
      keepGame(judged.game);
      toast("Kept. It is now in this browser’s list of games.");
    });
    const forget = withGame((judged) => forgetGame(judged.game));
    const send = withGame((judged) => share(judged, Boolean(this.#choosing.seat)));
    const play = withGame((judged) => this.#choosing.pick(judged.game, {}));
    redraw(this.#actions, [Boolean(game), Boolean(namesake), isKept], () =>
      game
        ? [
            isKept
              ? button("Forget", forget, { sure: "For good?", key: "keep" })
              : button("Keep", keep, { sure: namesake ? "Replace the old one?" : undefined, key: "keep" }),
            button("Share", send),
            button(this.#choosing.done, play, { kind: "brass" }),
          ]
        : [],
    );
  }
}
