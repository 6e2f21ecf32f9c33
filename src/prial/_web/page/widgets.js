// Buttons, sheets and messages that every screen uses.

import { art, fill, h, unseen } from "./dom.js";
import { number } from "./words.js";

/** @typedef {import("./dom.js").Child} Child */

const DOUBLE_TAP = 400;
const SECOND_THOUGHTS = 4000;
const GAP = 6;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let toastTimer;

/**
 * @param {unknown} news
 * @param {HTMLElement} [control] What the player was using, and so is looking at.
 */
export function toast(news, control) {
  const box = /** @type {HTMLElement} */ (
    [...document.querySelectorAll("dialog[open] .toast")].at(-1) ?? document.getElementById("toast")
  );
  fill(box, h("p", "", news instanceof Error ? news.message : String(news)));
  const near = control?.isConnected && control.getBoundingClientRect();
  const above = near ? near.top - box.offsetHeight - GAP : 0;
  box.style.top = near ? `${above > 0 ? above : near.bottom + GAP}px` : "";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    for (const each of document.querySelectorAll("#toast, .toast")) each.replaceChildren();
  }, 5000);
}

/**
 * A button that ignores taps while its work is under way, and reports any refusal.
 * @param {string | Child[]} label
 * @param {() => unknown} work
 * @param {{kind?: string, key?: string, sure?: string, label?: string, title?: string, pressed?: boolean}} [how]
 *   With `sure`, it asks that and needs a second, separate tap.
 */
export function button(label, work, { kind = "", key, sure, label: spoken, title, pressed } = {}) {
  let armedAt = 0;
  let busy = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  const disarm = () => {
    armedAt = 0;
    element.classList.remove("armed");
    fill(element, label);
  };
  const onclick = async () => {
    if (busy || element.getAttribute("aria-disabled") === "true") return;
    if (sure && !armedAt) {
      armedAt = performance.now();
      element.classList.add("armed");
      fill(element, sure);
      timer = setTimeout(disarm, SECOND_THOUGHTS);
      return;
    }
    if (sure) {
      if (performance.now() - armedAt < DOUBLE_TAP) return;
      clearTimeout(timer);
      disarm();
    }
    busy = true;
    try {
      await work();
    } catch (error) {
      toast(error, element);
    }
    busy = false;
  };
  const props = {
    type: "button",
    class: kind || null,
    title,
    "aria-label": spoken,
    "aria-pressed": pressed,
    "aria-live": sure && "assertive",
  };
  /** @type {HTMLButtonElement} */
  const element = h(
    "button",
    { ...props, "data-key": key ?? spoken ?? (typeof label === "string" ? label : null), onclick },
    label,
  );
  return element;
}

/**
 * A button's words, with what it does beneath them. A screen reader has that from the button's title.
 * @param {string} words
 * @param {string} help
 */
export const explained = (words, help) => [h("span", "", words), h("small", { "aria-hidden": true }, help)];

/**
 * Disabled, but still able to hold the focus.
 * @param {HTMLElement} control
 * @param {boolean} enabled
 */
export const enable = (control, enabled) => control.setAttribute("aria-disabled", String(!enabled));

/**
 * @param {string} icon
 * @param {string} label
 * @param {() => unknown} work
 */
export const iconButton = (icon, label, work) =>
  button([art(`icon-${icon}`), unseen(label)], work, { kind: "bare", key: label, title: label });

/**
 * One of a few values.
 * @template T
 * @param {string} label
 * @param {[T, string][]} choices
 * @param {T} current
 * @param {(value: T) => unknown} choose
 */
export const segments = (label, choices, current, choose) =>
  h(
    "div",
    { class: "segments", role: "group", "aria-label": label },
    choices.map(([value, words]) =>
      button(words, () => choose(value), { key: label + words, pressed: value === current }),
    ),
  );

/**
 * @param {string} label
 * @param {string} help
 * @param {boolean} on
 * @param {(on: boolean) => unknown} change
 */
export function toggle(label, help, on, change) {
  const onchange = async () => {
    try {
      await change(box.checked);
    } catch (error) {
      box.checked = !box.checked;
      toast(error, box);
    }
  };
  const box = h("input", { type: "checkbox", checked: on, "data-key": label, onchange });
  return field(label, help, box);
}

/**
 * @param {string} label
 * @param {string} help
 * @param {HTMLElement} input
 */
export const field = (label, help, input) =>
  h("label", "field", h("span", "", h("b", "", label), help && h("small", "", help)), input);

/**
 * @param {string} label
 * @param {{value: number | null, min: number, max: number, optional?: boolean}} range
 */
