"""Discounted CFR+ for a tree so small that the cost of each NumPy call is all that counts."""

import numpy as np

from prial._analysis.arrays import Floats
from prial._solver.cfr.regrets import discount
from prial._solver.cfr.showdowns import Few
from prial._solver.cfr.sweeps import NO_WEIGHT, Table
from prial._solver.tree.nodes import Decision, End, Tree

MOST_ROWS = 120


class TinyLearner:
    """Holds the tree as matrices over its rows, so that both seats' sweeps are a few products.

    The extra last row stands for having done nothing yet.
    """

    def __init__(self, tree: Tree, showdowns: Few) -> None:
        rows, columns = tree.size.seen + 1, len(showdowns.shares)
        self._meets, self._depth, self.iterations = showdowns.meets, 0, 0
        self._previous = np.full(rows, -1)  # the same seat's action before each
        self._seats = np.full(rows, -1)
        self._siblings = np.eye(rows)
        self._pay = np.zeros((2, 3, rows, rows))  # by seat, outcome, own last action, opponent's
        self._lay_out(tree, tree.root, (-1, -1), 1)
        self._next = (np.arange(rows)[:, None] == self._previous) * 1.0
        self._regrets = np.zeros((rows, columns))
        self._average = np.zeros((rows, columns))

    def _lay_out(self, tree: Tree, at: Decision | End, last: tuple[int, int], depth: int) -> None:
        if isinstance(at, End):
            self._pay[0, :, last[0], last[1]] = at
            self._pay[1, :, last[1], last[0]] = np.negative(at[::-1])
            return
        seat, rows = at.position.seat, at.rows
        self._previous[rows], self._seats[rows], self._siblings[rows, rows] = last[seat], seat, 1
        self._depth = max(self._depth, (depth + 1) // 2)
        for row, target in enumerate(tree.following(at), rows.start):
            self._lay_out(tree, target, (last[0], row) if seat else (row, last[1]), depth + 1)

    @property
    def average(self) -> Table:
        return Table(self._average[:-1], np.zeros((0, 1)))

    @property
    def regrets(self) -> Table:
        return Table(self._regrets[:-1], np.zeros((0, 1)))

    def _reach(self, chances: Floats) -> Floats:
        reach = chances
        for _ in range(self._depth - 1):
            reach = chances * reach[self._previous]
        return reach

    def iterate(self) -> None:
        self.iterations += 1
        for me in 0, 1:
            regrets, mine = self._regrets + NO_WEIGHT, (self._seats == me)[:, None]
            chances = regrets / (self._siblings @ regrets)
            reach = self._reach(chances)
            self._average += reach * (~mine * float(self.iterations) ** 3)
            worths = at_once = (self._pay[me] @ reach @ self._meets).sum(axis=0)
            for _ in range(self._depth - 1):
                worths = at_once + self._next @ (chances * worths)
            regrets = regrets * discount(self.iterations) + worths
            regrets -= self._siblings @ (chances * worths)
            np.maximum(regrets, 0, out=self._regrets, where=mine)
