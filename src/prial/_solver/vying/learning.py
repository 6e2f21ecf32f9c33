"""Discounted CFR+, on a tree that grows as the players' ways become known."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from prial._analysis.arrays import Floats
from prial._solver.vying.bands import BANDS, SHARES
from prial._solver.vying.sweeps import Sweeper, Tables, reaches
from prial._solver.vying.trees import Grower, Tree
from prial._solver.vying.turns import Turn, Turns

_COMMON = 0.05  # the chance of the lines with which it starts


class Sweeps(Protocol):
    def learn(
        self, tables: Tables, seat: int, theirs: Floats, weight: float, decay: float
    ) -> Floats: ...


class Learner:
    def __init__(
        self, turns: Turns, root: Turn, rarest: float, sweeps: Callable[[Tree], Sweeps] = Sweeper
    ) -> None:
        """It follows lines that have a chance of `rarest` or more."""
        self._grower, self._sweeps, self._rarest = Grower(turns, root), sweeps, rarest
        self.iterations = self._grows_at = 0
        self._tables = Tables(*np.zeros((2, 1, BANDS), np.float32))
        self.ranges = [SHARES, SHARES]  # each seat's reach at the root

    @property
    def tree(self) -> Tree:
        return self._grower.tree

    def weights(self) -> Floats:
        """The average play. Where a hand has never come, it gets what the regrets now favour."""
        regrets, average = self._tables
        return average + regrets * np.float32(1e-12)

    def _grow(self, least: float) -> None:
        """Follows the lines that either player comes to with that chance."""
        tree, weights = self.tree, self.weights()
        starts = [it / it.sum() for it in self.ranges]
        chances = np.maximum(*[reaches(tree, weights, seat, starts[seat]) for seat in (0, 1)])
        olds = self._grower.grow(chances, least)
        self._tables = Tables(*[it[olds] * (olds >= 0)[:, None] for it in self._tables])
        self._sweeper = self._sweeps(self.tree)

    def learn(self, seat: int) -> Floats:
        """Half an iteration. Returns what each of the seat's bands is worth at the root."""
        if not seat and (self.iterations == self._grows_at):
            self._grow(
                max(self._rarest, _COMMON * (self._rarest / _COMMON) ** (self.iterations / 100))
            )
            self._grows_at += 10 + self.iterations // 10
        self.iterations += not seat
        time = self.iterations
        weight, decay = (time / 100) ** 3, time**1.5 / (time**1.5 + 1)
        return self._sweeper.learn(self._tables, seat, self.ranges[1 - seat], weight, decay)
