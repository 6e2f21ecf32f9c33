// What the server sends. `_web/scene` writes most of it.

/** A card that the viewer has not seen is null. */
type Card = string | null;
type Line = (string | Card[])[];
type Options = Record<string, string | number | boolean>;

interface Player {
  stack: number;
  status: string;
  /** The game's word for the status. */
  standing: string;
  blind: boolean;
  score: number;
  cards: Card[];
  up: string[];
  hand: string;
  /** Its name for the second half of a split pot. */
  second: string;
  bust: boolean;
  said: string;
  best: boolean;
  won: number;
  paid: number;
  outward: boolean;
  shown: string[];
  groups: { cards: string[]; hand: string }[];
}

interface Pot {
  label: string;
  chips: number;
  who: string;
  seat?: number | null;
}

interface ShownHand {
  /** Null for a hand that is no player's, which `who` names. */
  seat: number | null;
  who: string;
  cards: Card[];
  /** The shared cards that the hand uses, and those of its own that it does not. */
  shared: string[];
  unused: string[];
  wilds: string[];
  name: string;
  /** Such as "Best" or "Folded". */
  note: string;
  best: boolean;
}

interface Contest {
  deal: number;
  title: string;
  piles: { label: string; cards: string[]; wilds: string[] }[];
  hands: ShownHand[];
  lines: Line[];
}

interface Result {
  contests: Contest[];
  /** A long game's earlier deals are left out. */
  first_deal: number;
  nets: number[];
  /** By choice, afterwards, with the cards that were wild at the end. */
  shown?: { seat: number; cards: string[] }[];
  wilds?: string[];
}

interface Scene {
  players: Player[];
  pots: Pot[];
  /** By label. */
  piles: Record<string, Card[]>;
  wilds: string[];
  /** Such as "Wild: sevens". */
  notices?: string[];
  dealer: number;
  deal: number;
  stake: number;
  turn: number[];
  over: boolean;
  caption?: Line[];
  verdict?: boolean;
  result?: Result | null;
}

type Patch = Partial<Omit<Scene, "players">> & { players?: Record<string, Partial<Player>> };

interface Beat {
  kind: string;
  pause: number;
  patch: Patch;
  /** What this seat sees, and a spectator does not. */
  own?: Patch;
  line?: Line;
  /** Each line is one of the last caption's, by its place; or new words; or, as null, this beat's. */
  caption?: (number | Line | null)[];
  verdict?: boolean;
  chips?: [from: number | null, to: number | null, chips: number][];
}

interface Game {
  id: string;
  name: string;
  summary: string;
  /** A sentence, or nothing. */
  wild_cards: string;
  /** For a pile that is not a row, by its label: where each of its cards lies, across and down. */
  shapes: Record<string, number[][]>;
  options: Options;
  names: string[];
  you: number | null;
  score: string | null;
  stake: string;
  chosen_by?: string | null;
  recipe?: Recipe | null;
  number?: number;
  seats?: number[];
}

interface Verb {
  verb: string;
  label: string;
  help: string;
}
type Plain = Verb & { shape: "plain"; cost: number; risk: number };
type Amount = Verb & { shape: "amount"; min: number; max: number; step: number; paid: number };
type Picking = Verb & { shape: "pick"; cards: string[]; sizes: number[] };
type Swap = Verb & { shape: "swap"; cards: string[]; table: string[]; sizes: number[] };
type Setting = Verb & {
  shape: "set";
  cards: string[];
  hands: number;
  ordered: boolean;
  places: Record<string, number>;
  names: string[];
};
type Choice = Plain | Amount | Picking | Swap | Setting;

interface Prompt {
  step: string;
  choices: Choice[];
  /** Why the usual choices are not all there. */
  remark?: string;
}
type Decision = Prompt & { id: string };

interface Guest {
  name: string;
  bot: string | null;
  stack: number;
  bought: number;
  net: number;
  sitting_out: boolean;
  away: boolean;
  left: boolean;
  here: boolean;
  ready: boolean;
}

interface Table {
  phase: "lobby" | "choosing" | "playing" | "between" | "closed";
  players: Guest[];
  you: number | null;
  host: number;
  chooser: number | null;
  game: string | null;
  recipe: Recipe | null;
  options: Options;
  menu: string[];
  stakes: { ante?: number; limit?: number };
  house_rules: Record<string, Options>;
  top_up_cap: number | null;
  claims: { claim: string; seat: number }[];
  shown: { seat: number; cards: string[] }[];
  can_show: boolean;
  group: { name: string; evening: number } | null;
  chips: number;
  least: number;
  clock: number;
  pace: number;
  games: number;
  games_left: number | null;
  spectators: number;
  /** Those that the host may add. */
  bots: string[];
  hash: string;
  locked: boolean;
  full: boolean;
  /** Who has asked for the host's controls, and the seconds that the host has to answer. */
  takeover: { by: number; left: number } | null;
  paused: boolean;
  hints: boolean;
  hints_allowed: boolean;
  proof: boolean;
  stalled: boolean;
  called_off: boolean;
}

interface Timer {
  left: number;
  of: number;
  seats: number[];
}

type Remark = [number: number, seat: number | null, text: string];

interface News {
  version: number;
  timer: Timer | null;
  table?: Table;
  remarks?: Remark[];
  game?: Game;
  scene?: Scene;
  beats?: Beat[];
  log?: Line[];
  decision?: Decision | null;
}

interface HouseOption {
  type: "bool" | "int" | "str";
  label: string;
  choice_labels: Record<string, string>;
  help: string;
  choices: (string | number)[];
  /** Whether it takes any wild cards, and not only its choices. */
  open: boolean;
  minimum: number | null;
  maximum: number | null;
}

interface GameInfo extends Listed {
  source: string;
  options: Record<string, HouseOption>;
  /** The options that a table starts with. */
  usual: Options;
  ranked: boolean;
  /** The kinds of decision that can be practised. */
  drills: string[];
  /** The options that the host's stakes keep from a dealer. */
  fixed?: string[];
}

interface Rules extends Omit<GameInfo, "usual" | "ranked" | "drills"> {
  sections: { heading: string; text: string }[];
  ranking: { kind: string; label: string; example: string; meaning: string }[];
  ranking_notes: string;
  actions: Record<string, string>;
  in_force: Options;
  in_brief: string;
  wild_cards: string;
  labels: Record<string, string>;
}

interface Night {
  name: string;
  summary: string;
  chips: number;
  settings: Pick<Table, "game" | "menu" | "stakes" | "house_rules">;
}

interface Account {
  seat: number;
  name: string;
  /** Nothing, for a member who has not come. */
  bought: number;
  stack: number;
  debt: number;
  net: number;
  left: boolean;
}

interface Ledger {
  seats: Account[];
  in_play: number | null;
  owed: { payer: number; payee: number; chips: number }[];
  games: { number: number; game: string; seats: number[]; won: number[]; called_off: boolean }[];
}

interface Frequencies {
  cards: number;
  contest: string;
  words: string;
  ladder: Rules["ranking"];
  exact: boolean;
  kinds: { kind: string; chance: number; count: number }[];
}

interface Replay {
  game: Game;
  scene: Scene;
  /** `move` marks a step after which the viewer's seat had to decide. */
  steps: { beats: Beat[]; move?: number }[];
}

/** What a route puts on the screen. */
interface Shown {
  element: HTMLElement;
  leave?: () => void;
}
