// Keeping a table as a group, and starting its next evening.

import { call } from "../api.js";
import { h, sleep } from "../dom.js";
import { homeOf, keepSeat, keptSeat, newSecret } from "../memory.js";
import { closeSheets, copyable, form, sheet } from "../widgets.js";

const LOOK_FOR_TONIGHT = 10_000;

/**
 * @param {string} link Of the group, or of any of its tables.
 * @param {string} method
 * @param {string} [path]
 * @param {unknown} [body]
 */
export const callGroup = (link, method, path = "", body = undefined, token = keptSeat(link)?.token) =>
  call(method, `api/groups/${homeOf(link)}${path}`, body, token);

/** @param {string} link */
export async function playAgain(link) {
  location.hash = `#/t/${(await callGroup(link, "POST", "/evenings")).table}`;
}

/**
 * Looks now and then for the group's next evening, once this one has closed.
 * @param {import("../table/state.js").TableState} state
 * @param {HTMLElement} element It looks for as long as this is on the page.
 * @param {(link: string) => void} found
 */
export async function lookForTonight(state, element, found) {
  do {
    await sleep(LOOK_FOR_TONIGHT);
    if (state.table.phase !== "closed" || !state.table.group) continue;
    const group = await call("GET", `api/groups/${homeOf(state.seat.link)}`).catch((error) => error);
    if (group.status === 404) return; // It has been deleted.
    if (group.tonight && element.isConnected) return found(group.tonight);
  } while (element.isConnected);
}

/** @param {string} link */
export async function groupLinks(link) {
  const [{ url }, key] = [await call("GET", "page/address"), keptSeat(link)?.key];
  const address = `${url}#/g/${homeOf(link)}`;
  return {
    shared: [
      h("p", "", "This always leads to tonight’s game, or else to the season. Put it in your chat."),
      copyable("The group’s link", address),
    ],
    own: key
      ? [
          h("p", "", "Keep this to yourself, somewhere safe. It gets the group back if you lose this browser."),
          copyable("The owner’s link", `${address}/owner/${key}`),
        ]
      : [],
  };
}

/**
 * @param {string} title
 * @param {string} done
 * @param {(name: string) => unknown} work
 * @param {{name?: string, about?: string}} how
 */
export function askForName(title, done, work, { name, about }) {
  const box = h("input", { maxlength: 32, required: true, placeholder: "Thursday Brag", value: name });
  const { dialog } = sheet(
    title,
    about && h("p", "lead", about),
    form("stacked", () => work(box.value), h("label", "", "The group’s name", box), h("button", "brass", done)),
  );
  dialog.classList.add("high");
  box.focus();
}

/** @param {import("../api.js").Seat} seat The host's. */
export function keepAsGroup(seat) {
  const keep = async (/** @type {string} */ name) => {
    // The key is kept before it is sent, so a lost reply loses nothing.
    const key = keptSeat(seat.link)?.key ?? newSecret();
    keepSeat(seat.link, { key });
    await seat.call("POST", "/group", { name, key });
    const { shared, own } = await groupLinks(seat.link);
    closeSheets();
    sheet(name, h("h3", "", "The group’s link"), shared, h("h3", "", "The owner’s link"), own);
  };
  const about = "A group keeps its players, stakes, games and results from one evening to the next.";
  askForName("Keep as a group", "Keep", keep, { about });
}
