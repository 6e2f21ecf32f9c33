// Who is at the table, and how to bring more.

import { fill, h } from "../dom.js";
import { button, closeSheets, copyable, sheet } from "../widgets.js";
import { capital, count, MOST_SEATED, signed } from "../words.js";
import { correctTopUps } from "./topups.js";

/** @typedef {import("./state.js").TableState} TableState */

/** @param {Table} table */
export const seated = (table) => table.players.filter((player) => !player.left);

/** @param {Table} table */
export const tableName = ({ group, players, host }) => group?.name ?? `${players[host].name}’s table`;

/** @param {Table} table Why nobody can take a seat, or nothing if they can. */
export const whyNoSeat = (table) => (table.locked ? "The table is locked." : table.full ? "The table is full." : "");

/**
 * So that a host who has walked off strands nobody.
 * @param {TableState} state
 */
export const askForControls = ({ me, isHost, table, seat }) =>
  me && !isHost && !table.takeover
    ? [button("Ask for the controls", () => seat.call("POST", "/takeover").then(closeSheets))]
    : [];

/** @param {Guest} player */
export function absence(player) {
  if (player.left) return "left";
  return player.away ? "away" : player.here ? "" : "offline";
}

/** @param {import("../api.js").Seat} seat */
export const invitationCode = ({ link }) =>
  h("img", { src: `page/tables/${link}/invitation.svg`, alt: "QR code of the table’s link", width: 176, height: 176 });

/** @param {import("../api.js").Seat} seat */
export function invitation(seat) {
  const element = h("div", "invitation");
  const draw = (/** @type {{url: string, reachable: boolean}} */ { url, reachable }) => {
    const local = h(
      "p",
      "aside",
      "Only this computer can reach the table. To let phones in, stop the server and run ",
      h("code", "", "make host"),
      " or ",
      h("code", "", "prial serve --lan"),
      ".",
    );
    fill(
      element,
      reachable ? [invitationCode(seat), h("p", "", "Friends scan this, or open the link.")] : local,
      copyable("The table’s link", url),
    );
  };
  seat.ask("/invitation").then(draw, (error) => fill(element, h("p", "fault", error.message)));
  return element;
}

/** @param {TableState} state */
export const tableScreen = ({ seat }) =>
  h(
    "p",
    "small",
    "On a television or a tablet, open that link and choose ",
    h("a", { href: `#/screen/${seat.link}`, target: "_blank" }, "Use as the table screen"),
    ".",
  );

/**
 * @param {Table} table
 * @param {Guest} player
 */
const hasToppedUp = (table, player) => player.bought > table.chips;

/**
 * @param {TableState} state
 * @param {number} at
 */
function manage(state, at) {
  const { seat, table } = state;
  const [player, isOther] = [table.players[at], at !== table.you];
  const act = (/** @type {string} */ method, /** @type {string} */ path, /** @type {unknown} */ body) => () =>
    seat.call(method, path, body).then(close);
  const canSitOut = player.bot || !(player.here || player.away);
  const sittingOut = !(player.bot && player.sitting_out);
  const { close } = sheet(
    player.name,
    h(
      "div",
      "stacked",
      hasToppedUp(table, player) && button("Correct top-ups", () => correctTopUps(state, at)),
      isOther &&
        !player.bot &&
        button("Make them the host", act("PATCH", "", { host: at }), { sure: "Tap again to hand over" }),
      canSitOut &&
        button(sittingOut ? "Sit them out" : "Deal them in", act("PATCH", `/seats/${at}`, { sitting_out: sittingOut })),
      isOther &&
        button("Remove from the table", act("DELETE", `/seats/${at}`, undefined), { sure: "Tap again to remove" }),
    ),
  );
}

/** @param {TableState} state */
export function company(state) {
  const { table, seat, isHost } = state;
  const entry = (/** @type {Guest} */ player, /** @type {number} */ at) => {
    const notes = [
      at === table.you && "you",
      at === table.host && "host",
      player.bot && `${player.bot} bot`,
      player.sitting_out && "sitting out",
      absence(player),
    ];
    return h(
      "li",
      "",
      h("span", "", h("bdi", "", player.name), h("small", "", notes.filter(Boolean).join(", "))),
      table.games > 0 && h("b", { title: "Net chips" }, signed(player.net)),
      isHost &&
        (at === table.you && !hasToppedUp(table, player)
          ? h("span", "blank")
          : button("⋯", () => manage(state, at), { label: `Manage ${player.name}` })),
    );
  };
  const addBot = (/** @type {string} */ level) =>
    button(capital(level), () => seat.call("POST", "/bots", { level }), { label: `Add a bot: ${level}` });
  return [
    h(
      "ul",
      "company",
      table.players.map((player, at) => !player.left && entry(player, at)),
    ),
    table.spectators > 0 && h("p", "small", `${count(table.spectators, "spectator")} watching.`),
    isHost &&
      seated(table).length < MOST_SEATED &&
      h("div", "field", h("b", "", "Add a bot"), h("div", "segments", table.bots.map(addBot))),
  ];
}
