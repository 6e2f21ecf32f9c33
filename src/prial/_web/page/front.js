// The front page.

import { drawHand } from "./cards.js";
import { h } from "./dom.js";
import { recall } from "./memory.js";
import { AGAINST_BOTS, host, nameBox, playBots } from "./opening.js";
import { ways } from "./study/frame.js";
import { button, form } from "./widgets.js";

const RECENT = 3;

function yourTables() {
  const seats = Object.entries(recall("seats")).sort(([, one], [, other]) => other.at - one.at);
  const when = (/** @type {number} */ at) =>
    new Date(at).toLocaleString(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  const links = seats
    .slice(0, RECENT)
    .map(([link, seat]) =>
      h("li", "", h("a", { href: `#/t/${link}` }, h("b", "", seat.title ?? "A table"), h("small", "", when(seat.at)))),
    );
  return links.length > 0 && h("section", "recent", h("h2", "", "Back to your table"), h("ul", "", links));
}

/** @returns {Shown} */
export function show() {
  const name = nameBox();
  const element = h(
    "main",
    "front",
    h(
      "header",
      "",
      drawHand(["Js", "Qh", "Kc"], "fan"),
      h("h1", "", "Prial"),
      h("p", "", "Brag, and the dealer’s-choice games of the kitchen table."),
    ),
    button("Play against bots", () => playBots("three-card-brag"), { kind: "brass wide" }),
    h(
      "div",
      "buttons",
      button("Choose a game", async () => (await import("./calling/chooser.js")).chooseGame(AGAINST_BOTS)),
      h("a", { class: "button", href: "#/build" }, "Build a game"),
    ),
    form(
      "plaque",
      () => host(name.value),
      h("h2", "", "Play with friends"),
      h("div", "entry", h("label", "", "Your name", name), h("button", "", "Open a table")),
    ),
    ways(),
    yourTables(),
    h("footer", "", "No accounts. Play money only."),
  );
  return { element };
}
