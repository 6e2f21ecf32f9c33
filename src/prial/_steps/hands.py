"""Hands that may have wild cards, with the options that decide how they rank."""

from functools import cached_property

from prial._cards import JOKER, PACK, RANKS, WITH_JOKER, Cards, pips_of, rank_plural
from prial._engine.options import Option, read_by
from prial._engine.rules import Rules
from prial._engine.step import Hands
from prial._errors import PrialError
from prial._rankings.base import Ranking
from prial._rankings.boards import ANY, CROSS, HouseRanking, Spade
from prial._rankings.brag import KINDS, TEEN_PATTI, brag
from prial._rankings.digits import Digits
from prial._rankings.low import low_brag, low_poker
from prial._rankings.poker import poker
from prial._rankings.wilds import CHANGING, NO_WILDS, OWN_CARDS, Wilds, read_wild, wilds_named
from prial._steps.dealing import Down, Up
from prial._words import capital

WILD = read_by(
    read_wild,
    Option(
        "none",
        "The cards that stand for any other, such as 3,9. AK47 is aces, kings, fours and sevens.",
        label="Wild cards",
        choices={"none": "None", "deuces": "Deuces", "joker": "A joker", "ak47": "AK47"},
    ),
)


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


def ace_low_run_option(run: str) -> Option[str]:
    places = {"top": "At the top", "second": "Just below A-K-Q", "bottom": "At the bottom"}
    return Option("top", f"Where 3-2-A stands among {run}s.", label="3-2-A ranks", choices=places)


class WildHands(Hands):
    wild = WILD
    changing: frozenset[str] = frozenset()  # the wild terms that it takes, beyond fixed cards
    uses: int | str = ANY
    bust = False
    lowest_wins = False

    @cached_property
    def wilds(self) -> Wilds:
        return wilds_named(self.wild)

    @property
    def pack(self) -> Cards:
        return WITH_JOKER if JOKER in self.wilds.fixed else PACK

    def highest(self) -> Ranking:
        raise NotImplementedError

    def lowest(self) -> Ranking:
        raise NotImplementedError

    @cached_property
    def ranking(self) -> Ranking:
        return self.at_the_table(self.lowest() if self.lowest_wins else self.highest())

    def at_the_table(self, plain: Ranking) -> Ranking:
        if self.wilds.changing or self.uses != ANY or self.bust:
            return HouseRanking(plain, self.wilds, self.uses, self.bust, self.rules.shared)
        return plain

    def lacks(self, term: str) -> str:
        """Why a changing wild term will not do in this game, or nothing if it will."""
        rules = self.rules
        if term not in self.changing:
            games = "recipes, Draw Poker and Brag with betting" if term in OWN_CARDS else "recipes"
            return f"it is only for {games}"
        needs = {
            "a cut card: add the step 'cut 1'": (rules.cut, "cut", "beside-cut"),
            "a shared card: add the step 'shared 1'": (rules.shared, "last-shared"),
            "cards dealt face up: add a step such as 'up 1'": (
                rules.shared or rules.step_of(Up),
                "after-queen",
            ),
            "face-down cards: add a step such as 'down 1'": (rules.step_of(Down), "lowest-down"),
        }
        missing = (it for it, (has, *terms) in needs.items() if term in terms and not has)
        return next((f"it needs {it}" for it in missing), "")

    def check(self) -> None:
        for term in filter(CHANGING.__contains__, self.wilds.terms):
            if why := self.lacks(term):
                raise PrialError(f"In {self.rules.name}, wild cannot be {term}, since {why}.")

    def explain_wilds(self) -> str:
        return self.wilds.sentence


def lies_in_a_cross(rules: Rules) -> bool:
    return isinstance(rules.hands, WildHands) and rules.hands.uses == CROSS


class BragHands(WildHands):
    names = KINDS

    top_prial = top_prial_option("3")
    wild_rule = wild_rule_option("fewest")
    ace_low_run = ace_low_run_option("run")

    def highest(self) -> Ranking:
        return brag(self.top_prial, self.wilds, self.wild_rule, self.names, self.ace_low_run)

    def lowest(self) -> Ranking:
        natural = brag(self.top_prial, NO_WILDS, self.wild_rule, self.names, self.ace_low_run)
        return low_brag(natural, self.wilds)


class TeenPattiHands(BragHands):
    names = TEEN_PATTI

    top_prial = top_prial_option("A", "trail")
    wild_rule = wild_rule_option("tiebreak")
    ace_low_run = ace_low_run_option("sequence")


class PokerHands(WildHands):
    low = "ace-five"
    spade = ""  # "high" or "low", if that spade takes the second half of a split pot

    def highest(self) -> Ranking:
        return poker(self.wilds)

    def lowest(self) -> Ranking:
        return low_poker(self.low, self.wilds)

    @cached_property
    def second(self) -> Ranking:
        return Spade(self.spade == "high") if self.spade else self.at_the_table(self.lowest())


class DigitHands(WildHands):
    def highest(self) -> Ranking:
        return Digits(self.wilds)
