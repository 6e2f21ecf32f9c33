"""Writing observations, in the order of `_tensor`'s pieces.

Setting a NumPy array's cells is slow, and this runs at every step. So an observation is joined
from stretches of bytes, most of which have been made before, and its cards are then marked
through a memoryview.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence, Sized
from operator import itemgetter
from struct import Struct
from typing import Any

import numpy as np

from prial._engine.events import Viewer
from prial._engine.layout import Layout
from prial._engine.position import Act, Position
from prial._engine.state import State
from prial.research._episode import Chosen, Episode
from prial.research._tensor import STATUSES, Plan, Tensor

MOST_KEPT = 4096
_FLOAT = np.dtype(np.float32)
_JOIN = bytearray().join  # and not bytes, which would make the array read-only


def _floats(numbers: Iterable[float]) -> bytes:
    return array("f", numbers).tobytes()


def _marked(among: Iterable[object], *these: object) -> list[bool]:
    return [it in these for it in among]


class _Made(dict[Any, bytes]):
    """Stretches by what they say, each made when it is first wanted."""

    def __init__(self, make: Callable[..., bytes]) -> None:
        self._make = make

    def __missing__(self, key: tuple[object, ...]) -> bytes:
        if len(self) > MOST_KEPT:
            self.clear()
        made = self[key] = self._make(*key)
        return made


class Encoder:
    """Writes the observations whose rows start at seat `first`. It keeps nothing of any game."""

    def __init__(self, plan: Plan, first: int) -> None:
        self._plan, self._first = plan, first
        self._seats = [*range(first, plan.seats), *range(first)]
        self._in_rows = itemgetter(*self._seats)
        self._flags, self._act = _Made(self._flags_of), _Made(self._act_of).__getitem__
        start, cards = plan.start, len(plan.cards)
        self._numbers = Struct(f"{start['cards'] - start['blind']}f").pack
        self._none_covered = (0,) * plan.seats
        rows = [(seat, row * cards) for row, seat in enumerate(self._seats)]
        self._hands = [(seat, start["cards"] + row) for seat, row in rows]
        self._given_up = {seat: start["given_up"] + row for seat, row in rows}
        self._card_starts = start["face_up"], start["piles"], start["pile_tops"]
        self._no_cards = bytes(4 * (start["latest"] - start["cards"]))
        self._latest = slice(None, -plan.recalled - 1, -1)
        act = bytes(4 * (plan.seats + len(plan.verbs) + 1))
        no_details = bytes(4 * (plan.observed - start["latest"]) - len(act) * plan.recalled)
        self._the_rest = _Made(lambda acts: act * (plan.recalled - acts) + no_details)

    def __reduce__(self) -> tuple[object, ...]:
        return Encoder, (self._plan, self._first)

    def encode(self, episode: Episode, viewer: Viewer, seat: int | None) -> Tensor:
        """What a viewer sees, with the unspoken choice of `seat`, if any."""
        game, glance = episode.referee, episode.glance()
        table, layout = game.table, glance.cards(viewer)
        stock = len(table.stock.left)
        tensor = self._write(table, glance.acts, stock, table.hands, layout, game.to_act)
        if self._plan.details:
            self._write_details(tensor.data, game.position())
        if (episode.begun or game.turn is None) and (chosen := episode.unspoken(seat)):
            self._write_choice(tensor.data, chosen)
        return tensor

    def encode_position(
        self, at: Position, to_act: tuple[int, ...], chosen: Chosen | None
    ) -> Tensor:
        """The same, from a position that has followed one viewer's events."""
        layout = at.cards()
        tensor = self._write(at, at.acts, at.stock, layout.hands, layout, to_act)
        self._write_details(tensor.data, at)
        if chosen:
            self._write_choice(tensor.data, chosen)
        return tensor

    def _write(
        self,
        at: State,
        acts: list[Act],
        stock: int,
        hands: Sequence[Sized],
        layout: Layout | None,
        to_act: tuple[int, ...],
    ) -> Tensor:
        rows, latest = self._in_rows, acts[self._latest]
        covered, open_pot = self._none_covered, at.pot
        if at.aside and (acts or to_act):  # a pot is whole while the first cards come
            kitties = {part.seat: part.chips for part in at.aside}
            covered, open_pot = (*[kitties.get(it, 0) for it in self._seats],), at.open_pot()
        numbers = self._numbers(
            *rows(at.blind),
            *rows(at.stacks),
            *rows(at.paid),
            *rows(at.bets),
            *rows(at.scores),
            *covered,
            at.pot,
            open_pot,
            at.stake,
            at.number,
            len(acts),
            stock,
            *map(len, rows(hands)),
        )
        stretches = [
            self._flags[at.dealer, to_act, at.contest, tuple(at.status)],
            numbers,
            self._no_cards,
            *map(self._act, latest),
            self._the_rest[len(latest),],
        ]
        tensor = np.frombuffer(_JOIN(stretches), _FLOAT)
        if layout and not layout.is_blank:
            self._write_cards(tensor.data, layout)
        return tensor

    def _flags_of(
        self, dealer: int, to_act: tuple[int, ...], contest: str, status: tuple[str, ...]
    ) -> bytes:
        flags = _marked(range(self._plan.seats), self._first)
        flags += _marked(self._seats, dealer) + _marked(self._seats, *to_act)
        for seat in self._seats:
            flags += _marked(STATUSES, status[seat])
        return _floats(flags + _marked(self._plan.contests, contest))

    def _act_of(self, seat: int, verb: str, size: int) -> bytes:
        return _floats([*_marked(self._seats, seat), *_marked(self._plan.verbs, verb), size])

    def _write_cards(self, cells: Any, layout: Layout) -> None:
        column, is_up = self._plan.cards, layout.face_up
        face_up, piles, tops = self._card_starts
        for seat, start in self._hands:
            for card in layout.hands[seat]:
                if card is not None:
                    cells[start + column[card]] = 1.0
                    if card in is_up:
                        cells[face_up + column[card]] = 1.0
        for seat, cards in layout.given_up:
            for card in cards:
                cells[self._given_up[seat] + column[card]] = 1.0
        for pile in layout.piles.values():
            for card in pile:
                if card is not None:
                    cells[piles + column[card]] = 1.0
                    if card in is_up:
                        cells[face_up + column[card]] = 1.0
                        cells[tops + column[card]] = card == pile[-1]

    def _write_details(self, cells: Any, at: Position) -> None:
        column = self._plan.cards
        for name, form, read, _ in self._plan.details:
            start, values = self._plan.start[name], read(at)
            if form == "step":
                cells[start + values[0]] = 1.0
            elif form in ("number", "by seat"):
                for cell, value in enumerate(values if form == "number" else self._in_rows(values)):
                    cells[start + cell] = value
            else:
                for number, card in enumerate(values, 1):
                    cells[start + column[card]] = 1.0 if form == "cards" else number

    def _write_choice(self, cells: Any, chosen: Chosen) -> None:
        plan, (verb, _, cards) = self._plan, chosen
        cells[plan.start["chosen_verb"] + plan.verbs[verb]] = 1.0
        for number, card in enumerate(cards, 1):
            cells[plan.start["chosen_cards"] + plan.cards[card]] = number
