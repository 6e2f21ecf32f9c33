"""Choosing face-down cards, all at once: throwing them away, passing them on or turning them up."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from prial._cards import Cards
from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Pick, PickFaceDown
from prial._engine.legal import LegalActions
from prial._engine.step import Section, Step, Verb, Words
from prial._engine.table import Table
from prial._words import cards

UNDER, PASSED = "under-stock", "passed"


class Parting(Step):
    count = 0
    shown = False  # whether everyone sees the cards that were chosen

    def __init__(self, count: int, **settings: object) -> None:
        super().__init__(count=count, **settings)

    async def choose(self, table: Table, seats: Sequence[int]) -> dict[int, Cards]:
        (verb,) = self.verbs
        pick, sizes = PickFaceDown if table.upturned else Pick, [self.count]
        owed = {
            seat: LegalActions(verb, [pick(verb, table.face_down(seat), sizes, self.shown)])
            for seat in seats
        }
        return {seat: it.groups[0] for seat, it in (await table.ask_together(owed)).items()}

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(field.players, named=self.count)


class Discard(Parting):
    verbs: ClassVar[Mapping[str, Verb]] = {"discard": Verb("throw these away, face down")}
    words: ClassVar[Words] = {("everyone", "discard"): "discard {cards}"}
    question, pile = "discard", UNDER

    def __init__(self, count: int, **settings: object) -> None:
        super().__init__(count, dealt=-count, **settings)

    async def play(self, table: Table, seats: Sequence[int] = ()) -> None:
        for seat, going in (await self.choose(table, seats or table.live())).items():
            table.put(seat, self.pile, going, 1 << seat)

    def explain(self) -> Iterator[Section]:
        yield "", f"All at once, players discard {cards(self.count)}, face down."


class Give(Parting):
    verbs: ClassVar[Mapping[str, Verb]] = {
        "give": Verb("pass these to your left", "pass on", "Passes")
    }
    words: ClassVar[Words] = {("everyone", "give"): "pass {cards} to the left"}

    async def play(self, table: Table) -> None:
        seats = table.live()
        given, pairs = (
            await self.choose(table, seats),
            [*zip(seats, (*seats[1:], seats[0]), strict=True)],
        )
        for seat, left in pairs:
            table.put(seat, PASSED, given[seat], 1 << seat | 1 << left)
        for seat, left in pairs:
            table.take(left, PASSED, given[seat], 1 << seat | 1 << left)

    def explain(self) -> Iterator[Section]:
        if self.is_repeat:
            yield "", f"Then they pass {cards(self.count)} in the same way."
            return
        yield (
            "Passing",
            f"All at once, players pass {cards(self.count)}, face down, to the next player who is"
            " still in.",
        )


class Roll(Parting):
    verbs: ClassVar[Mapping[str, Verb]] = {"roll": Verb("turn these face up", "roll")}
    shown = True

    async def play(self, table: Table) -> None:
        for seat, going in (await self.choose(table, table.live())).items():
            table.roll(seat, going)

    def explain(self) -> Iterator[Section]:
        if self.is_repeat:
            yield "Rolling", f"All roll {cards(self.count, 'more')}."
        else:
            turn = f"turn {cards(self.count)} of their choice face up"
            yield "Rolling", f"All at once, players roll: they {turn}."
