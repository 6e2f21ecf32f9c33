"""Brag hands, with the options that decide how they rank."""

from functools import cached_property

from prial._cards import PACK, RANKS, WITH_JOKER, Cards, pips_of, rank_plural
from prial._engine.options import Option
from prial._engine.step import Hands
from prial._rankings.base import Ranking
from prial._rankings.brag import WILD_WORDS, brag
from prial._words import capital


def top_prial_option(default: str, prial: str = "prial") -> Option[str]:
    ranks = {rank: capital(rank_plural(pips_of(rank))) for rank in RANKS}
    meaning = f"The rank whose {prial} beats all others."
    return Option(default, meaning, label=f"Top {prial}", choices=ranks)


def wild_rule_option(default: str) -> Option[str]:
    return Option(
        default,
        "Whether fewer wild cards win before ranks are compared, or only break ties.",
        label="Fewer wild cards",
        choices={"fewest": "Win outright", "tiebreak": "Break ties"},
    )


class BragHands(Hands):
    top_prial = top_prial_option("3")
    wild = Option(
        "none",
        "The cards that stand for any other. AK47 is all aces, kings, fours and sevens.",
        label="Wild cards",
        choices={"none": "None", "deuces": "Deuces", "joker": "A joker", "ak47": "AK47"},
    )
    wild_rule = wild_rule_option("fewest")

    @property
    def pack(self) -> Cards:
        return WITH_JOKER if self.wild == "joker" else PACK

    @cached_property
    def ranking(self) -> Ranking:
        return brag(self.top_prial, self.wild, self.wild_rule)

    def explain_wilds(self) -> str:
        return WILD_WORDS.get(self.wild, "").removesuffix("†")
