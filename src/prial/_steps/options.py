"""Options that several steps share."""

from prial._engine.options import Option
from prial._engine.step import Step
from prial._errors import PrialError
from prial._words import count

ANTE = Option(1, "The chips that each player pays to start.")
ANTE_OR_NONE = Option(1, ANTE.help, minimum=0)
MAX_ROUNDS = Option(
    20, "The most rounds, each one turn for every player, before play stops.", label="Most rounds"
)
# The options that decide how many chips are at risk, which a host's stakes keep from a dealer.
AT_RISK = frozenset(
    ("ante", "ante_by", "blinds", "min_bet", "limit", "max_raises", "full_raises", "pot_limit")
) | {"cap", "cap_wins", "sweep", "forfeit", "scale"}
LAST_ROUND = {("announce", "last-round"): "After {rounds}, the turns stop."}


class SeveralDeals(Step):
    """A step that may leave chips in the pot, for another deal."""

    max_deals = Option(100, "The deal after which an undecided pot is divided.", label="Most deals")

    @property
    def deal_limit(self) -> int:
        return self.max_deals

    def explain_limit(self) -> str:
        deals = count(self.max_deals, "deal")
        return f"If the game is undecided after {deals}, those still in it divide the pot.†"


class Limited(Step):
    min_bet = Option(1, "The least that a player may bet.", label="Smallest bet")
    limit = Option(10, "The largest bet or raise, or 0 for no limit.", minimum=0)

    def check(self) -> None:
        if 0 < self.limit < self.min_bet:
            raise PrialError(
                f"The limit must be 0 (none) or at least the smallest bet, which is"
                f" {self.min_bet:,}, not {self.limit:,}."
            )
