"""Bastard, or Stop the Bus."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar

from prial._engine.bounds import Bounds
from prial._engine.choices import Choice, Plain, Swap
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.rules import Section, register
from prial._engine.table import EVERYONE, TO_HOLDER, Table
from prial._errors import PrialError
from prial._rankings.base import Ranking, Reversed
from prial._steps.common import PARLETT, Anted, BragHands, SeveralDeals
from prial._steps.knocking import Knocking
from prial._words import chips, count


@register
class Bastard(Knocking, SeveralDeals, BragHands, Anted):
    id, name, aliases = "bastard", "Bastard", ("stop-the-bus",)
    family = "Brag without betting"
    summary = "Swap cards with the table to make a Brag hand, and knock when it will do."
    in_brief = (
        "On your turn, swap some of your three cards with the three on the table. When you like"
        " your hand, knock. Everyone else has one more turn, and then all hands are shown."
    )
    source = PARLETT
    players = range(2, 17)

    swap_two = Option(True, "Two cards may be swapped, as well as one or three.")
    forfeit = Option(False, "Nobody antes, and the worst hand pays every better one.")
    lives = Option(0, "Lives to start with, which the worst hand loses; 0 is one deal.", minimum=0)

    verbs: ClassVar[Mapping[str, str]] = {
        "swap": "give some of your cards for as many from the table",
        "knock": "keep your hand; the others get one more turn",
        "pass": "keep your hand",
    }

    def check(self) -> None:
        if self.forfeit and self.lives:
            raise PrialError("The options forfeit and lives cannot go together.")

    @cached_property
    def score_name(self) -> str | None:
        return "lives" if self.lives else None

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        worst: dict[str, Ranking] = {"worst": Reversed(self.brag)}
        return {"hand": self.brag} | (worst if self.forfeit or self.lives else {})

    def bounds(self, players: int, stack: int) -> Bounds:
        loss = self.ante * (players - 1 if self.forfeit else 1)
        return Bounds(self.most_turns(players), loss, named=6, score=self.lives)

    async def play(self, table: Table) -> None:
        if table.number == 1 and not self.forfeit:
            table.ante(self.ante)
            table.scores = [self.lives] * len(table.order)
        table.deal(3, TO_HOLDER)
        table.lay("table", 3, EVERYONE)
        await self.turns_until_knock(table)
        table.show_all(table.order)
        hands = table.held(table.order)
        if "worst" not in self.rankings:
            table.award(table.best(hands, self.ranking, EVERYONE), table.pot)
            return
        worst = table.best(hands, self.rankings["worst"], EVERYONE, contest="worst")
        if self.lives:
            self.lose_lives(table, worst)
            return
        for loser in worst:
            for seat in table.order:
                if seat not in worst:
                    table.pay_player(loser, seat, self.ante, "forfeit")

    async def turn(self, table: Table, seat: int, first: bool, last: bool) -> bool:
        sizes = (1, 2, 3) if self.swap_two else (1, 3)
        choices: list[Choice] = [Swap(table.hands[seat], table.piles["table"], sizes)]
        choices += [Plain("pass")] if last else [] if first else [Plain("knock")]
        barred = {
            "knock": "somebody has knocked already" if last else "your first turn must be a swap",
            "pass": "until somebody knocks, you must swap or knock",
        }
        action = await table.ask(seat, LegalActions("swap", choices, barred))
        if action.groups:
            table.put(seat, "table", action.groups[0], EVERYONE)
            table.take(seat, "table", action.groups[1])
        return action.verb == "knock"

    def lose_lives(self, table: Table, worst: list[int]) -> None:
        if all(seat in worst and table.scores[seat] == 1 for seat in table.order):
            table.announce("reprieve")
            return
        for seat in worst:
            table.mark(seat, -1)
            if not table.scores[seat]:
                table.retire(seat, "eliminated")
        if len(table.playing()) == 1:
            table.award(table.playing(), table.pot)

    def explain(self) -> Iterator[Section]:
        ante = "Nobody antes." if self.forfeit else f"Everyone antes {chips(self.ante)}."
        yield "The deal", f"{ante} Each is dealt three cards, and three go face up on the table."
        sizes = "one, two or three cards" if self.swap_two else "one card or three, never two,"
        yield (
            "Swapping",
            (
                f"In turn, round and round, you must swap {sizes} with as many on the table, in"
                " full view. After your first turn† you may knock instead. Each other player then"
                " has one more turn, to swap or pass. With no knock, play stops after"
                f" {count(self.max_rounds, 'round')}.† All hands are shown."
            ),
        )
        if self.forfeit:
            ending = f"Each worst hand pays {chips(self.ante)}† to every better hand."
        elif self.lives:
            ending = (
                f"Everyone starts with {count(self.lives, 'life', 'lives')}.† In each deal every"
                " worst hand loses one, unless that would put out all who are left. The last"
                f" player with a life takes the pot. {self.explain_limit()}"
            )
        else:
            ending = "The best hand wins the pot, and tied hands divide it."
        yield "Winning", ending
