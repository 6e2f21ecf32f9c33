"""The banded model's learner, with its tree's growth held in check so that it settles."""

import numpy as np

from prial._solver.vying.bands import SHARES
from prial._solver.vying.learning import Learner
from prial._solver.vying.plans import Plan, plan_of
from prial._solver.vying.sweeps import reaches
from prial._solver.vying.trees import among_siblings
from prial._solver.vying.turns import NOBODY, Turns
from prial._solver.vying.writing import fastest_sweeps

_ROUGH_ITERATIONS, _ROUGHER = 1000, 5  # while play is wild, a smaller tree will do
_SPARE = 0.4  # of the rarest chance, so that the tree need not soon grow again
_GENTLEST = 1e-4
_STEPS = 20_000  # of chance


class SettlingLearner(Learner):
    """After a rough start, the tree changes only if it cuts short a line that is too likely.

    New lines are played at random, and what the other player wins from that would leave regrets
    that take thousands of iterations to wear off. So the ranges are scaled down for a while: old
    regrets then hardly move, while new ones, which start at nothing, are learnt as fast as ever.
    """

    def __init__(self, turns: Turns, finest: float) -> None:
        """It will follow every line that either player takes with a chance over `finest`."""
        super().__init__(turns, turns.first, finest * _ROUGHER, fastest_sweeps())
        self.finest, self._grew_at = finest, 0

    def iterate(self) -> None:
        self._scale()
        for seat in 0, 1:
            self.learn(seat)
        self.ranges = [SHARES] * 2

    @property
    def unsettled(self) -> float:
        """From 1, when the tree has just changed, to 0."""
        since = self.iterations - self._grew_at
        return max(0, 1 - since / (5 + self._grew_at / 20)) if self._grew_at > 20 else 0

    def plan(self) -> Plan:
        """The book's rounding drops the traces of wild play. What it keeps is given more finely."""
        tree, kept = plan_of(self)
        chances = among_siblings(self.weights()[1:], tree.children[tree.children > 0])
        weights = np.zeros(kept.shape, np.uint16)
        weights[1:] = np.rint(chances * _STEPS) * (kept[1:] > 0)
        return Plan(tree, weights)

    def likeliest_cut(self) -> float:
        """The greatest chance that a player takes any one line that the tree cuts short."""
        tree, weights = self.tree, self.weights()
        is_cut = (tree.children == 0) & (tree.seat != NOBODY)
        return max(
            float(reaches(tree, weights, it, SHARES)[is_cut].max(initial=0)) for it in (0, 1)
        )

    def _scale(self) -> None:
        self.ranges = [SHARES * np.float32(_GENTLEST**self.unsettled)] * 2

    def _grow(self, least: float) -> None:
        if self.iterations > _ROUGH_ITERATIONS:
            if self.likeliest_cut() <= self.finest:
                return
            least = self.finest * _SPARE
        super()._grow(least)
        self._grew_at = self.iterations
        self._scale()
