"""Passes over a tree with NumPy. Every array has a column for each band.

A reach is the chance that a player is dealt a band and plays it to a node. A worth is what a band
wins from there, against the other's reach.
"""

from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._solver.vying.bands import SHARES
from prial._solver.vying.trees import Tree, among_siblings

NEVER = 1e-12


def at_the_end(nets: Ints, reach: Floats, seat: int) -> Floats:
    better, worse = (-nets[:, ::-1] if seat else nets).astype(np.float32).T[:, :, None]
    below = np.cumsum(reach, axis=1)
    return worse * below[:, -1:] + (better - worse) * (below - reach / 2)


class Tables(NamedTuple):
    """Each has a row for each node, which is for the play that leads to it."""

    regrets: Floats
    average: Floats


class Sweeper:
    def __init__(self, tree: Tree) -> None:
        self._tree, parent = tree, tree.parent
        self._ends = np.flatnonzero(tree.children == 0)
        self._counts = tree.children[tree.children > 0]
        movers = tree.seat[parent]
        movers[0] = -1
        self._own = [np.flatnonzero(movers == seat) for seat in (0, 1)]
        self._own_counts = [self._counts[tree.seat[tree.children > 0] == seat] for seat in (0, 1)]
        self._blind = [np.flatnonzero(tree.blind[parent[own]]) for own in self._own]
        self._steps = []
        for layer in tree.layers:
            above, starts = np.unique(parent[layer], return_index=True)
            self._steps.append((layer, parent[layer], above, starts))

    def _factors(self, tables: Tables, seat: int) -> Floats:
        own, factors = self._own[seat], np.ones_like(tables.regrets)
        if len(own):
            factors[own] = among_siblings(tables.regrets[own], self._own_counts[seat])
        return factors

    def learn(
        self, tables: Tables, seat: int, theirs: Floats, weight: float, decay: float
    ) -> Floats:
        """Updates the seat's regrets and the other's average. Returns the worths at the root."""
        tree, own, other = self._tree, self._own[seat], self._own[1 - seat]
        reach, mine = self._factors(tables, 1 - seat), self._factors(tables, seat)
        reach[0] = theirs
        for layer, parents, _, _ in self._steps:
            reach[layer] *= reach[parents]
        tables.average[other] += weight * reach[other]
        worths = np.empty_like(reach)
        worths[self._ends] = at_the_end(tree.nets[self._ends], reach[self._ends], seat)
        for layer, _, above, starts in reversed(self._steps):
            worths[above] = np.add.reduceat(worths[layer] * mine[layer], starts, axis=0)
        gains, blind = worths[own] - worths[tree.parent[own]], self._blind[seat]
        gains[blind] = (gains[blind] * SHARES).sum(axis=1, keepdims=True)
        met = reach[own].sum(axis=1) > NEVER
        own, gains = own[met], gains[met]
        tables.regrets[own] = np.maximum(tables.regrets[own] * np.float32(decay) + gains, 0)
        return worths[0]


def reaches(tree: Tree, weights: Floats, seat: int, start: Floats) -> Floats:
    """The chance that the seat plays to each node, with any hand."""
    totals, reach, above = np.empty(len(tree), np.float32), start[None], slice(0, 1)
    totals[0] = start.sum()
    for layer in tree.layers:
        counts = tree.children[above]
        chances = among_siblings(weights[layer], counts[counts > 0])
        is_own = np.repeat(tree.seat[above] == seat, counts)[:, None]
        reach, above = np.repeat(reach, counts, axis=0) * np.where(is_own, chances, 1), layer
        totals[layer] = reach.sum(axis=1)
    return totals


def best_worths(
    tree: Tree, weights: Floats | Ints, node: int, seat: int, theirs: Floats, rare: float = NEVER
) -> Floats:
    """What the seat's best reply wins from a node. Lines rarer than that end in a showdown."""
    nodes, reach, layers = np.array([node]), theirs[None], []
    while len(nodes):
        goes = (tree.children[nodes] > 0) & (reach.sum(axis=1) > rare * theirs.sum())
        layers.append((nodes[goes], goes, at_the_end(tree.nets[nodes], reach, seat)))
        counts, is_own = tree.children[nodes[goes]], tree.seat[nodes[goes]] == seat
        nodes, reach = tree.below(nodes[goes]), np.repeat(reach[goes], counts, axis=0)
        if len(nodes):
            chances = among_siblings(weights[nodes].astype(np.float32), counts)
            reach *= np.where(np.repeat(is_own, counts)[:, None], 1, chances)
    below = layers.pop()[2]
    for nodes, goes, worths in reversed(layers):
        counts = tree.children[nodes]
        starts = np.cumsum(counts, dtype=np.intp) - counts
        is_own = (tree.seat[nodes] == seat)[:, None]
        # A blind player must choose for all bands at once.
        means = below @ SHARES
        is_best = means == np.repeat(np.maximum.reduceat(means, starts), counts)
        blindly = below[np.maximum.reduceat(np.arange(len(below)) * is_best, starts)]
        best = np.where(tree.blind[nodes, None], blindly, np.maximum.reduceat(below, starts))
        worths[goes], below = np.where(is_own, best, np.add.reduceat(below, starts)), worths
    return below[0]
