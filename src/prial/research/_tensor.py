"""The named pieces of an observation, and where each lies in its flat array."""

from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from prial.research._frame import Frame

Tensor = NDArray[np.float32]

STATUSES = ("playing", "folded", "covered", "in", "out", "beaten", "bust", "eliminated")
RECALLED = 8  # actions for each player


def recalled(frame: Frame) -> int:
    return min(frame.bounds.decisions, RECALLED * frame.players)


class Piece(NamedTuple):
    shape: tuple[int, ...]
    high: int | tuple[int, ...] = 1  # for every cell, or for each column
    low: int = 0


def _size(piece: Piece) -> int:
    return prod(piece.shape)


def _pieces(frame: Frame) -> dict[str, Piece]:
    rules, bounds, chips = frame.rules, frame.bounds, frame.most_chips
    seats, cards, verbs = frame.players, len(rules.pack), len(frame.actions.verbs)
    size = max(bounds.bet, bounds.named)
    cells = {"number": 1, "by seat": seats, "step": len(rules.plan)}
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
        "latest": Piece((recalled(frame), seats + verbs + 1), (*[1] * (seats + verbs), size)),
        **{it.name: Piece((cells.get(it.form, cards),), it.high) for it in frame.details},
    }


class Plan:
    def __init__(self, frame: Frame, more: dict[str, Piece] | None = None) -> None:
        self.pieces, self.recalled = _pieces(frame) | (more or {}), recalled(frame)
        self.details, self.observed = frame.details, sum(map(_size, _pieces(frame).values()))
        self.start: dict[str, int] = {}
        self.size = 0
        for name, piece in self.pieces.items():
            self.start[name] = self.size
            self.size += _size(piece)
        self.cards: dict[int | None, int] = {card: at for at, card in enumerate(frame.rules.pack)}
        self.verbs = {verb: at for at, verb in enumerate(frame.actions.verbs)}
        self.seats, self.contests = frame.players, [*frame.rules.rankings] or ["hand"]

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
            lows[name][:], highs[name][:] = piece.low, np.maximum(1, piece.high)
        return low, high
