"""A race to a target of points, in which each point is anybody's."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np


def race_chance(scores: Sequence[int], seat: int, target: int) -> float:
    """The chance that a seat gets there first."""
    needs = [target - score for score in scores]
    if min(needs) <= 0:
        return float(needs[seat] <= 0)
    far = max(0, min(needs) - 20)  # from a long way off, only the gaps matter
    needs = [min(need - far, 60) for need in needs]
    return _chance(needs.pop(seat), tuple(sorted(needs)))


@lru_cache(maxsize=4096)
def _chance(mine: int, others: tuple[int, ...]) -> float:
    # Points that fall to all alike come as if to each from a Poisson clock of their own.
    times = np.linspace(0, 12 + 3 * min(mine, *others), 800)[1:]
    counts = np.arange(1, max(mine, *others))[:, None]
    exactly = np.exp(-times) * np.vstack([np.ones_like(times), np.cumprod(times / counts, axis=0)])
    short = np.cumsum(exactly, axis=0)
    finishing = -np.diff(short[mine - 1], prepend=1)
    waiting = np.concatenate([[1], np.prod([short[need - 1] for need in others], axis=0)])
    return float((finishing * (waiting[1:] + waiting[:-1]) / 2).sum())
