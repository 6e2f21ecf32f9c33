// What stands in for the felt before the first game and after the last.

import { fill, h, redraw } from "../dom.js";
import { button, enable } from "../widgets.js";
import { count, list, signed } from "../words.js";
import { askForControls, company, invitation, seated, whyNoSeat } from "./company.js";
import { drawLedger } from "./ledger.js";
import { fairDeal, settings } from "./setup.js";

/** @typedef {import("./state.js").TableState} TableState */

/**
 * @param {TableState} state
 * @param {GameInfo[]} games
 * @param {() => unknown} join
 */
export function lobby(state, games, join) {
  const [players, rest, foot] = [h("section"), h("section"), h("div", "foot")];
  const paper = h(
    "div",
    "paper columns",
    h("div", "", h("h2", "", "Bring your friends"), invitation(state.seat), players),
    rest,
  );
  const draw = () => {
    const { table, isHost, me, seat } = state;
    redraw(players, [table.players, table.host, table.spectators], () => [h("h2", "", "At the table"), company(state)]);
    redraw(rest, { ...table, players: 0, spectators: 0, stalled: 0 }, () => [
      h("h2", "", "The evening"),
      settings(state, games),
      fairDeal(state),
    ]);
    redraw(foot, [table.host, table.stalled, seated(table).length, whyNoSeat(table), !table.takeover], () => {
      if (!me && whyNoSeat(table)) return [h("p", "", `${whyNoSeat(table)} You can watch.`)];
      if (!me) return [button("Take a seat", join, { kind: "brass wide" })];
      if (!isHost)
        return [h("p", "", `Waiting for ${table.players[table.host].name} to start…`), askForControls(state)];
      const label = table.stalled
        ? "Waiting for a friend, or a bot"
        : `Start with ${count(seated(table).length, "player")}`;
      const start = button(label, () => seat.call("POST", "/start"), { kind: "brass wide", key: "start" });
      enable(start, !table.stalled);
      return [start];
    });
  };
  return { element: h("div", "lobby", h("div", { class: "scroll", tabindex: 0 }, paper), foot), draw };
}

/** @param {TableState} state */
export function closing(state) {
  const paper = h("div", "paper");
  const { players } = state.table;
  const top = Math.max(...players.map((player) => player.net));
  const winners = players.filter((player) => player.net === top).map((player) => player.name);
  const title = top
    ? `${list(winners)} ${winners.length > 1 ? "take" : "takes"} the evening, ${signed(top)}`
    : "The table is closed";
  drawLedger(state).then(
    (ledger) => fill(paper, h("h2", "", title), ledger, fairDeal(state)),
    (error) => fill(paper, h("p", "fault", error.message)),
  );
  const foot = h("div", "foot", h("a", { class: "button brass wide", href: "#/" }, "Front page"));
  return { element: h("div", "lobby", h("div", { class: "scroll", tabindex: 0 }, paper), foot), draw: () => {} };
}
