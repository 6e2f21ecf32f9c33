// Builds elements. Strings only ever become text nodes, so nothing that anyone types is markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Props */

/**
 * @param {Element} element
 * @param {Props} props
 * @param {(Child | Child[])[]} children
 */
function build(element, props, children) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (value || value === 0 || value === "") element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
}

/** @param {(Child | Child[])[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.flat().filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Props | string} props A string is the class.
 * @param {(Child | Child[])[]} children
 */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  build(element, typeof props === "string" ? { class: props || null } : props, children);
  return element;
}

/**
 * @param {string} tag
 * @param {Props} props
 * @param {(Child | Child[])[]} children
 */
export function svg(tag, props = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  build(element, props, children);
  return element;
}

/** @param {string} id A symbol of art.svg. */
export const art = (id, className = "icon") =>
  svg("svg", { class: className, "aria-hidden": true }, svg("use", { href: `#${id}` }));

/** @param {string} text */
export const unseen = (text) => h("span", "unseen", text);

/**
 * Replaces the children. Focus moves to the control with the same `data-key`, or else stays near.
 * @param {HTMLElement} parent
 * @param {(Child | Child[])[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const hadFocus = focused instanceof HTMLElement && focused !== parent && parent.contains(focused);
  parent.replaceChildren(...present(children));
  if (!hadFocus) return;
  const key = focused.dataset.key;
  const twin = parent.contains(focused) ? focused : key && parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (twin instanceof HTMLElement) twin.focus({ preventScroll: true });
  else focusOn(parent);
}

/** @param {HTMLElement} region */
export function focusOn(region) {
  if (!region.hasAttribute("tabindex")) region.tabIndex = -1;
  region.focus({ preventScroll: true });
}

/** @type {WeakMap<HTMLElement, string>} */
const drawnFrom = new WeakMap();

/**
 * Fills it only if the facts have changed, so that a tap or a selection in it is left alone.
 * @param {HTMLElement} parent
 * @param {unknown} facts
 * @param {() => (Child | Child[])[]} children
 */
export function redraw(parent, facts, children) {
  const text = JSON.stringify(facts);
  if (drawnFrom.get(parent) === text) return false;
  drawnFrom.set(parent, text);
  fill(parent, ...children());
  return true;
}

/** Letters may stand this far outside a closely set line. It is much less than another line. */
const OVERHANG = 4;

/** @param {HTMLElement} box */
export const overflows = (box, slack = 0) =>
  box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + slack;

/**
 * Fills it with the first wording that fits, or else the last.
 * @param {HTMLElement} box
 * @param {(Child | Child[])[]} wordings
 */
export function fillToFit(box, wordings) {
  const texts = present(wordings).map((part) => (typeof part === "string" ? part : part.textContent));
  const facts = () => JSON.stringify([texts, box.clientWidth, box.clientHeight, innerWidth]);
  if (drawnFrom.get(box) === facts()) return;
  for (const wording of wordings) {
    fill(box, wording);
    if (!overflows(box, OVERHANG)) break;
  }
  drawnFrom.set(box, facts());
}

/**
 * @param {HTMLElement} element
 * @param {Record<string, number>} pixels By the name of each style.
 */
export function position(element, pixels) {
  for (const [name, value] of Object.entries(pixels)) element.style.setProperty(name, `${value}px`);
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