export function wholeNumber(label, { value, min, max, optional }) {
  const box = h("input", {
    type: "number",
    inputmode: "numeric",
    required: !optional,
    value,
    min,
    max,
    "data-key": label,
  });
  const read = () => {
    if (box.validity.valid) return box.valueAsNumber;
    throw new Error(`The ${label.toLowerCase()} must be a whole number, from ${number(min)} to ${number(max)}.`);
  };
  return { box, read };
}

/**
 * A setting that takes effect as it is typed in. A refusal is said beside it, and puts it back.
 * @param {string} label
 * @param {string} help
 * @param {Parameters<typeof wholeNumber>[1] & {change: (value: number | null) => unknown}} how Null is an empty box.
 */
export function numberField(label, help, how) {
  const [{ box, read }, fault] = [wholeNumber(label, how), h("p", { class: "fault", role: "alert" })];
  box.addEventListener("change", async () => {
    fill(fault);
    try {
      const value = read();
      await how.change(Number.isNaN(value) ? null : value);
    } catch (error) {
      box.value = box.defaultValue;
      fill(fault, /** @type {Error} */ (error).message);
    }
  });
  return h("div", "", field(label, help, box), fault);
}

/**
 * A form that says what was wrong beside its buttons, and keeps what was typed.
 * @param {string} className
 * @param {() => unknown} work
 * @param {(Child | Child[])[]} children
 */
export function form(className, work, ...children) {
  const fault = h("p", { class: "fault", role: "alert" });
  let busy = false;
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (busy) return;
    busy = true;
    try {
      fill(fault);
      await work();
    } catch (error) {
      fill(fault, /** @type {Error} */ (error).message);
      fault.scrollIntoView({ block: "nearest" });
    }
    busy = false;
  };
  const element = h("form", { class: className, onsubmit, oninput: () => fill(fault) }, ...children, fault);
  element.querySelector(".pinned")?.prepend(fault);
  return element;
}

/**
 * A modal sheet, which closes on Escape or a tap outside it.
 * @param {string} title
 * @param {(Child | Child[])[]} children
 */
export function sheet(title, ...children) {
  const body = h("div", { class: "sheet-body", tabindex: 0 }, ...children);
  const heading = h("h2", "", title);
  const close = () => dialog.close();
  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { class: "sheet", "aria-label": title, onclose: () => dialog.remove() },
    h("div", "sheet-head", heading, iconButton("close", "Close", close)),
    body,
    h("div", { class: "toast", role: "alert" }),
  );
  // The second half of a double tap would land outside, and close it again.
  const opened = performance.now();
  dialog.addEventListener("pointerdown", (event) => {
    if (event.target === dialog && performance.now() - opened > DOUBLE_TAP)
      dialog.addEventListener("click", close, { once: true });
  });
  document.body.append(dialog);
  dialog.showModal();
  return { dialog, body, heading, close };
}

/** @param {string} words Why there is nothing else to show. */
export const troublePage = (words) =>
  h("main", "trouble", h("h1", "", "Prial"), h("p", "", words), h("a", { class: "button", href: "#/" }, "Front page"));

export function closeSheets() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Over plain HTTP browsers withhold the clipboard, so the old way is kept.
 * @param {string} text
 */
export async function copy(text) {
  const modern = await navigator.clipboard?.writeText(text).then(
    () => true,
    () => false,
  );
  if (modern) return toast("Copied.");
  const box = h("textarea", { readonly: true, rows: 8, "aria-label": "To copy" }, text);
  const { close } = sheet("Copy this", h("div", "stacked", box));
  box.select();
  if (!document.execCommand("copy")) return;
  close();
  toast("Copied.");
}

/**
 * @param {string} label
 * @param {string} url
 */
export function copyable(label, url) {
  /** @type {HTMLInputElement} */
  const box = h("input", { value: url, readonly: true, "aria-label": label, onfocus: () => box.select() });
  return h(
    "div",
    "copyable",
    box,
    button("Copy", () => copy(url)),
  );
}

/**
 * A table whose rows each begin with a name.
 * @param {string[]} headings
 * @param {string[][]} rows
 * @param {string[]} [foot]
 */
export function figures(headings, rows, foot) {
  const row = (/** @type {string[]} */ [name, ...cells]) =>
    h(
      "tr",
      "",
      h("th", { scope: "row" }, h("bdi", "", name)),
      cells.map((text) => h("td", "", text)),
    );
  const head = headings.map((words) => h("th", { scope: "col" }, words));
  return h(
    "table",
    "ledger",
    h("thead", "", h("tr", "", head)),
    h("tbody", "", rows.map(row)),
    foot && h("tfoot", "", row(foot)),
  );
}
