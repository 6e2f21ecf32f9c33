// What `_web/study` sends.

interface Choosing {
  action: string;
  words: string;
  groups: string[][];
  names: string[];
}

interface Suggestion extends Choosing {
  chances: number[];
  worth: string;
  cost: number;
  lost: string;
  tied: boolean;
  reason: string;
}

interface Mark {
  kind: string;
  /** Such as "a middling pair", if the hand has a name. */
  holding: string;
  /** In chips. */
  cost: number;
  /** As it would follow "you". */
  fault: string;
}

interface Advice {
  choices: Suggestion[];
  own: Suggestion | null;
  is_tie: boolean;
  unit: string;
  meaning: string;
  assumption: string;
  reads: string[];
  mark: Mark | null;
}

interface Odds {
  win: number;
  tie: number;
  lose: number;
  share: number;
  scoop: number;
  low_win: number | null;
  low_tie: number | null;
  exact: boolean;
  error: number;
  half: string | null;
  is_unmade: boolean;
  rivals: number;
}

/** Seat 0 is eldest. */
interface Question {
  game: Reference;
  options: Options;
  stacks: number[];
  seat: number;
  taps: string[];
  pot: number | null;
  scores: number[] | null;
}

interface Tap {
  who: string;
  words: string;
  groups: string[][];
  is_decision: boolean;
}

type CardsDue = { kind: "cards"; place: string; label: string; left: number; cards: string[] };
type ActionDue = { kind: "action"; seat: number; about: string; prompt: Prompt; wilds: string[]; can_skip: boolean };
type Due = CardsDue | ActionDue | { kind: "winner"; seats: number[] } | { kind: "over"; words: string };

interface Spot {
  /** Its taps are those that fit, then cards that have yet to turn up, and then any that wait. */
  question: Question;
  taps: Tap[];
  early: number;
  /** Of the first tap that waits. */
  fault: string;
  assumed: string;
  pack: string[];
  carries_over: boolean;
  score?: { name: string; start: number; min: number; max: number };
  next: Due;
  /** What the last action may have turned up instead. */
  surprise: CardsDue | null;
  /** It changes when the odds do. */
  odds: string | null;
}

interface Drill {
  game: Game;
  scene: Scene;
  log: Line[];
  /** These three are there unless a whole hand is over. */
  question?: Question;
  prompt?: Prompt;
  wilds?: string[];
  actions?: string[];
}

interface PlayedGame {
  number: number;
  name: string;
  won: number;
  is_over: boolean;
}

type Mistake = Mark & { move: number; chose: Choosing; best: Choosing; hand: string[]; question: Question };

interface Marks {
  id: string;
  marks: (Mark | Mistake)[];
  /** The move to go on from. */
  next: number | null;
}

interface Point {
  line: { who: string; words: string }[];
  over?: string;
  title: string;
  pot: string;
  choices: (Choosing & { verb: string; chance: number })[];
  /** Which hands, and what they do. */
  rules: [string, string][];
  kinds?: string[];
  cells?: { kind: number; rank: number; name: string; comes: number; mix: number[] }[];
}
