"""An iteration of CFR+ in NumPy, laid out so that it needs few calls and little gathering.

Each seat's tables have a row for each of its own choices, and nothing for the other's. So a pass
takes a step for each of the seat's turns in a line, and all the tree's ends are valued at once.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._solver.vying.meetings import Meetings
from prial._solver.vying.sweeps import Tables
from prial._solver.vying.trees import Tree

_BARRED = -1e30  # the worth of a choice that is only there as padding


def _cells(rows: Ints, bands: int) -> Ints:
    """Those rows' places in a flattened table, since `add.at` is quick only in one dimension."""
    return (rows[:, None] * bands + np.arange(bands)).ravel()


class _Step(NamedTuple):
    """A seat's turns that come after the same number of its choices."""

    above: Ints  # the row of the choice before each
    cells: Ints  # of those rows
    means: Floats
    chances: Floats
    reach: Floats
    worths: Floats


class _Side:
    """One seat's tables, by choice, turn and band. Flattened, they end with a row for the root."""

    def __init__(self, tree: Tree, tables: Tables, seat: int, shares: Floats) -> None:
        chooses = (tree.seat == seat) & (tree.children > 1)
        is_own = chooses[tree.parent] & (np.arange(len(tree)) > 0)
        latest, depth = np.arange(len(tree)) * is_own, is_own.astype(np.intp)
        for layer in tree.layers:
            latest[layer] = np.maximum(latest[layer], latest[tree.parent[layer]])
            depth[layer] += depth[tree.parent[layer]]
        turns = np.flatnonzero(chooses)
        turns = turns[np.argsort(depth[turns], kind="stable")]
        slots = np.arange(tree.children[turns].max(initial=1))[:, None]
        self.is_real = slots < tree.children[turns]
        self.nodes = (tree.first[turns] + slots)[self.is_real]
        rows = np.full(len(tree), self.is_real.size)
        rows[self.nodes] = np.flatnonzero(self.is_real)
        self.row_at = rows[latest]  # for each node, the seat's last choice on the way to it
        shape = *self.is_real.shape, len(shares)
        self.regrets, self.average, self.chances, self._even, self._spare = np.zeros(
            (5, *shape), np.float32
        )
        self.regrets[self.is_real], self.average[self.is_real] = (it[self.nodes] for it in tables)
        self._even += (self.is_real / tree.children[turns])[:, :, None]
        flat = np.zeros((3, self.is_real.size + 1, len(shares)), np.float32)
        self.reach, self.worths, self._no_worths = flat
        self._no_worths[:-1][~self.is_real.ravel()] = _BARRED
        self._reach, self._worths = (it[:-1].reshape(shape) for it in flat[:2])
        self._means = np.zeros(shape[1:], np.float32)
        self._blind, self._shares = np.flatnonzero(tree.blind[turns]), shares[:, None]
        starts = np.flatnonzero(np.diff(depth[turns], prepend=-1, append=-1)).tolist()
        self._steps = [self._step(turns, slice(*it)) for it in pairwise(starts)]
        self._match()

    def _step(self, turns: Ints, at: slice) -> _Step:
        above, views = self.row_at[turns[at]], (self.chances, self._reach, self._worths)
        cells = _cells(above, len(self._shares))
        return _Step(above, cells, self._means[at], *(it[:, at] for it in views))

    def _match(self) -> None:
        totals = self.regrets.sum(axis=0)
        none = (totals < 1e-30).astype(np.float32)
        np.multiply(self._even, none, out=self.chances)
        self.chances += self.regrets
        self.chances /= totals + none

    def play(self, start: Floats, weight: float) -> None:
        """Fills in its reach, and adds that to its average."""
        self.reach[-1] = start
        for above, _, _, chances, reach, _ in self._steps:
            np.multiply(chances, self.reach.take(above, axis=0), out=reach)
        self.average += np.multiply(self._reach, np.float32(weight), out=self._spare)

    def regret(self, cells: Ints, at_the_ends: Floats, decay: float) -> Floats:
        self.worths[:] = self._no_worths
        flat = self.worths.ravel()
        np.add.at(flat, cells, at_the_ends.ravel())
        for _, above, means, chances, _, worths in reversed(self._steps):
            np.add.at(flat, above, np.einsum("ctb,ctb->tb", chances, worths, out=means).ravel())
        gains = np.subtract(self._worths, self._means, out=self._spare)
        if len(self._blind):
            gains[:, self._blind] = gains.take(self._blind, axis=1) @ self._shares
        self.regrets *= np.float32(decay)
        self.regrets += gains
        np.maximum(self.regrets, 0 * self._means, out=self.regrets)
        self._match()
        return self.worths[-1].copy()


class Sweeper:
    def __init__(self, tree: Tree, tables: Tables, meetings: Meetings) -> None:
        self._tables, self._meets, bands = tables, meetings.meets, len(meetings.shares)
        self._sides = [_Side(tree, tables, seat, meetings.shares) for seat in (0, 1)]
        ends = np.flatnonzero(tree.children == 0)
        # Folds come first, and then showdowns in which each seat loses a tie, having acted last.
        is_fold = tree.nets[ends, 0] == tree.nets[ends, 1]
        kinds = np.where(is_fold, -1, tree.seat[tree.parent[ends]])
        ends = ends[np.argsort(kinds, kind="stable")]
        self._folds, second = np.sort(kinds).searchsorted([0, 1]).tolist()
        self._showdowns = slice(self._folds, second), slice(second, None)
        self._wins = meetings.wins, meetings.wins + meetings.ties
        better, worse = np.repeat(tree.nets[ends].T[:, :, None], bands, axis=2).astype(np.float32)
        self._worse, self._swing = (worse, -better), better - worse
        self._rows = [side.row_at[ends] for side in self._sides]
        self._cells = [_cells(it, bands) for it in self._rows]

    def tables(self) -> Tables:
        for side in self._sides:
            for table, own in zip(self._tables, (side.regrets, side.average), strict=True):
                table[side.nodes] = own[side.is_real]
        return self._tables

    def learn(self, seat: int, theirs: Floats, weight: float, decay: float) -> Floats:
        """Updates the seat's regrets and the other's average. Returns the worths at the root."""
        other = self._sides[1 - seat]
        other.play(theirs, weight)
        reach = other.reach.take(self._rows[1 - seat], axis=0)
        worths = reach @ self._meets
        worths *= self._worse[seat]
        for last, ends in enumerate(self._showdowns):
            worths[ends] += reach[ends] @ self._wins[last != seat] * self._swing[ends]
        return self._sides[seat].regret(self._cells[seat], worths, decay)
