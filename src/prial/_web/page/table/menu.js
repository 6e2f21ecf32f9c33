// The table's menu: you, the others, and the host's controls.

import { call } from "../api.js";
import { h, redraw } from "../dom.js";
import { keptSeat, recall, save, switchSeat } from "../memory.js";
import { button, copyable, sheet, toggle } from "../widgets.js";
import { buildGame } from "./calling.js";
import { allowSound, chime } from "./chime.js";
import { askForControls, company, invitation, tableScreen } from "./company.js";
import { drawLedger } from "./ledger.js";
import { fairDeal, settings, theGroup } from "./setup.js";
import { topUp } from "./topups.js";

/** @typedef {import("./state.js").TableState} TableState */

/** @param {TableState} state */
async function personalLink({ seat }) {
  const { url } = await call("GET", "page/address");
  sheet(
    "Your personal link",
    h(
      "p",
      "",
      "Open this in another browser to take your seat there. Whoever has it can see your cards and play them, so keep it to yourself.",
    ),
    copyable("Your personal link", `${url}#/t/${seat.link}/${seat.token}`),
  );
}

/** @param {TableState} state */
function yours(state) {
  const { seat, table, me } = state;
  if (!me) return [];
  const own = `/seats/${table.you}`;
  const sound = (/** @type {boolean} */ on) => {
    save("sound", on);
    allowSound();
    chime();
  };
  const isBound = !state.isHost && (table.game || table.menu.length > 0);
  const building = isBound
    ? "Share it with the host, who picks the games here."
    : "Make one now, to call on your deal.";
  return [
    h("h3", "", "You"),
    toggle("Sit out", "From the next game, keeping your seat.", me.sitting_out, (out) =>
      seat.call("PATCH", own, { sitting_out: out }),
    ),
    h(
      "div",
      "field",
      h("span", "", h("b", "", "Your own game"), h("small", "", building)),
      button("Build", () => buildGame(state), { label: "Build a game" }),
    ),
    toggle("Sound", "A chime when it is your turn.", recall("sound"), sound),
    h(
      "div",
      "buttons",
      button("Top up", () => topUp(state)),
      button("Personal link", () => personalLink(state)),
      button("Leave", () => seat.call("DELETE", own), { sure: "Leave the table?" }),
    ),
  ];
}

/**
 * @param {TableState} state
 * @param {() => void} reopen
 */
const otherSeats = ({ seat, me }, reopen) =>
  (keptSeat(seat.link)?.others ?? []).map(({ token, name }) =>
    button(`Switch to ${name}`, () => {
      switchSeat(seat.link, token, me?.name);
      reopen();
    }),
  );

/**
 * @param {TableState} state
 * @param {() => void} close
 */
function runningTheEvening({ seat, table }, close) {
  const post = (/** @type {string} */ path) => () => seat.call("POST", path).then(close);
  const set = (/** @type {object} */ change) => () => seat.call("PATCH", "", change).then(close);
  const ending = table.games_left !== null;
  return h(
    "div",
    "buttons wrapping",
    button(table.paused ? "Resume" : "Pause", set({ paused: !table.paused })),
    button(ending ? "Play on after all" : "Call the last round", set({ last_round: !ending })),
    table.phase === "playing" && button("Call off this game", post("/call-off"), { sure: "Return all chips?" }),
    button("Close the table", post("/close"), {
      sure: table.phase === "playing" ? "After this game?" : "End the evening?",
    }),
  );
}

/**
 * @param {TableState} state
 * @param {GameInfo[]} games
 * @param {() => unknown} review
 * @param {() => void} reopen
 */
export function openMenu(state, games, review, reopen) {
  const [links, running, players, own, rest] = [h("div", "buttons"), h("div"), h("div"), h("div"), h("div")];
  const { close, dialog } = sheet(
    "The table",
    links,
    running,
    players,
    own,
    h("div", "buttons wrapping", otherSeats(state, reopen)),
    rest,
    h("p", "", h("a", { href: "#/" }, "Front page")),
  );
  const draw = () => {
    const { table, isHost, me } = state;
    const open = table.phase !== "closed";
    const finished = table.games > (table.phase === "playing" ? 1 : 0);
    redraw(links, [open, finished, !me], () => [
      button("Ledger", async () => sheet("The ledger", await drawLedger(state))),
      open && button("Invite", () => sheet("Invite friends", invitation(state.seat), tableScreen(state))),
      finished && me && button("Review", review),
    ]);
    redraw(running, [isHost, table.phase, table.paused, table.games_left, !table.takeover], () => [
      open && !isHost && h("div", "buttons", askForControls(state)),
      open && isHost && table.phase !== "lobby" && runningTheEvening(state, close),
    ]);
    redraw(players, [table.players, table.host, table.spectators, open], () =>
      open ? [h("h3", "", "Players"), company(state)] : [],
    );
    redraw(own, [me?.sitting_out, open, isHost, table.game, table.menu.length], () => (open ? yours(state) : []));
    redraw(rest, { ...table, players: 0, spectators: 0, games: 0, chooser: 0 }, () => [
      open && [h("h3", "", isHost ? "Host" : "Settings"), ...settings(state, games)],
      theGroup(state),
      fairDeal(state),
    ]);
  };
  dialog.addEventListener("close", state.watch(draw));
  draw();
}
