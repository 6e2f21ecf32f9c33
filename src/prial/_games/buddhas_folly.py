"""Buddha's Folly."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import cycle, islice
from typing import ClassVar

from prial._engine.bounds import Bounds
from prial._engine.choices import Pick, Plain
from prial._engine.legal import LegalActions
from prial._engine.rules import Section, register
from prial._engine.table import EVERYONE, Table
from prial._rankings.base import Ranking
from prial._rankings.poker import POKER
from prial._steps.common import PAGAT
from prial._steps.matching import Matching
from prial._words import chips, count


@register
class BuddhasFolly(Matching):
    id, name = "buddhas-folly", "Buddha's Folly"
    summary = "Guts on five-card poker hands, after a card has been passed round the table."
    in_brief = (
        "A face-up card goes round: pass it on, or take it and offer one of your own. Then say"
        " in or out. The best poker hand that is in takes the pot, and the others who are in must"
        " pay as much again."
    )
    source = f"{PAGAT}, with rulings of our own"
    players = range(2, 10)

    verbs: ClassVar[Mapping[str, str]] = {
        "take": "take the offered card, naming the one you give up",
        "pass": "pass the offer on",
        **Matching.verbs,
    }

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        return {"hand": POKER}

    def bounds(self, players: int, stack: int) -> Bounds:
        return self.matching_bounds(players).plus(self.max_rounds * players, named=1)

    async def play(self, table: Table) -> None:
        self.deal(table, 5)
        await self.exchange(table)
        await self.declare_and_match(table)

    async def exchange(self, table: Table) -> None:
        offer, players = table.lay("offer", 1, EVERYONE), len(table.order)
        yet_to_pass = players
        for seat in islice(cycle(table.order), self.max_rounds * players):
            choices = [Plain("pass"), Pick("take", table.hands[seat], face_up=True)]
            action = await table.ask(seat, LegalActions("offer", choices))
            if action.groups:
                table.take(seat, "offer", offer)
                offer, yet_to_pass = action.groups[0], players
                table.put(seat, "offer", offer, EVERYONE)
            yet_to_pass -= 1
            if not yet_to_pass:
                return
        table.announce("last-round", amount=self.max_rounds)

    def explain(self) -> Iterator[Section]:
        yield "The deal", f"Everyone antes {chips(self.ante)}, and is dealt five cards."
        yield (
            "The exchange",
            (
                "A card is turned up and offered to eldest. In turn, you pass it on, or take it"
                " and give up one of your own, face up, as the new offer. This ends when all have"
                " passed the first card, when all the others have passed a given-up card, or"
                f" after {count(self.max_rounds, 'round')}."
            ),
        )
        yield from self.explain_matching()
