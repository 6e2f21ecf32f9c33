"""The draw: throwing cards away, and being dealt as many."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from types import coroutine
from typing import ClassVar

from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Pick, Plain
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.step import Section, Step, Verb
from prial._engine.table import Deciding, Table
from prial._steps.stock import DISCARDS, gather_folded_hands
from prial._words import count

STAND = Plain("stand")


class Draw(Step):
    max_draw = Option(3, "The most cards that a player may change.", label="Most drawn", maximum=5)

    verbs: ClassVar[Mapping[str, Verb]] = {
        "stand": Verb("keep all your cards"),
        "discard": Verb("change these for new cards"),
    }
    safe = quiet = ("stand",)
    question = "draw"

    @cached_property
    def sizes(self) -> range:
        return range(1, min(self.max_draw, self.hand_size) + 1)

    @coroutine
    def play(self, table: Table) -> Deciding:
        sizes = self.sizes
        for seat in table.playing():
            choices = STAND, Pick("discard", table.hands[seat], sizes)
            action = yield seat, LegalActions("draw", choices)  # table.ask, written out for speed
            if not (groups := action._groups):
                continue
            wanted, left = len(groups[0]), len(table.stock.left)
            if wanted > left:
                gather_folded_hands(table, self.rules)
            table.put(seat, DISCARDS, groups[0], 1 << seat)
            if left:
                table.draw(seat, wanted if wanted < left else left, 1 << seat)
            if wanted > left:
                table.reshuffle(DISCARDS, leaving=wanted)
                table.draw(seat, wanted - left, 1 << seat)

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(field.players, named=self.sizes[-1])

    def explain(self) -> Iterator[Section]:
        if self.is_repeat:
            yield "", f"Then comes another draw, of up to {count(self.sizes[-1], 'card')}."
            return
        yield (
            "The draw",
            "Each player still in, in turn, may stand, or discard up to"
            f" {count(self.sizes[-1], 'card')} face down and be dealt as many. If the stock runs"
            " out, the folded hands and earlier discards are shuffled into a new one.†",
        )
