"""Dealing cards, to the players or to the middle."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import ClassVar

from prial._cards import PIPS, of_ranks, pips_of, rank_plural
from prial._engine.events import (
    CUT,
    EVERYONE,
    FACE_DOWN,
    FACE_UP,
    SHARED,
    TO_HOLDER,
    Face,
    audience,
)
from prial._engine.options import Option
from prial._engine.step import Pile, Section, Step, Words
from prial._engine.table import Table
from prial._steps.stock import make_sure_of_a_card
from prial._words import capital, cards

_audience = lru_cache(maxsize=256)(audience)


class Deal(Step):
    """So many cards each, one at a time, to those who are still in."""

    face: ClassVar[Face]
    way: ClassVar[str]

    def __init__(self, dealt: int | Option[int], **settings: object) -> None:
        super().__init__(dealt=dealt, **settings)

    def play(self, table: Table) -> None:
        seats = table.live()
        if self.dealt * len(seats) <= len(table.stock.left):
            table.deal(self.dealt, self.face, seats)
            return
        for seat in [*seats] * self.dealt:
            make_sure_of_a_card(table, self.rules)
            table.deal(1, self.face, (seat,))

    def explain(self) -> Iterator[Section]:
        way = self.way or ", face down" * bool(self.rules.step_of(Up))
        if not self.hand_size:
            yield "The deal", f"Each player is dealt {cards(self.dealt)}{way}."
        elif any(step.verbs for step in self.earlier):
            yield "More cards", f"Each who is still in gets {cards(self.dealt, 'more')}{way}."
        else:
            yield "", f"Each then gets {cards(self.dealt, 'more')}{way}."


class Down(Deal):
    face, way = TO_HOLDER, ""


class Up(Deal):
    face, way = FACE_UP, ", face up"
    extra = 0  # the rank, if any, that brings a further card face down

    def play(self, table: Table) -> None:
        """A round at a time, since the order in which they come can decide what is wild."""
        seats = table.live()
        for _ in range(self.dealt):
            if not self.extra:
                table.deal(1, FACE_UP, seats)
                continue
            for seat in seats:
                table.deal(1, FACE_UP, (seat,))
                if PIPS[table.hands[seat][-1]] == self.extra:
                    table.draw(seat, 1, 1 << seat)

    def explain(self) -> Iterator[Section]:
        yield from super().explain()
        if self.extra and not self.is_repeat:
            rank = capital(rank_plural(self.extra))
            yield "", f"{rank} dealt face up each bring a further card at once, face down."


class Unseen(Deal):
    face, way = FACE_DOWN, ", face down, and nobody looks"


class Outward(Deal):
    way = ", held facing outwards, so that every player sees it but its holder"

    def play(self, table: Table) -> None:
        table.deal(self.dealt, (-1, _audience(table.order)), table.live())


class Blind(Down):
    """With `blind`, nobody sees their cards until they choose to look."""

    blind = Option(True, "Players start blind, and bet at half price until they look.")

    def play(self, table: Table) -> None:
        seats = table.live()
        table.deal(self.dealt, FACE_DOWN if self.blind else TO_HOLDER, seats)
        if self.blind:
            table.play_blind(seats)


class Laying(Step):
    def lay(self, table: Table, pile: str, count: int) -> None:
        while count:
            make_sure_of_a_card(table, self.rules)
            count -= len(table.lay(pile, min(count, len(table.stock.left)), EVERYONE))


class Shared(Laying):
    """Cards face up in the middle, which count in every hand."""

    piles: ClassVar[Mapping[str, Pile]] = {SHARED: Pile("Shared cards")}
    words: ClassVar[Words] = {("lay", SHARED): "For all to use: "}

    def __init__(self, shared: int) -> None:
        super().__init__(shared=shared)

    def play(self, table: Table) -> None:
        self.lay(table, SHARED, self.shared)

    def explain(self) -> Iterator[Section]:
        turned = cards(self.shared, "more" * self.is_repeat)
        yield "Shared cards", f"The dealer turns up {turned}, for all to use."


class Cut(Laying):
    """Cards face up in the middle, which are in no hand."""

    piles: ClassVar[Mapping[str, Pile]] = {CUT: Pile("Cut")}
    words: ClassVar[Words] = {("lay", CUT): "The cut shows "}

    def __init__(self, cut: int) -> None:
        super().__init__(cut=cut)

    def play(self, table: Table) -> None:
        self.lay(table, CUT, self.cut)

    def explain(self) -> Iterator[Section]:
        turned = cards(self.cut, "more" * self.is_repeat)
        yield "", f"The dealer cuts {turned} face up, for no hand's use."


class Wild(Step):
    """Says which rank is wild from now on. The game's ranking must agree."""

    words: ClassVar[Words] = {("announce", "wild-rank"): "{rank} are wild."}
    pips = 0

    def __init__(self, rank: str) -> None:
        super().__init__(pips=pips_of(rank), wilds=of_ranks(rank))

    def play(self, table: Table) -> None:
        table.announce("wild-rank", amount=self.pips)

    def explain(self) -> Iterator[Section]:
        yield "", f"{capital(rank_plural(self.pips))} are now wild."
