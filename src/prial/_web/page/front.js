// The front page.

import { drawHand } from "./cards.js";
import { h } from "./dom.js";
import { recall } from "./memory.js";
import { AGAINST_BOTS, host, nameBox, playBots } from "./opening.js";
import { ways } from "./study/frame.js";
import { button, form } from "./widgets.js";

const AT_FIRST = 5;

/**
 * @param {string} heading
 * @param {string} route
 * @param {(seat: import("./memory.js").KeptSeat) => string | false | undefined} nameOf Nothing leaves it out.
 */
function yours(heading, route, nameOf) {
  const seats = Object.entries(recall("seats")).sort(([, one], [, other]) => other.at - one.at);
  const when = (/** @type {number} */ at) =>
    new Date(at).toLocaleString(undefined, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
  const links = seats
    .filter(([, seat]) => nameOf(seat))
    .map(([link, seat]) =>
      h("li", "", h("a", { href: `#/${route}/${link}` }, h("b", "", nameOf(seat)), h("small", "", when(seat.at)))),
    );
  const [first, rest] = [links.slice(0, AT_FIRST), links.slice(AT_FIRST)];
  const folded = rest.length > 0 && h("details", "", h("summary", "", `${rest.length} more`), h("ul", "", rest));
  return links.length > 0 && h("section", "recent", h("h2", "", heading), h("ul", "", first), folded);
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
    yours("Your groups", "g", (seat) => seat.group),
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
    yours("Your tables", "t", (seat) => !seat.group && seat.title),
    h("footer", "", "No accounts. Play money only."),
  );
  return { element };
}
