"""The exact value and exploitability of a strategy."""

from typing import Any

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._solver.cfr.sweeps import Sweeper, Table, split

_NEVER = 1e-16  # above what `split` gives to an action with no weight


class Policy:
    """Both seats' weights. If they are for bands of hands, `bands` has that of each class."""

    def __init__(self, weights: Table, bands: Ints | None = None) -> None:
        self.weights, self.bands = weights, bands

    def play(self, blind: bool, rows: Ints, reach: Floats) -> Floats:
        weights: Any = self.weights[blind].take(rows, axis=0)
        if self.bands is not None and not blind:
            weights = weights.take(self.bands, axis=2)
        return split(weights, reach)

    def choose(self, blind: bool, rows: Ints, worths: Floats) -> Floats:
        return (self.play(blind, rows, np.ones(1, worths.dtype)) * worths).sum(axis=0)


def best_reply(sweeper: Sweeper, policy: Policy, seat: int, into: Table | None = None) -> float:
    """What the best response wins in that seat. Its choices are marked in `into`."""

    def choose(blind: bool, rows: Ints, worths: Floats) -> Floats:
        best = worths.max(axis=0)
        if into is not None:
            into[blind][rows] = worths == best
        return best

    return sweeper.sweep(seat, policy.play, choose, _NEVER)


def exploitability(sweeper: Sweeper, policy: Policy) -> float:
    """The mean of what the two best responses gain."""
    return max(0.0, (best_reply(sweeper, policy, 0) + best_reply(sweeper, policy, 1)) / 2)


def winnings(sweeper: Sweeper, seat: int, own: Policy, opponents: Policy) -> float:
    return sweeper.sweep(seat, opponents.play, own.choose, _NEVER)
