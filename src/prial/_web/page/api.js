// Requests. Addresses are relative, so the page works under any path prefix.

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status 0 if the server was not reached.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const PATIENCE = 30_000;

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {string | null} [token]
 * @param {AbortController} [giveUp]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, token, giveUp = new AbortController()) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const raw = body instanceof Blob;
  if (body !== undefined && !raw) headers.set("Content-Type", "application/json");
  const timer = setTimeout(() => giveUp.abort(), PATIENCE);
  const sent = { method, headers, body: raw ? body : JSON.stringify(body), signal: giveUp.signal };
  const reply = await fetch(path, sent).catch(() => null);
  const data = await reply?.json().catch(() => null);
  clearTimeout(timer);
  if (reply?.ok && data) return data;
  // A proxy answers with a page of its own while the server is down.
  if (!reply || typeof data?.detail !== "string") throw new Refusal("The server cannot be reached.", 0);
  throw new Refusal(data.detail, reply.status);
}

/** @type {Promise<GameInfo[]> | null} */
let catalogue = null;

/** @param {{games: (Omit<GameInfo, "options"> & {options: Record<string, number>})[], options: HouseOption[]}} sent */
const withTheirOptions = ({ games, options }) =>
  games.map((game) => ({
    ...game,
    options: Object.fromEntries(Object.entries(game.options).map(([name, place]) => [name, options[place]])),
  }));

/** Those that Prial ships, with each family together. */
export function games() {
  catalogue ??= call("GET", "page/games").then(withTheirOptions, (error) => {
    catalogue = null;
    throw error;
  });
  return catalogue;
}

/**
 * What a request gives as its `game`.
 * @param {{id: string, recipe?: Recipe | null}} game
 * @returns {Reference}
 */
export const referenceTo = (game) => game.recipe ?? game.id;

/**
 * @param {Reference} game
 * @returns {Promise<GameInfo>}
 */
export const gameFor = async (game) =>
  (typeof game === "string" && (await games()).find((each) => each.id === game)) || call("POST", "page/game", { game });

/**
 * Makes a queue, for questions of which each depends on the answer before.
 * @returns {<T>(work: () => Promise<T>) => Promise<T>}
 */
export function inTurn() {
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  return (work) => {
    const next = last.then(() => work());
    last = next.catch(() => {});
    return next;
  };
}

/**
 * @param {Reference} game
 * @param {Options} options
 * @returns {Promise<Rules>}
 */
export const rulesOf = (game, options) => call("POST", "page/rules", { game, options });

/** One table, as one seat or as a spectator. */
export class Seat {
  /**
   * @param {string} link
   * @param {string | null} token
   */
  constructor(link, token) {
    this.link = link;
    this.token = token;
  }

  /**
   * @param {string} method
   * @param {string} path
   * @param {unknown} [body]
   */
  call(method, path, body) {
    return call(method, `api/tables/${this.link}${path}`, body, this.token);
  }

  /**
   * @param {string} path One of the routes that are the page's own.
   * @param {unknown} [body]
   */
  ask(path, body) {
    return call(body ? "POST" : "GET", `page/tables/${this.link}${path}`, body, this.token);
  }
}
