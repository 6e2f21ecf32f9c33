"""Bragg, the old game of three stakes."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar

from prial._engine.bounds import Bounds
from prial._engine.choices import Plain
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.rules import Section, register
from prial._engine.table import EVERYONE, FACE_UP, TO_HOLDER, Table
from prial._rankings.base import Ranking
from prial._rankings.pairs import ACE_OF_DIAMONDS, Braggers, HighCard
from prial._rankings.totals import ThirtyOne
from prial._steps.betting import Betting
from prial._steps.pots import award_pots, show_if_contested
from prial._words import chips

DRAW_OR_STAND = LegalActions("thirty-one", [Plain("draw"), Plain("stand")])


@register
class Bragg(Betting):
    id, name, aliases = "bragg", "Bragg", ("three-stake-bragg", "three-stake-brag")
    family = "Old Bragg"
    summary = "One hand, three stakes: the highest card, the best pair, and nearest to 31."
    in_brief = (
        "The highest face-up card wins the first stake. The second is bet for, and goes to the"
        " best pair or three of a rank. For the third, you draw towards 31 without going over."
    )
    source = "A rule sheet based on MacGregor Historic Games' booklet. The rules date from 1721"
    players, best_players = range(2, 9), range(4, 9)
    pot_name = "second-stake"
    stakes: ClassVar[Mapping[str, str]] = {
        "first-stake": "1. High card",
        "second-stake": "2. Best pair",
        "third-stake": "3. Nearest 31",
    }

    ante = Option(1, "The chips that each player pays into each of the three stakes.")
    two_wilds = Option(False, "The nine of diamonds is wild, as well as the jack of clubs.")
    ace = Option(11, "What an ace counts towards 31.", choices=(11, 1))
    sweep = Option(False, "Whoever wins all three stakes is paid an ante by everyone else.")

    verbs: ClassVar[Mapping[str, str]] = {
        **Betting.verbs,
        "fold": "give up the second stake; you still play for the third",
        "draw": "take another card; over 31 is bust",
        "stand": "keep your total",
    }

    @cached_property
    def least_stack(self) -> int:
        return 3 * self.ante

    @cached_property
    def thirty_one(self) -> ThirtyOne:
        return ThirtyOne(self.ace)

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        hand, upcard = Braggers(self.two_wilds), HighCard(ACE_OF_DIAMONDS)
        return {"hand": hand, "upcard": upcard, "thirty-one": self.thirty_one}

    def bounds(self, players: int, stack: int) -> Bounds:
        richest = stack + players * self.ante  # with the first stake
        betting = self.betting_bounds(players, richest, rounds=1)
        return betting.plus(len(self.pack), self.ante * self.sweep)

    async def play(self, table: Table) -> None:
        table.ante(3 * self.ante)
        stake = table.pot // 3
        table.deal(2, TO_HOLDER)
        table.deal(1, FACE_UP)
        first = self.highest_card(table)
        table.award(first, stake, "first-stake")

        table.set_aside.append(("third-stake", stake, None))
        await self.betting_round(table)
        show_if_contested(table)
        paid = [chips - 2 * self.ante for chips in table.paid]
        second = award_pots(table, self.ranking, table.hands, paid, "second-stake")

        third = await self.draw_to_thirty_one(table)
        table.set_aside.clear()
        table.award(third, stake, "third-stake")
        if self.sweep and first == second == third:
            for seat in table.starting_with(first[0])[1:]:
                table.pay_player(seat, first[0], self.ante, "sweep")

    def highest_card(self, table: Table) -> list[int]:
        ranking, up = self.rankings["upcard"], {seat: table.hands[seat][2:] for seat in table.order}
        elder = max(table.order, key=lambda seat: ranking.score(up[seat]))
        return table.best(up, ranking, EVERYONE, tie_to=elder, contest="upcard")

    async def draw_to_thirty_one(self, table: Table) -> list[int]:
        table.contest, table.status = "thirty-one", ["playing"] * len(table.order)
        total = self.thirty_one.total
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
        return table.best(table.held(table.order), self.thirty_one, EVERYONE, contest="thirty-one")

    def explain(self) -> Iterator[Section]:
        yield (
            "The deal",
            (
                f"Everyone antes {chips(self.ante)} into each of three stakes, and is dealt three"
                " cards, the last face up. Each stake is paid as it is won."
            ),
        )
        yield (
            "The first stake",
            (
                "The highest face-up card wins. The ace of diamonds beats all, and any other tie"
                " goes to the elder hand. Nothing is wild here."
            ),
        )
        yield "The second stake", "After one betting round, the best hand still in wins."
        yield self.explain_betting()
        yield (
            "The third stake",
            (
                f"All hands are turned up, folded ones too.† {self.thirty_one.explain()} In turn,"
                " each player draws face-up cards until they stand, have 31 or go bust, but play"
                " stops when only one is not bust.† The highest total wins, and ties divide the"
                " stake.† If all are bust as dealt, all share it."
            ),
        )
        if self.sweep:
            yield (
                "The sweep",
                (
                    f"A player who alone wins all three stakes is paid {chips(self.ante)} by each"
                    " of the others."
                ),
            )
