"""Forcing a card on a neighbour, in the hope of a better one."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from prial._cards import PIPS, pips_of
from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Plain
from prial._engine.events import EVERYONE
from prial._engine.legal import LegalActions
from prial._engine.step import Section, Step, Verb, Words
from prial._engine.table import Table
from prial._steps.discarding import PASSED, UNDER

_CHOICES = LegalActions("change", [Plain("stand"), Plain("change")])


class Changing(Step):
    """For hands of one card."""

    stopper = pips_of("K")

    verbs: ClassVar[Mapping[str, Verb]] = {
        "stand": Verb("keep your card"),
        "change": Verb("swap with the next player or stock", "ask to change"),
    }
    words: ClassVar[Words] = {("hand", "stopper"): "a king, so nothing moves"}
    safe = quiet = ("stand",)
    surprises = True

    async def play(self, table: Table) -> None:
        *others, dealer = seats = table.playing()
        for seat, left in zip(others, seats[1:], strict=True):
            if (await table.ask(seat, _CHOICES)).verb == "change":
                self._change(table, seat, left)
        if (await table.ask(dealer, _CHOICES)).verb == "change":
            table.put(dealer, UNDER, table.hands[dealer], 1 << dealer)
            table.draw(dealer, 1, 1 << dealer)

    def _change(self, table: Table, seat: int, left: int) -> None:
        mine, theirs, both = table.hands[seat], table.hands[left], 1 << seat | 1 << left
        if PIPS[theirs[0]] == self.stopper:
            table.show(left, EVERYONE, theirs, "stopper")
            return
        table.put(seat, PASSED, mine, both)
        table.put(left, PASSED, theirs, both)
        table.take(left, PASSED, mine, both)
        table.take(seat, PASSED, theirs, both)

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(field.players)

    def explain(self) -> Iterator[Section]:
        yield (
            "Changing",
            "In turn, you stand, or change cards with the next player, who cannot refuse. Only"
            " the two of you see them. But a next player who holds a king shows it to all, and"
            " nothing moves. The dealer goes last, and changes with the top of the stock, unseen"
            " by the others.†",
        )
