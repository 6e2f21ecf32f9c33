// The route of a table: #/t/LINK, or a personal link, #/t/LINK/TOKEN.

import { call, games, Refusal, Seat } from "../api.js";
import { fill, h } from "../dom.js";
import { keepSeat, recall, switchSeat } from "../memory.js";
import { button, closeSheets, sheet, toast, troublePage } from "../widgets.js";
import { allowSound } from "./chime.js";
import { whyNoSeat } from "./company.js";
import { Connection } from "./connection.js";
import { Room } from "./room.js";

const SECRET = /^[\w-]{1,100}$/;

/**
 * The name of the seat that a token opens, or nothing if it opens none.
 * @param {string} link
 * @param {string} token
 * @returns {Promise<string>}
 */
async function seatName(link, token) {
  try {
    const { players, seat } = await call("GET", `api/tables/${link}`, undefined, SECRET.test(token) ? token : "-");
    return players[seat].name;
  } catch (error) {
    if (error instanceof Refusal && error.status === 401) return "";
    throw error;
  }
}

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
  const kept = recall("seats")[link]?.token;
  if (kept === token) return;
  const [offered, held] = await Promise.all([seatName(link, token), kept ? seatName(link, kept) : ""]);
  if (!offered) toast("That personal link does not open a seat here.");
  else if (!held || (await wantsToSwitch(held, offered))) switchSeat(link, token, held);
}

/**
 * @param {string[]} path
 * @returns {Promise<Shown>}
 */
export async function show([link = "", token]) {
  if (!SECRET.test(link)) throw new Error("That is not a whole link to a table.");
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

  function open(invite = true) {
    leave();
    closeSheets();
    const seat = new Seat(link, recall("seats")[link]?.token ?? null);
    connection = new Connection(seat, {
      news(news, first) {
        if (!room && news.table) {
          room = new Room(seat, news.table, catalogue, open);
          fill(element, room.element);
          if (!seat.token && invite && news.table.phase !== "closed" && !whyNoSeat(news.table)) room.join();
        }
        room?.hear(news, first);
      },
      lost(why) {
        if (!room) return say(`${why || "The server cannot be reached."} Trying again…`);
        room.banner.trouble = why;
        room.banner.draw();
      },
      refused(why, status) {
        keepSeat(link, status === 404 ? null : { token: null });
        if (status === 404) {
          leave();
          return say(why);
        }
        open(false);
        toast("You are no longer seated here, but you can watch.");
      },
    });
  }

  open();
  return { element, leave };
}
