"""Guts."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from prial._engine.bounds import Bounds
from prial._engine.options import Option
from prial._engine.rules import Section, register
from prial._engine.table import Table
from prial._rankings.base import Ranking
from prial._rankings.brag import brag
from prial._rankings.pairs import TWO_CARDS
from prial._steps.common import PARLETT
from prial._steps.matching import Matching
from prial._words import chips, spelt


@register
class Guts(Matching):
    id, name = "guts", "Guts"
    summary = "In or out? The best hand in takes the pot, and the losers must match it."
    in_brief = (
        "Look at your cards, and say in or out. The best hand that is in takes the pot, and"
        " everyone else who is in must pay as much again. Deals go on until the pot is empty."
    )
    source = PARLETT
    players = range(2, 11)

    hand_size = Option(2, "The cards in a hand. Three rank as in Brag.", choices=(2, 3))

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        return {"hand": TWO_CARDS if self.hand_size == 2 else brag("A")}

    def bounds(self, players: int, stack: int) -> Bounds:
        return self.matching_bounds(players)

    async def play(self, table: Table) -> None:
        self.deal(table, self.hand_size)
        await self.declare_and_match(table)

    def explain(self) -> Iterator[Section]:
        cards = spelt(self.hand_size)
        yield "The deal", f"Everyone antes {chips(self.ante)}, and is dealt {cards} cards."
        yield from self.explain_matching()
