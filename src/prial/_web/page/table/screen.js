// The route of a table: #/t/LINK, or a personal link, #/t/LINK/TOKEN.

import { call, games, Refusal, Seat } from "../api.js";
import { fill, h } from "../dom.js";
import { keepSeat, recall } from "../memory.js";
import { closeSheets, toast, troublePage } from "../widgets.js";
import { allowSound } from "./chime.js";
import { Connection } from "./connection.js";
import { Room } from "./room.js";

const SECRET = /^[\w-]{1,100}$/;

/**
 * The token is tried first, so that a mistyped link cannot lose a seat that this browser holds.
 * @param {string} link
 * @param {string} token
 */
async function takeSeat(link, token) {
  history.replaceState(null, "", `#/t/${link}`);
  try {
    await call("GET", `api/tables/${link}`, undefined, SECRET.test(token) ? token : "-");
    keepSeat(link, { token });
  } catch (error) {
    toast(error instanceof Refusal && error.status === 401 ? "That personal link does not open a seat here." : error);
  }
}

/**
 * @param {string[]} path
 * @returns {Promise<Shown>}
 */
export async function show([link = "", token]) {
  if (!SECRET.test(link)) throw new Error("That is not a whole link to a table.");
  if (token) await takeSeat(link, token);
  const catalogue = await games();
  const element = h("div", { onpointerdown: allowSound, onkeydown: allowSound });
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
          if (!seat.token && invite && news.table.phase !== "closed" && !news.table.locked) room.join();
        }
        room?.hear(news, first);
      },
      lost(why) {
        if (!room) return say(`${why || "The server cannot be reached."} Trying again…`);
        room.banner.trouble = why;
        room.banner.draw();
      },
      refused(why, status) {
        keepSeat(link, null);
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
