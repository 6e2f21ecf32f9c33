"""Options that games of different families share."""

from collections.abc import Mapping
from functools import cached_property

from prial._cards import PACK, RANKS, WITH_JOKER, Cards
from prial._engine.options import Option
from prial._engine.rules import Rules
from prial._errors import PrialError
from prial._rankings.base import Ranking
from prial._rankings.brag import WILDS, Brag, brag
from prial._words import count

PARLETT = "David Parlett, The Penguin Book of Card Games"
PAGAT = "John McLeod, pagat.com"


def top_prial_option(default: str) -> Option[str]:
    return Option(default, "The rank whose prial beats all others.", choices=tuple(RANKS))


def wild_rule_option(default: str) -> Option[str]:
    meaning = "Whether fewer wild cards win before ranks are compared, or only break ties."
    return Option(default, meaning, choices=("fewest", "tiebreak"))


def max_rounds_option() -> Option[int]:
    return Option(20, "The most rounds, each one turn for every player, before play stops.")


class Anted(Rules):
    ante = Option(1, "The chips that each player pays to start.")

    @cached_property
    def least_stack(self) -> int:
        return max(1, self.ante)


class SeveralDeals(Rules):
    max_deals = Option(100, "The deal after which an undecided pot is divided.")

    @cached_property
    def deal_limit(self) -> int:
        return self.max_deals

    def explain_limit(self) -> str:
        deals = count(self.max_deals, "deal")
        return f"If the game is undecided after {deals}, those still in it divide the pot.†"


class BragHands(Rules):
    top_prial = top_prial_option("3")
    wild = Option(
        "none", "The wild cards: ak47 is all aces, kings, fours and sevens.", choices=[*WILDS]
    )
    wild_rule = wild_rule_option("fewest")

    @cached_property
    def pack(self) -> Cards:
        return WITH_JOKER if self.wild == "joker" else PACK

    @cached_property
    def brag(self) -> Brag:
        return brag(self.top_prial, self.wild, self.wild_rule)

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        return {"hand": self.brag}


class Limited(Rules):
    min_bet = Option(1, "The smallest bet.")
    limit = Option(10, "The largest bet or raise, or 0 for no limit.", minimum=0)

    def check(self) -> None:
        super().check()
        if 0 < self.limit < self.min_bet:
            raise PrialError(
                f"The limit must be 0 (none) or at least min_bet, which is {self.min_bet},"
                f" not {self.limit}."
            )
