// The route of a table: #/t/LINK, or a personal link, #/t/LINK/TOKEN.

import { games, Seat } from "../api.js";
import { fill, h } from "../dom.js";
import { checkLink, homeOf, keepSeat, keptSeat, switchSeat } from "../memory.js";
import { button, closeSheets, sheet, toast, troublePage } from "../widgets.js";
import { allowSound } from "./chime.js";
import { whyNoSeat } from "./company.js";
import { Connection } from "./connection.js";
import { whose } from "./joining.js";
import { Room } from "./room.js";

/**
 * @param {string} held
 * @param {string} offered
 * @returns {Promise<boolean>}
 */
function wantsToSwitch(held, offered) {
  const { dialog } = sheet(
    "Switch seats?",
    h("p", "", `This link opens ${offered}’s seat, and shows their cards. You are seated here as ${held}.`),
    h(
      "div",
      "stacked switching",
      button(`Stay as ${held}`, () => dialog.close(), { kind: "brass" }),
      button(`Switch to ${offered}`, () => dialog.close("switch")),
    ),
  );
  return new Promise((answer) => dialog.addEventListener("close", () => answer(dialog.returnValue === "switch")));
}

/**
 * The token is tried first, so that a mistyped link cannot lose a seat that this browser holds.
 * @param {string} link
 * @param {string} token
 */
async function takeSeat(link, token) {
  history.replaceState(null, "", `#/t/${link}`);
  const kept = keptSeat(link)?.token;
  if (kept === token) return;
  const [offered, held] = await Promise.all([whose(link, token), whose(link, kept)]);
  if (!offered) toast("That personal link does not open a seat here.");
  else if (!held || (await wantsToSwitch(held, offered))) switchSeat(link, token, held);
}

/**
 * @param {string[]} path
 * @returns {Promise<Shown>}
 */
export async function show([link = "", token]) {
  checkLink(link);
  if (token) await takeSeat(link, token).catch(toast);
  const catalogue = await games();
  // A finger going down is not yet a gesture, to a browser. A click is.
  const element = h("div", { onclick: allowSound, onkeydown: allowSound });
  const say = (/** @type {string} */ words) => fill(element, troublePage(words));
  /** @type {Room | undefined} */
  let room;
  /** @type {Connection | undefined} */
  let connection;

  function leave() {
    connection?.stop();
    room?.stop();
    room = undefined;
  }

  /** A token that is refused is still kept, since it may sit down again, here or at another evening. */
  function open(watching = false, invite = true) {
    leave();
    closeSheets();
    const seat = new Seat(link, (!watching && keptSeat(link)?.token) || null);
    connection = new Connection(seat, {
      news(news, first) {
        if (!room && news.table) {
          room = new Room(seat, news.table, catalogue, () => open());
          fill(element, room.element);
          if (!seat.token && invite && news.table.phase !== "closed" && !whyNoSeat(news.table))
            room.joining.offer().catch(toast);
        }
        room?.hear(news, first);
      },
      lost(why) {
        if (!room) return say(`${why || "The server cannot be reached."} Trying again…`);
        room.banner.trouble = why;
        room.banner.draw();
      },
      refused(why, status) {
        if (status === 404) {
          if (link === homeOf(link) && !keptSeat(link)?.group) keepSeat(link, null);
          leave();
          return say(why);
        }
        const wasSeated = Boolean(room);
        open(true, !wasSeated);
        if (wasSeated) toast("You are no longer seated here, but you can watch.");
      },
    });
  }

  open();
  return { element, leave };
}
