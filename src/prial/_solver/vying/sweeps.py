"""Passes over a tree with NumPy. Every array has a column for each band.

A reach is the chance that a player is dealt a band and plays it to a node. A worth is what a band
wins from there, against the other's reach.
"""

from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Bools, Floats, Ints
from prial._solver.vying.meetings import INDEPENDENT, Meetings
from prial._solver.vying.trees import Tree, among_siblings

NEVER = 1e-12


def at_the_end(
    nets: Ints,
    reach: Floats,
    seat: int,
    meetings: Meetings = INDEPENDENT,
    wins_ties: Bools | None = None,
) -> Floats:
    better, worse = (-nets[:, ::-1] if seat else nets).astype(np.float32).T[:, :, None]
    wins = reach @ meetings.wins
    if wins_ties is not None:
        wins += reach @ meetings.ties * wins_ties[:, None]
    worths: Floats = worse * (reach @ meetings.meets) + (better - worse) * wins
    return worths


class Tables(NamedTuple):
    """Each has a row for each node, which is for the play that leads to it."""

    regrets: Floats
    average: Floats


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
    tree: Tree,
    weights: Floats | Ints,
    node: int,
    seat: int,
    theirs: Floats,
    rare: float = NEVER,
    meetings: Meetings = INDEPENDENT,
) -> Floats:
    """What the seat's best reply wins from a node. Lines rarer than that end in a showdown."""
    nodes, reach, layers = np.array([node]), theirs[None], []
    while len(nodes):
        goes = (tree.children[nodes] > 0) & (reach.sum(axis=1) > rare * theirs.sum())
        wins_ties = tree.seat[tree.parent[nodes]] != seat
        ended = at_the_end(tree.nets[nodes], reach, seat, meetings, wins_ties)
        layers.append((nodes[goes], goes, ended))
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
        means = below @ meetings.shares
        is_best = means == np.repeat(np.maximum.reduceat(means, starts), counts)
        blindly = below[np.maximum.reduceat(np.arange(len(below)) * is_best, starts)]
        best = np.where(tree.blind[nodes, None], blindly, np.maximum.reduceat(below, starts))
        worths[goes], below = np.where(is_own, best, np.add.reduceat(below, starts)), worths
    return below[0]
