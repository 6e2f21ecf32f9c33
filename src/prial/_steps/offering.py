"""A face-up card that goes round, for anyone to take in place of one of their own."""

from collections.abc import Iterator, Mapping
from itertools import cycle, islice
from typing import ClassVar

from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Pick, Plain
from prial._engine.events import EVERYONE
from prial._engine.legal import LegalActions
from prial._engine.step import Pile, Section, Step, Verb, Words
from prial._engine.table import Table
from prial._steps.options import LAST_ROUND, MAX_ROUNDS
from prial._words import count


class Offer(Step):
    pile = "offer"
    max_rounds = MAX_ROUNDS

    verbs: ClassVar[Mapping[str, Verb]] = {
        "take": Verb("swap one of yours for the offer", "take {cards}"),
        "pass": Verb("keep your hand as it is", badge="Passes"),
    }
    words: ClassVar[Words] = LAST_ROUND
    piles: ClassVar[Mapping[str, Pile]] = {pile: Pile("On offer", fleeting=True)}
    safe = quiet = ("pass",)

    async def play(self, table: Table) -> None:
        offer, seats = table.lay(self.pile, 1, EVERYONE), table.playing()
        yet_to_pass = len(seats)
        for seat in islice(cycle(seats), self.max_rounds * len(seats)):
            choices = [Plain("pass"), Pick("take", table.hands[seat], face_up=True)]
            action = await table.ask(seat, LegalActions("offer", choices))
            if action.groups:
                table.take(seat, self.pile, offer, EVERYONE)
                offer, yet_to_pass = action.groups[0], len(seats)
                table.put(seat, self.pile, offer, EVERYONE)
            yet_to_pass -= 1
            if not yet_to_pass:
                return
        table.announce("last-round", amount=self.max_rounds)

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(self.max_rounds * field.players, named=1)

    def explain(self) -> Iterator[Section]:
        yield (
            "The exchange",
            "A card is turned up and offered to eldest. In turn, you pass it on, or take it and"
            " give up one of your own, face up, as the new offer. This ends when all have passed"
            " the first card, when all the others have passed a given-up card, or after"
            f" {count(self.max_rounds, 'round')}.",
        )
