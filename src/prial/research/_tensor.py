"""An observation as a flat array of named pieces. Rows for seats start with the observer's own."""

from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from prial._engine.table import Table
from prial.research._frame import Frame
from prial.research._position import Position
from prial.research._sight import Sight

Tensor = NDArray[np.float32]

STATUSES = ("playing", "folded", "covered", "in", "out", "beaten", "bust", "eliminated")
_STATUS = {status: at for at, status in enumerate(STATUSES)}
RECALLED = 8  # actions for each player


def recalled(frame: Frame) -> int:
    return min(frame.bounds.decisions, RECALLED * frame.players)


class Piece(NamedTuple):
    shape: tuple[int, ...]
    high: int = 1
    low: int = 0


def _pieces(frame: Frame) -> dict[str, Piece]:
    rules, bounds, chips = frame.rules, frame.bounds, frame.most_chips
    seats, cards, verbs = frame.players, len(rules.pack), len(frame.actions.verbs)
    acts, size = recalled(frame), max(bounds.bet, bounds.named)
    return {
        "seat": Piece((seats,)),
        "dealer": Piece((seats,)),
        "to_act": Piece((seats,)),
        "status": Piece((seats, len(STATUSES))),
        "contest": Piece((max(1, len(rules.rankings)),)),
        "blind": Piece((seats,)),
        "stack": Piece((seats,), chips, min(0, min(frame.setup.stacks) - bounds.loss)),
        "paid": Piece((seats,), chips),
        "bet": Piece((seats,), bounds.bet),
        "score": Piece((seats,), bounds.score, -bounds.score),
        "covered": Piece((seats,), chips),
        "pot": Piece((1,), chips),
        "open_pot": Piece((1,), chips),
        "stake": Piece((1,), bounds.stake),
        "deal": Piece((1,), rules.deal_limit),
        "decisions": Piece((1,), bounds.decisions),
        "stock": Piece((1,), cards),
        "held": Piece((seats,), cards),
        "cards": Piece((seats, cards)),
        "given_up": Piece((seats, cards)),
        "face_up": Piece((cards,)),
        "piles": Piece((cards,)),
        "pile_tops": Piece((cards,)),
        "chosen_verb": Piece((verbs,)),
        "chosen_cards": Piece((cards,), bounds.named),
        "last_seats": Piece((acts, seats)),
        "last_verbs": Piece((acts, verbs)),
        "last_sizes": Piece((acts,), size),
    }


class Plan:
    """Where each piece lies in a game's observations."""

    def __init__(self, frame: Frame, more: dict[str, Piece] | None = None) -> None:
        self.pieces, self.recalled = _pieces(frame) | (more or {}), recalled(frame)
        self.start: dict[str, int] = {}
        self.size = 0
        for name, piece in self.pieces.items():
            self.start[name] = self.size
            self.size += prod(piece.shape)
        self.cards: dict[int | None, int] = {card: at for at, card in enumerate(frame.rules.pack)}
        self.verbs = {verb: at for at, verb in enumerate(frame.actions.verbs)}
        self.contests = {name: at for at, name in enumerate(frame.rules.rankings)}

    def split(self, tensor: Tensor) -> dict[str, Tensor]:
        """The pieces by name, sharing the tensor's memory."""
        parts = np.split(tensor, [*self.start.values()][1:], axis=-1)
        return {
            name: part.reshape(tensor.shape[:-1] + piece.shape)
            for (name, piece), part in zip(self.pieces.items(), parts, strict=True)
        }

    def limits(self) -> tuple[Tensor, Tensor]:
        low, high = np.zeros((2, self.size), np.float32)
        lows, highs = self.split(low), self.split(high)
        for name, piece in self.pieces.items():
            lows[name][:], highs[name][:] = piece.low, max(1, piece.high)
        return low, high


class Watcher:
    """One viewer's observations of one game. Rows start at `first`, and `seat` may be None."""

    def __init__(self, plan: Plan, viewer: int | None, seat: int | None, first: int) -> None:
        self._plan, self._seat, self._first = plan, seat, first
        self._sight = Sight(viewer)

    def observe(self, position: Position) -> Tensor:
        if self._sight.follow(position.game):
            self._cards = self._with_cards()
        tensor = self._cards.copy()
        cells = tensor.data  # single items are much quicker to set through a memoryview
        self._write_table(cells, position.game._table, position.game.to_act)
        self._write_actions(cells, position)
        return tensor

    def _with_cards(self) -> Tensor:
        plan, sight = self._plan, self._sight
        tensor = np.zeros(plan.size, np.float32)
        start, column, layout, cells = plan.start, plan.cards, sight.layout, tensor.data
        for seat, hand in enumerate(layout.hands):
            row = (seat - self._first) % len(layout.hands)
            cells[start["held"] + row] = len(hand)
            for card in hand:
                if card is not None:
                    cells[start["cards"] + row * len(column) + column[card]] = 1
                    cells[start["face_up"] + column[card]] = card in layout.face_up
            for card in sight.given_up[seat]:
                cells[start["given_up"] + row * len(column) + column[card]] = 1
        for pile in layout.piles.values():
            for card in pile:
                if card is not None:
                    cells[start["piles"] + column[card]] = 1
                    cells[start["face_up"] + column[card]] = card in layout.face_up
            if pile and pile[-1] is not None:
                cells[start["pile_tops"] + column[pile[-1]]] = 1
        return tensor

    def _write_table(self, cells: memoryview, table: Table, to_act: tuple[int, ...]) -> None:
        start, first, seats = self._plan.start, self._first, len(table.stacks)
        cells[start["seat"] + first] = 1
        cells[start["dealer"] + (table.dealer - first) % seats] = 1
        cells[start["contest"] + self._plan.contests.get(table.contest, 0)] = 1
        for seat in to_act:
            cells[start["to_act"] + (seat - first) % seats] = 1
        for seat, status in enumerate(table.status):
            row = (seat - first) % seats
            cells[start["status"] + row * len(STATUSES) + _STATUS[status]] = 1
            cells[start["blind"] + row] = table.blind[seat]
            cells[start["stack"] + row] = table.stacks[seat]
            cells[start["paid"] + row] = table.paid[seat]
            cells[start["bet"] + row] = table.bets[seat]
            cells[start["score"] + row] = table.scores[seat]
        for _, chips, coverer in table.set_aside:
            if coverer is not None:
                cells[start["covered"] + (coverer - first) % seats] = chips
        cells[start["pot"]] = table.pot
        cells[start["open_pot"]] = table.open_pot()
        cells[start["stake"]] = table.stake
        cells[start["deal"]] = table.number
        cells[start["stock"]] = len(table.stock.left)

    def _write_actions(self, cells: memoryview, position: Position) -> None:
        plan, acts, seats = self._plan, self._sight.acts, position.frame.players
        start, verbs = plan.start, plan.verbs
        cells[start["decisions"]] = len(acts)
        for row, (seat, verb, size) in enumerate(acts[: -plan.recalled - 1 : -1]):
            cells[start["last_seats"] + row * seats + (seat - self._first) % seats] = 1
            cells[start["last_verbs"] + row * len(verbs) + verbs[verb]] = 1
            cells[start["last_sizes"] + row] = size
        if unspoken := position.unspoken(self._seat):
            verb, _, cards = unspoken
            cells[start["chosen_verb"] + verbs[verb]] = 1
            for number, card in enumerate(cards, 1):
                cells[start["chosen_cards"] + plan.cards[card]] = number
