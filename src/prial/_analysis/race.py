"""A race to a target of points, or down from some lives, in which each is anybody's."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

MARKED = 0.45  # the share of declarations that leave one player in alone


def race_chance(scores: Sequence[int], seat: int, target: int) -> float:
    """The chance that a seat gets there first."""
    needs = [target - score for score in scores]
    if min(needs) <= 0:
        return float(needs[seat] <= 0)
    far = max(0, min(needs) - 20)  # from a long way off, only the gaps matter
    needs = [min(need - far, 60) for need in needs]
    return _chance(needs.pop(seat), tuple(sorted(needs)))


def survival_chance(lives: Sequence[int], seat: int) -> float:
    """The chance that a seat is the last with a life."""
    far = max(0, max(lives) - 20)
    left = [max(0, it - far) for it in lives]
    mine, others = left.pop(seat), tuple(sorted(filter(None, left)))
    return _chance(mine, others, last=True) if mine and others else float(mine > 0)


@lru_cache(maxsize=4096)
def _chance(mine: int, others: tuple[int, ...], last: bool = False) -> float:
    """Of being the first to mark so many, or else the last."""
    # Points that fall to all alike come as if to each from a Poisson clock of their own.
    times = np.linspace(0, 12 + 3 * (max if last else min)(mine, *others), 800)[1:]
    counts = np.arange(1, max(mine, *others))[:, None]
    exactly = np.exp(-times) * np.vstack([np.ones_like(times), np.cumprod(times / counts, axis=0)])
    short = np.cumsum(exactly, axis=0)
    finishing = -np.diff(short[mine - 1], prepend=1)
    behind = 1 - short if last else short
    waiting = np.concatenate([[not last], np.prod([behind[need - 1] for need in others], axis=0)])
    return float((finishing * (waiting[1:] + waiting[:-1]) / 2).sum())


def antes_to_come(scores: Sequence[int], seat: int, target: int, stages: int) -> list[float]:
    """What the antes of later deals are worth to a seat, by the stages left in this deal.

    Everyone pays alike and the leader is likeliest to collect, so a leader is in no hurry.
    """
    needs = [target - score for score in scores]
    far = max(0, min(needs) - 3)  # a longer race is taken for the end of one
    needs = [min(need - far, 4) for need in needs]
    return _antes(needs.pop(seat), tuple(sorted(needs)), stages)[1]


@lru_cache(maxsize=4096)
def _antes(mine: int, others: tuple[int, ...], stages: int) -> tuple[float, list[float]]:
    """The chance of winning too."""
    if min(mine, *others) <= 0:
        return float(mine <= 0), [0.0] * stages
    fewer = [(*others[:at], need - 1, *others[at + 1 :]) for at, need in enumerate(others)]
    after = [_antes(mine, tuple(sorted(it)), stages) for it in fewer]
    after.append(_antes(mine - 1, others, stages))
    chance = sum(it for it, _ in after) / len(after)
    marked = [sum(column) / len(after) for column in zip(*[it for _, it in after], strict=True)]
    worths = [0.0] * stages
    for _ in range(5):  # a stage with no point leads back here, and this soon settles
        for left in range(stages):
            worths[left] = MARKED * marked[left - 1] + (1 - MARKED) * worths[left - 1]
            worths[left] += 0 if left else len(after) * chance - 1
    return chance, worths
