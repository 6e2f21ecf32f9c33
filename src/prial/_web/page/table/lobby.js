// What stands in for the felt before the first game.

import { h, redraw } from "../dom.js";
import { button, enable } from "../widgets.js";
import { count } from "../words.js";
import { askForControls, company, invitation, seated, tableScreen, whyNoSeat } from "./company.js";
import { fairDeal, settings, theGroup } from "./setup.js";

/** @typedef {import("./state.js").TableState} TableState */

/**
 * @param {TableState} state
 * @param {GameInfo[]} games
 * @param {import("./joining.js").Joining} joining
 */
export function lobby(state, games, joining) {
  const [players, rest, foot] = [h("section"), h("section"), h("div", "foot")];
  const paper = h(
    "div",
    "paper columns",
    h("div", "", h("h2", "", "Bring your friends"), invitation(state.seat), tableScreen(state), players),
    rest,
  );
  const draw = () => {
    const { table, isHost, me, seat } = state;
    redraw(players, [table.players, table.host, table.spectators], () => [h("h2", "", "At the table"), company(state)]);
    redraw(rest, { ...table, players: 0, spectators: 0, stalled: 0 }, () => [
      h("h2", "", "The evening"),
      settings(state, games),
      theGroup(state),
      fairDeal(state),
    ]);
    redraw(foot, [table.host, table.stalled, seated(table).length, whyNoSeat(table), !table.takeover], () => {
      if (!me)
        return [whyNoSeat(table) && h("p", "", `${whyNoSeat(table)} You can watch.`), joining.ways("brass wide")];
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
