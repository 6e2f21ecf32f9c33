// Picks the screen from the address. Routes follow a #, which browsers send to no server.

import { loadArt } from "./cards.js";
import { fill, focusOn } from "./dom.js";
import { closeSheets, troublePage } from "./widgets.js";

/** @typedef {(path: string[], query: URLSearchParams) => Shown | Promise<Shown>} Route */

/** @type {Map<string, () => Promise<{show: Route}>>} */
const ROUTES = new Map(
  Object.entries({
    "": () => import("./front.js"),
    t: () => import("./table/screen.js"),
    g: () => import("./group/screen.js"),
    screen: () => import("./table/display.js"),
    build: () => import("./builder/screen.js"),
    learn: () => import("./study/learn.js"),
    ask: () => import("./study/ask.js"),
    practise: () => import("./study/practise.js"),
    explore: () => import("./study/explore.js"),
    review: () => import("./study/open.js"),
  }),
);

const screen = /** @type {HTMLElement} */ (document.getElementById("screen"));
const artLoaded = loadArt();
/** @type {Shown | undefined} */
let shown;
let visits = 0;

async function route() {
  const visit = ++visits;
  const [path, query] = location.hash.replace(/^#\/?/, "").split("?");
  const [name, ...rest] = path.split("/");
  shown?.leave?.();
  shown = undefined;
  closeSheets();
  document.title = "Prial";
  /** @type {Shown} */
  let next;
  try {
    const load = ROUTES.get(name);
    if (!load) throw new Error("There is no such page.");
    const [page] = await Promise.all([load(), artLoaded]);
    next = await page.show(rest, new URLSearchParams(query));
  } catch (error) {
    next = { element: troublePage(/** @type {Error} */ (error).message) };
  }
  if (visit !== visits) return next.leave?.();
  shown = next;
  fill(screen, next.element);
  scrollTo(0, 0);
  if (visit > 1) focusOn(screen);
}

addEventListener("hashchange", route);
route();
