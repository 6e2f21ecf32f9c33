// What `_web/calling` sends.

interface Recipe {
  format: number;
  name: string;
  summary?: string;
  game?: string;
  steps?: string[];
  options?: Options;
  [field: string]: unknown;
}

/** A shipped game's id, or the whole of any other. */
type Reference = string | Recipe;

interface Listed {
  id: string;
  name: string;
  aliases: string[];
  family: string;
  summary: string;
  players: number[];
  best_players: number[];
  /** Only if Prial does not ship it. */
  recipe: Recipe | null;
}

interface Fault {
  message: string;
  field: string;
  step: number | null;
}

interface Called {
  options?: Options;
  wins?: string;
  twists?: { label: string; on: boolean; renames: boolean }[];
  game: GameInfo;
  rules: Rules;
  fault?: Fault;
}

interface WildCards {
  wild: string;
  words: string;
  sentence: string;
  taps: { name: string; label: string; on: boolean }[];
  fault?: Fault;
}

interface Language {
  format: number;
  most_cards: number;
  steps: { word: string; label: string; help: string; counted: boolean; last: boolean }[];
  fields: { name: string; label: string; help: string; choices: [unknown, string][] }[];
}

/** With a fault, it has only `fields`, and `bare` if the fault is in the options. */
interface Judged {
  /** Those that matter, with these steps. */
  fields: string[];
  /** The game without the recipe's own options. */
  bare?: GameInfo;
  game: Listed & { recipe: Recipe };
  rules: Rules;
  preset: { of: string; steps: Recipe | null } | null;
  file: string;
  fault?: Fault;
}
