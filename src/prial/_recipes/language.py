"""What a recipe may say: its fields and its steps."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from prial._errors import PrialError
from prial._rankings.boards import ANY

FORMAT = 1
LARGEST = 3000  # bytes
MOST_STEPS, MOST_OWN, MOST_SHARED, MOST_PLAYERS = 40, 13, 9, 17

FIELDS = (
    *("format", "name", "summary", "game", "steps", "hands", "uses", "wins", "low", "extra"),
    *("bust", "options"),
)
CHOICES = {
    "hands": {"poker": "Poker", "brag": "Brag", "999": "999"},
    "wins": {
        "high": "The best hand",
        "low": "The lowest hand",
        "high-low": "High and low split",
        "high-spade": "High splits with the high spade",
        "low-spade": "High splits with the low spade",
    },
    "low": {
        "ace-five": "Ace to five",
        "eight-or-better": "Eight or better",
        "deuce-seven": "Deuce to seven",
    },
}


class Word(NamedTuple):
    """A kind of step."""

    counted: bool  # whether a number follows it
    label: str
    help: str


WORDS = {
    "down": Word(True, "Deal face down", "Cards for each player, seen by their holder"),
    "up": Word(True, "Deal face up", "Cards for each player, seen by all"),
    "blind": Word(True, "Deal blind", "Cards for each player, unseen until they look"),
    "shared": Word(True, "Shared cards", "Face up in the middle, for everyone's use"),
    "cut": Word(True, "Cut", "Face up and in no hand, to make cards wild or bust"),
    "discard": Word(True, "Discard", "Everyone throws cards away"),
    "give": Word(True, "Pass left", "Everyone passes cards to the next player"),
    "roll": Word(True, "Roll", "Everyone turns up cards of their choice"),
    "draw": Word(True, "Draw", "Everyone may change up to so many cards"),
    "bet": Word(False, "Bet", "A poker betting round"),
    "declare": Word(False, "Declare", "Everyone says high, low or both"),
    "vie": Word(False, "Bet as in Brag", "Bet or fold, until one pays to see"),
    "chaal": Word(False, "Bet as in Teen Patti", "Chaal or pack, until one pays for a show"),
    "in-or-out": Word(False, "In or out", "As in Guts: those who are in and lose match the pot"),
}
DEALS, CHOOSING = ("down", "up", "blind"), ("discard", "give", "roll", "draw")
VYING = "vie", "chaal"
LAST = (*VYING, "declare")  # steps that settle the game


class RecipeError(PrialError):
    """It says where the fault lies, so that a screen can point to it."""

    def __init__(self, message: str, field: str = "", step: int | None = None) -> None:
        super().__init__(message)
        self.field, self.step = field, step


class Line(NamedTuple):
    """One step of a recipe."""

    at: int
    word: str
    number: int = 0

    def __str__(self) -> str:
        return f"{self.word} {self.number}" if WORDS[self.word].counted else self.word

    def refusal(self, why: str) -> RecipeError:
        return RecipeError(f"Step {self.at + 1}, '{self}': {why}", "steps", self.at)


class Outline(NamedTuple):
    """A recipe that has steps, with its defaults filled in."""

    lines: tuple[Line, ...]
    hands: str = "poker"
    uses: int | str = ANY
    wins: str = "high"
    low: str = "ace-five"
    extra: str = ""
    bust: bool = False

    def having(self, *words: str) -> list[Line]:
        return [line for line in self.lines if line.word in words]

    def total(self, *words: str) -> int:
        return sum(line.number for line in self.having(*words))

    @property
    def splits(self) -> bool:
        return self.wins not in ("high", "low")

    @property
    def size(self) -> int:
        """Of a hand."""
        return 5 if self.hands == "poker" else 3

    @property
    def most_players(self) -> int:
        draw = max((line.number for line in self.having("draw")), default=0)
        spare = 52 - self.total("shared", "cut") - draw - 4 * bool(self.extra)
        return min(MOST_PLAYERS, spare // self.total(*DEALS))


def outline_of(recipe: Mapping[str, Any]) -> Outline:
    """Of a recipe in its plain form."""
    steps = [step.split() for step in recipe["steps"]]
    lines = tuple([Line(at, word, *map(int, rest)) for at, (word, *rest) in enumerate(steps)])
    return Outline(lines, **{it: recipe[it] for it in Outline._fields if it in recipe})
