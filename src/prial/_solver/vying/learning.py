"""Discounted CFR+, on a tree that grows as the players' ways become known."""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from prial._analysis.arrays import Floats
from prial._solver.vying.meetings import INDEPENDENT, Meetings
from prial._solver.vying.sequences import Sweeper
from prial._solver.vying.sweeps import Tables, reaches
from prial._solver.vying.trees import Grower, Tree
from prial._solver.vying.turns import Turn, Turns

_COMMON = 0.05  # the chance of the lines with which it starts


class Sweeps(Protocol):
    def tables(self) -> Tables: ...

    def learn(self, seat: int, theirs: Floats, weight: float, decay: float) -> Floats: ...


Sweeping = Callable[[Tree, Tables, Meetings], Sweeps]


class Learner:
    def __init__(
        self,
        turns: Turns,
        root: Turn,
        rarest: float,
        sweeps: Sweeping = Sweeper,
        meetings: Meetings = INDEPENDENT,
    ) -> None:
        """It follows lines that have a chance of `rarest` or more."""
        self._grower, self._sweeps, self.rarest = Grower(turns, root), sweeps, rarest
        self.meetings = meetings
        self.iterations = self._grows_at = 0
        tables = Tables(*np.zeros((2, 1, len(meetings.shares)), np.float32))
        self._sweeper = sweeps(self.tree, tables, meetings)
        self.ranges = [meetings.shares] * 2  # each seat's reach at the root

    @property
    def tree(self) -> Tree:
        return self._grower.tree

    def weights(self) -> Floats:
        """The average play. Where a hand has never come, it gets what the regrets now favour."""
        regrets, average = self._sweeper.tables()
        return average + regrets * np.float32(1e-12)

    def _grow(self, least: float) -> None:
        """Follows the lines that either player comes to with that chance."""
        tree, weights = self.tree, self.weights()
        starts = [it / it.sum() for it in self.ranges]
        chances = np.maximum(*[reaches(tree, weights, seat, starts[seat]) for seat in (0, 1)])
        olds = self._grower.grow(chances, least)
        tables = Tables(*[it[olds] * (olds >= 0)[:, None] for it in self._sweeper.tables()])
        self._sweeper = self._sweeps(self.tree, tables, self.meetings)

    def learn(self, seat: int) -> Floats:
        """Half an iteration. Returns what each of the seat's bands is worth at the root."""
        if not seat and (self.iterations == self._grows_at):
            self._grow(
                max(self.rarest, _COMMON * (self.rarest / _COMMON) ** (self.iterations / 100))
            )
            self._grows_at += 10 + self.iterations // 10
        self.iterations += not seat
        time = self.iterations
        weight, decay = (time / 100) ** 3, time**1.5 / (time**1.5 + 1)
        return self._sweeper.learn(seat, self.ranges[1 - seat], weight, decay)
