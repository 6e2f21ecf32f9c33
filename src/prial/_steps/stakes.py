"""Old Bragg's three stakes. The second is the open pot, and is bet for in the usual way."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar

from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Plain
from prial._engine.events import EVERYONE
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.step import Section, Step, Verb, Words
from prial._engine.table import Table
from prial._rankings.base import Ranking
from prial._rankings.pairs import ACE_OF_DIAMONDS, HighCard
from prial._rankings.totals import ThirtyOne
from prial._steps.ante import Ante
from prial._steps.options import ANTE
from prial._steps.showdown import MAIN_POT
from prial._words import chips

FIRST, SECOND, THIRD = "first-stake", "second-stake", "third-stake"
DRAW_OR_STAND = LegalActions("thirty-one", [Plain("draw"), Plain("stand")])


def _stake(table: Table, name: str) -> int:
    return next(part.chips for part in table.aside if part.name == name)


class ThreeStakes(Ante):
    stakes: ClassVar[Mapping[str, str]] = {
        FIRST: "1. High card",
        SECOND: "2. Best pair",
        THIRD: "3. Nearest 31",
    }

    @property
    def least_stack(self) -> int:
        return 3 * self.ante

    def play(self, table: Table) -> None:
        table.ante(3 * self.ante, table.order)
        for name in FIRST, THIRD:
            table.set_aside(name, table.pot // 3)

    def explain(self) -> Iterator[Section]:
        each = "into each of three stakes, which are paid as they are won"
        yield "The deal", f"Everyone antes {chips(self.ante)} {each}."


class HighestCard(Step):
    """The last card dealt, which is face up, wins the first stake."""

    words: ClassVar[Words] = {
        ("compare", "upcard"): "the highest face-up card",
        ("tie", "upcard"): "a tie goes to the elder hand",
    }

    def rankings(self) -> Mapping[str, Ranking]:
        return {"upcard": HighCard(ACE_OF_DIAMONDS)}

    def play(self, table: Table) -> None:
        ranking = self.rules.rankings["upcard"]
        up = {seat: table.hands[seat][-1:] for seat in table.order}
        elder = max(table.order, key=lambda seat: ranking.score(up[seat]))
        best = table.best(up, ranking, EVERYONE, tie_to=elder, contest="upcard")
        table.award(best, _stake(table, FIRST), FIRST)

    def explain(self) -> Iterator[Section]:
        yield (
            "The first stake",
            "The highest face-up card wins. The ace of diamonds beats all, and any other tie goes"
            " to the elder hand. Nothing is wild here.",
        )


class DrawToThirtyOne(Step):
    ace = Option(11, "What an ace counts towards 31.", label="An ace counts", choices=(11, 1))

    verbs: ClassVar[Mapping[str, Verb]] = {
        "draw": Verb("take a card; over 31 is bust", "draw {cards}"),
        "stand": Verb("take no more, and keep your total"),
    }
    words: ClassVar[Words] = {("compare", "thirty-one"): "the best total"}
    safe = quiet = ("stand",)
    settles = one_by_one = True

    @cached_property
    def ranking(self) -> ThirtyOne:
        return ThirtyOne(self.ace)

    def rankings(self) -> Mapping[str, Ranking]:
        return {"thirty-one": self.ranking}

    async def play(self, table: Table) -> None:
        total = self.ranking.total
        table.contest_by("thirty-one")
        for seat in table.order:
            if table.status[seat] != "playing":
                table.become(seat, "playing")
        for seat in table.order:
            table.show(seat, EVERYONE, what="thirty-one")
        for seat in table.order:
            if total(table.hands[seat]) > 31:
                table.retire(seat, "bust")
        for seat in table.order:
            while len(table.playing()) > 1 and total(table.hands[seat]) < 31:
                if (await table.ask(seat, DRAW_OR_STAND)).verb == "stand":
                    break
                table.draw(seat, 1, EVERYONE)
                if total(table.hands[seat]) > 31:
                    table.retire(seat, "bust")
        best = table.best(table.held(table.order), self.ranking, EVERYONE, contest="thirty-one")
        table.award(best, _stake(table, THIRD), THIRD)

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(len(self.rules.pack))

    def explain(self) -> Iterator[Section]:
        yield (
            "The third stake",
            f"All hands are turned up, folded ones too.† {self.ranking.explain()} In turn, each"
            " player draws face-up cards until they stand, have 31 or go bust, but play stops when"
            " only one is not bust.† The highest total wins, and ties divide the stake.† If all"
            " are bust as dealt, all share it.",
        )


class SweepBonus(Step):
    ante = ANTE
    sweep = Option(False, "Whoever wins all three stakes is paid an ante by everyone else.")
    conditions: Mapping[str, object] = {"sweep": True}

    words: ClassVar[Words] = {("pay", "sweep"): " for winning all three stakes"}
    settles = True

    def play(self, table: Table) -> None:
        winner, *others = set(table.winners(FIRST, SECOND, MAIN_POT, THIRD))
        for seat in () if others else table.starting_with(winner)[1:]:
            table.pay_player(seat, winner, self.ante, "sweep")

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(loss=self.ante)

    def explain(self) -> Iterator[Section]:
        paid = f"is paid {chips(self.ante)} by each of the others"
        yield "The sweep", f"A player who alone wins all three stakes {paid}."
