"""Many hands at once: a row of card integers for each."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Rng = np.random.Generator


@lru_cache(maxsize=16)
def subsets(size: int, count: int) -> Ints:
    """Every choice of `count` places out of `size`, a row each, in rising order."""
    rows = np.zeros((1, 0), np.uint8)
    ends = np.ones(size + 1, np.intp)  # how many of the rows lie below each place
    for width in range(1, count + 1):
        grown = np.empty((ends[:size].sum(), width), np.uint8)
        grown[:, -1] = np.repeat(np.arange(size), ends[:size])
        grown[:, :-1] = np.concatenate([rows[:end] for end in ends[:size]])
        rows, ends = grown, np.concatenate([[0], ends[:size].cumsum()])
    rows.flags.writeable = False
    return rows


def deal(rng: Rng, pool: Sequence[int], rows: int, count: int) -> Ints:
    """`count` different cards from the pool, in random order, for each row."""
    size = len(pool)
    packs = np.tile(np.array(pool, np.uint8), rows)
    tops = np.arange(rows) * size
    picks = (rng.random((count, rows)) * np.arange(size, size - count, -1)[:, None]).astype(np.intp)
    dealt = np.empty((count, rows), np.intp)
    for at in range(count):  # Fisher-Yates, as far as it is needed
        picked = tops + picks[at]
        dealt[at] = packs[picked]
        packs[picked] = packs[tops + (size - 1 - at)]
    return dealt.T


def beside(known: Sequence[int], drawn: Ints) -> Ints:
    """The known cards, put in front of each row."""
    hands = np.empty((*drawn.shape[:-1], len(known) + drawn.shape[-1]), np.intp)
    hands[..., : len(known)], hands[..., len(known) :] = known, drawn
    return hands


def share_below(ordered: Ints | Floats, values: Ints | Floats) -> Floats:
    """The share of some sorted values that each value beats, with ties as halves."""
    below = ordered.searchsorted(values, "left") + ordered.searchsorted(values, "right")
    return below / (2 * len(ordered))


class Ladder:
    """Values to measure many others against. Most repeat, so this is quicker than `share_below`."""

    def __init__(self, values: Ints) -> None:
        distinct = np.unique(values)
        self._edges = np.stack([distinct, distinct + 1], axis=1).ravel()
        between = np.concatenate([[distinct[0] - 1], self._edges])
        self._shares = share_below(np.sort(values), between)

    def share_below(self, values: Ints) -> Floats:
        return self._shares[self._edges.searchsorted(values, "right")]


def pot_share(mine: Ints, rivals: Ints) -> Floats:
    """The share of a pot that each value takes. `rivals` has an extra first axis."""
    share: Floats = (mine >= rivals.max(axis=0)) / (1 + (rivals == mine).sum(axis=0))
    return share


def resample(rng: Rng, weights: Floats, count: int) -> Ints:
    """Picks by weight, evenly spaced so as to add little noise, in random order."""
    ends = np.cumsum(weights + 1e-300)
    picks = ends.searchsorted((np.arange(count) + rng.random()) * (ends[-1] / count))
    return rng.permutation(np.minimum(picks, len(ends) - 1))


def step(x: Floats | float) -> Floats:
    """A smooth step from 0 to 1, mostly between -2 and 2."""
    rising: Floats = 0.5 + 0.5 * np.tanh(np.multiply(x, 0.5))
    return rising
