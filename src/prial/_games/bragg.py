"""Bragg, the old game of three stakes."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar

from prial._engine.bounds import Bounds
from prial._engine.options import Option
from prial._engine.rules import Rules, register
from prial._engine.step import Hands, Section, Verb
from prial._rankings.base import Ranking
from prial._rankings.pairs import Braggers
from prial._steps.betting import Bet
from prial._steps.dealing import Down, Up
from prial._steps.showdown import Showdown
from prial._steps.stakes import SECOND, DrawToThirtyOne, HighestCard, SweepBonus, ThreeStakes


class BraggHands(Hands):
    two_wilds = Option(False, "The nine of diamonds is wild, as well as the jack of clubs.")

    @cached_property
    def ranking(self) -> Ranking:
        return Braggers(self.two_wilds)

    def explain_wilds(self) -> str:
        cards = (
            "jack of clubs and the nine of diamonds are" if self.two_wilds else "jack of clubs is"
        )
        return f"The {cards} wild for the second stake."


class BetForSecond(Bet):
    verbs: ClassVar[Mapping[str, Verb]] = {
        **Bet.verbs,
        "bet": Bet.verbs["bet"]._replace(help="open the betting for best pair"),
        "fold": Verb("give up this stake, not the third"),
    }

    def explain(self) -> Iterator[Section]:
        yield "The second stake", "This goes to the best hand still in, after one betting round."
        yield from super().explain()


@register
class Bragg(Rules):
    id, name, aliases = "bragg", "Bragg", ("three-stake-bragg", "three-stake-brag")
    family = "Old Bragg"
    summary = "One hand, three stakes: the highest card, the best pair, and nearest to 31."
    in_brief = (
        "The highest face-up card wins the first stake. The second is bet for, and goes to the"
        " best pair or three of a rank. For the third, you draw towards 31 without going over."
    )
    source = "A rule sheet based on MacGregor Historic Games' booklet. The rules date from 1721"
    players, best_players = range(2, 9), range(4, 9)

    hands, pot_name = BraggHands(), SECOND
    steps = (
        *(ThreeStakes(), Down(2), Up(1), HighestCard()),
        *(
            BetForSecond(opening="Eldest speaks first."),
            Showdown(winning="the best wins the second stake"),
        ),
        *(DrawToThirtyOne(), SweepBonus()),
    )

    ante = Option(1, "The chips that each player pays into each of the three stakes.")

    def bounds(self, players: int, stack: int) -> Bounds:
        return super().bounds(players, stack + players * self.ante)  # with the first stake
