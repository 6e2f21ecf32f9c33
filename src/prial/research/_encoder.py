"""Writing observations, in the order of `_tensor`'s pieces.

Setting a NumPy array's cells is slow, and this runs at every step. So an observation is joined
from stretches of bytes, most of which have been made before, and its cards are then marked
through a memoryview.
"""

from array import array
from collections.abc import Callable, Iterable
from operator import itemgetter
from struct import Struct
from typing import Any

import numpy as np

from prial._cards import Cards
from prial._engine.table import EVERYONE, Table
from prial.research._position import Position
from prial.research._sight import Sight
from prial.research._tensor import STATUSES, Plan, Tensor

MOST_KEPT = 1024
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
        self._no_acts = _Made(lambda rows: act * (plan.recalled - rows))

    def __reduce__(self) -> tuple[object, ...]:
        return Encoder, (self._plan, self._first)

    def encode(self, position: Position, viewer: int, seat: int | None) -> Tensor:
        """What a viewer sees, with the unspoken choice of `seat`, if any."""
        game, rows = position.game, self._in_rows
        table, sight = game._table, position._sight.follow(game)
        latest = sight.acts[self._latest]
        covered, open_pot = self._none_covered, table.pot
        if table.set_aside:
            kitties = {coverer: chips for _, chips, coverer in table.set_aside}
            covered, open_pot = (*[kitties.get(it, 0) for it in self._seats],), table.open_pot()
        numbers = self._numbers(
            *rows(table.blind),
            *rows(table.stacks),
            *rows(table.paid),
            *rows(table.bets),
            *rows(table.scores),
            *covered,
            table.pot,
            open_pot,
            table.stake,
            table.number,
            len(sight.acts),
            len(table.stock.left),
            *map(len, rows(table.hands)),
        )
        stretches = [
            self._flags[table.dealer, game.to_act, table.contest, tuple(table.status)],
            numbers,
            self._no_cards,
            *map(self._act, latest),
            self._no_acts[len(latest),],
        ]
        tensor = np.frombuffer(_JOIN(stretches), _FLOAT)
        if sight.onlookers & viewer:
            self._write_cards(tensor.data, table, sight, viewer)
        if (position.begun or game._turn is None) and (unspoken := position.unspoken(seat)):
            self._write_choice(tensor.data, unspoken[0], unspoken[2])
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

    def _write_cards(self, cells: Any, table: Table, sight: Sight, viewer: int) -> None:
        column, seen_by = self._plan.cards, sight.seen_by
        face_up, piles, tops = self._card_starts
        for seat, start in self._hands:
            for card in table.hands[seat]:
                if (audience := seen_by[card]) & viewer:
                    cells[start + column[card]] = 1.0
                    if audience == EVERYONE:
                        cells[face_up + column[card]] = 1.0
        for seat, cards, audience in sight.given_up:
            for card in cards if audience & viewer else ():
                cells[self._given_up[seat] + column[card]] = 1.0
        for pile in sight.piles.values():
            for card in pile:
                if (audience := seen_by[card]) & viewer:
                    cells[piles + column[card]] = 1.0
                    if audience == EVERYONE:
                        cells[face_up + column[card]] = 1.0
                        cells[tops + column[card]] = card == pile[-1]

    def _write_choice(self, cells: Any, verb: str, cards: Cards) -> None:
        plan = self._plan
        cells[plan.start["chosen_verb"] + plan.verbs[verb]] = 1.0
        for number, card in enumerate(cards, 1):
            cells[plan.start["chosen_cards"] + plan.cards[card]] = number
