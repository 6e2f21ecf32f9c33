"""The two networks, and their file."""

import io
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Bools, Floats
from prial._solver.selfplay.features import SPAN
from prial._solver.selfplay.reading import BARRED, SLOTS
from prial._solver.vying.chapters import BOOK

NAME = "self-play"
Network = list[Floats]  # a matrix for each layer, whose last row is its bias


def layers_of(network: Network, features: Floats) -> list[Floats]:
    """What goes into each layer, and what comes out of the last."""
    passed = [features]
    for layer in network:
        passed.append(passed[-1] @ layer[:-1])
        passed[-1] += layer[-1]
        if layer is not network[-1]:
            np.maximum(passed[-1], 0, out=passed[-1])
    return passed


def log_chances(answers: Floats, costs: Floats, blind: Bools) -> Floats:
    """By deal, choice and mark. A blind player's are all from one more column of the answers."""
    answers = answers.reshape(-1, SLOTS, SPAN + 1)
    leads = np.where(blind[:, None, None], answers[..., SPAN:], answers[..., :SPAN])
    leads -= np.float32(1e4) * (costs == BARRED)[..., None]
    leads -= leads.max(axis=1, keepdims=True)
    np.maximum(leads, -20, out=leads)  # so that nothing that a player does is unthinkable
    return leads - np.log(np.exp(leads).sum(axis=1, keepdims=True))


class Networks(NamedTuple):
    player: Network
    judge: Network

    def chances(self, features: Floats, costs: Floats, blind: Bools) -> Floats:
        return np.exp(log_chances(layers_of(self.player, features)[-1], costs, blind))

    def judged(self, features: Floats) -> Floats:
        return layers_of(self.judge, features)[-1]

    def to_bytes(self) -> bytes:
        layers = [it.astype(np.float16) for it in (*self.player, *self.judge)]
        np.savez_compressed(file := io.BytesIO(), *layers)
        return file.getvalue()


def from_bytes(data: bytes) -> Networks:
    with np.load(io.BytesIO(data)) as arrays:
        layers = [it.astype(np.float32) for it in arrays.values()]
    return Networks(layers[: len(layers) // 2], layers[len(layers) // 2 :])


@cache
def learnt() -> Networks:
    return from_bytes((files(BOOK) / f"{NAME}.npz").read_bytes())
