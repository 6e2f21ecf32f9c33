// Cards that slide and turn, and chips that travel.

import { h } from "../dom.js";
import { brief } from "../words.js";

const calm = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(.2, .7, .3, 1)";

export const isStill = () => calm.matches || document.hidden;

/** @param {DOMRect} box */
const centre = (box) => [box.left + box.width / 2, box.top + box.height / 2];

/**
 * @param {HTMLElement} card
 * @param {DOMRect} from
 * @param {boolean} dealt
 */
export function slide(card, from, dealt = false, delay = 0) {
  const box = card.getBoundingClientRect();
  const [[x, y], [endX, endY]] = [centre(from), centre(box)];
  if (!box.width || Math.hypot(x - endX, y - endY) < 2) return;
  const shape = dealt ? "scale(.5) rotate(-25deg)" : `scale(${from.width / box.width})`;
  const times = box.width / card.offsetWidth; // the table screen is magnified
  const start = {
    transform: `translate(${(x - endX) / times}px, ${(y - endY) / times}px) ${shape}`,
    opacity: dealt ? 0 : 1,
    offset: 0,
  };
  card.animate([start, { opacity: 1, offset: 0.15 }], { duration: 420, delay, easing: EASE, fill: "backwards" });
}

/** @param {HTMLElement} card */
export function turnOver(card) {
  card.animate([{ transform: "perspective(300px) rotateY(90deg) scale(1.15)", offset: 0 }], {
    duration: 360,
    easing: EASE,
  });
}

/**
 * @param {HTMLElement} thing
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {number} duration
 */
function fly(thing, from, to, duration) {
  const at = (/** @type {DOMRect} */ box) => `translate(${centre(box).join("px, ")}px) translate(-50%, -50%)`;
  const flier = h("div", { class: "flier", "aria-hidden": true }, thing);
  document.body.append(flier);
  const path = [{ transform: at(from) }, { opacity: 1, offset: 0.9 }, { transform: at(to), opacity: 0 }];
  const flight = flier.animate(path, { duration, easing: "ease-in-out" });
  flight.onfinish = flight.oncancel = () => flier.remove();
}

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 */
export function throwAway(from, to) {
  const card = h("span", "card back");
  card.style.setProperty("--card", `${from.width}px`);
  fly(card, from, to, 380);
}

/**
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {number} chips
 */
export const sendChips = (from, to, chips) => fly(h("span", "stake", h("i", "chip"), brief(chips)), from, to, 560);
