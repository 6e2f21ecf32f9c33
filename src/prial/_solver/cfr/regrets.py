"""Discounted CFR+, over whole ranges."""

from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Bools, Floats, Ints
from prial._solver.cfr.sweeps import NO_WEIGHT, Sweeper, Table, split

_THOROUGH_EVERY = 16  # iterations


def discount(iteration: int) -> float:
    """The share of old regrets that is kept."""
    return 1 - 1 / (1 + float(iteration) ** 2.5)


class Pace(NamedTuple):
    """The settings of one iteration."""

    weight: float  # of its play in the average
    kept: float  # the share of old regrets
    slip: float  # the chance that is added to each of the opponent's actions
    faint: float  # lines that the opponent takes less often are left out
    skims: bool  # whether blind actions that are not being played are left out too


class Learner:
    """Each iteration is a sweep for each seat. The average of what was played is the answer.

    With `slips`, the opponent is thought to take every action now and then, less as time goes
    on. That learns all lines from the start, at the cost of leaving none out of a sweep.
    """

    def __init__(self, sweeper: Sweeper, slips: bool) -> None:
        self.sweeper, self.slips = sweeper, slips
        self.regrets, self.average = (
            Table.zeros(sweeper.layers.size, sweeper.columns, sweeper.dtype) for _ in range(2)
        )
        self.iterations = self._inherited = 0

    def carry_on_from(self, rough: "Learner", columns: Ints) -> None:
        """Starts each column from the regrets of a wider band. The average starts afresh."""
        rough.regrets.seen.take(columns, axis=1, out=self.regrets.seen, mode="clip")
        self.regrets.blind[:] = rough.regrets.blind
        self.iterations = self._inherited = rough.iterations

    def iterate(self) -> None:
        self.iterations += 1
        pace = Pace(
            float(self.iterations - self._inherited) ** (2 if self._inherited else 3),
            discount(self.iterations),
            2 * self.slips / (self.iterations + 10) ** 2,
            1e-14 if self.slips else 1e-9,
            # Most of the tree lies behind blind actions that are not played.
            self._inherited > 0 and self.iterations % _THOROUGH_EVERY > 0,
        )
        for me in 0, 1:
            self._sweep(me, pace)

    def _sweep(self, me: int, pace: Pace) -> None:
        self._pace, tried = pace, self._played if pace.skims else None
        self.sweeper.sweep(me, self._play, self._choose, pace.faint, tried)

    def _played(self, rows: Ints) -> Bools:
        played = self.regrets.blind[rows, 0] > 0
        return played | ~played.any(axis=0)

    def _play(self, blind: bool, rows: Ints, reach: Floats) -> Floats:
        shared = split(self.regrets[blind].take(rows, axis=0), reach)
        average = self.average[blind].take(rows, axis=0)
        average += shared * self._pace.weight
        self.average[blind][rows] = average
        if self._pace.slip:
            shared += reach * self._pace.slip
        return shared

    def _choose(self, blind: bool, rows: Ints, worths: Floats) -> Floats:
        regrets = self.regrets[blind].take(rows, axis=0)
        regrets += NO_WEIGHT
        worth = np.einsum("adh,adh->dh", regrets, worths)
        worth /= regrets.sum(axis=0)
        regrets *= self._pace.kept
        regrets += worths
        regrets -= worth
        if blind and self._pace.skims:
            regrets[~self._played(rows)] = 0
        self.regrets[blind][rows] = np.maximum(regrets, 0, out=regrets)
        return worth
