"""Showdowns between hands that have been looked at, compiled, for one row of reach at a time.

Each function reads one row of `work`, and adds its answer to another.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numba import njit

from prial._analysis.arrays import Floats, Ints
from prial._solver.cfr.showdowns import Few, Showdowns
from prial._solver.hands import Classes

F = TypeVar("F", bound=Callable[..., Any])
_PARTS = 6  # three cards, and three pairs of them
_TOGETHER, _ALIGNED = 4, 32  # rows of a matrix, and columns


def compiled(function: F) -> F:
    """Inlined, since passing tuples of arrays would cost as much as the work on them."""
    settings = {"fastmath": True, "error_model": "numpy", "_nrt": False, "forceinline": True}
    return njit(cache=True, **settings)(function)


class Meeting(NamedTuple):
    """Few columns meet by the matrices. Many, which are classes of three cards, by sorted sums."""

    ties: Floats  # for each kind of showdown, how much of a win a tie is
    matrices: Floats  # the wins in each kind, and then all meetings
    starts: Ints  # for each matrix and row, a column before which it is zero
    parts: Ints  # the sums that each class is in
    amounts: Floats  # that it adds to each, which are negative for cards and positive for pairs
    shares: Floats  # that it adds to the total
    levels: Ints  # where each run of equal classes starts, and the last ends
    one_hand: Floats  # the chance of meeting it
    sums: Floats


def meeting_of(showdowns: Showdowns, classes: Classes, ties: Floats) -> Meeting:
    dtype, few = showdowns.shares.dtype, isinstance(showdowns, Few)
    wins, tied, losses = showdowns.meets if isinstance(showdowns, Few) else np.zeros((3, 0, 1))
    matrices = np.array([*[wins + it * tied for it in ties], wins + tied + losses], dtype)
    firsts = np.where(matrices.any(axis=2), (matrices != 0).argmax(axis=2), len(wins))
    starts = np.minimum.accumulate(firsts[:, ::-1], axis=1)[:, ::-1] // _ALIGNED * _ALIGNED
    left, right = (it[: 0 if few else None, 1:] for it in classes.overlaps())
    rows, sums = left.nonzero()
    times = np.abs(left[rows, sums]).astype(int)
    amounts = (right[rows, sums] / left[rows, sums] / classes.rivals).repeat(times)
    return Meeting(
        ties.astype(dtype),
        matrices,
        starts.astype(np.uint32),
        sums.repeat(times).reshape(-1, _PARTS).astype(np.uint8),
        amounts.reshape(-1, _PARTS).astype(dtype),
        (classes.counts / classes.rivals).astype(dtype),
        classes.levels.searchsorted(np.arange(classes.levels[-1] + 2)).astype(np.uint32),
        np.array([1 / classes.rivals], dtype),
        np.zeros(left.shape[1], dtype),
    )


@compiled
def add_met(meeting: Meeting, work: Floats, reach: int, into: int) -> None:
    """All the reach that each column meets."""
    if not len(meeting.parts):
        _multiply(meeting.matrices[-1], meeting.starts[-1], work[reach], work[into])
        return
    held, met, total = work[reach], work[into], np.float32(0)
    meeting.sums[:] = 0
    for at in range(len(held)):
        if held[at]:
            total += _put(meeting, at, held[at])
    for at in range(len(held)):
        met[at] += total + _read(meeting, at) - held[at] * meeting.one_hand[0]


@compiled
def add_beaten(meeting: Meeting, work: Floats, reach: int, into: int, kind: int) -> None:
    """The reach that each column beats, in that kind of showdown."""
    if not len(meeting.parts):
        _multiply(meeting.matrices[kind], meeting.starts[kind], work[reach], work[into])
        return
    held, met, total, tie = work[reach], work[into], np.float32(0), meeting.ties[kind]
    meeting.sums[:] = 0
    for level in range(len(meeting.levels) - 1):
        first, last = meeting.levels[level], meeting.levels[level + 1]
        if tie < 1 and total:
            for at in range(first, last):
                met[at] += (np.float32(1) - tie) * (total + _read(meeting, at))
        for at in range(first, last):
            if held[at]:
                total += _put(meeting, at, held[at])
        if tie > 0 and total:
            for at in range(first, last):
                met[at] += tie * (total + _read(meeting, at) - held[at] * meeting.one_hand[0])


@compiled
def _put(meeting: Meeting, at: int, reach: Any) -> Any:
    for part in range(_PARTS):
        meeting.sums[meeting.parts[at, part]] += reach * meeting.amounts[at, part]
    return reach * meeting.shares[at]


@compiled
def _read(meeting: Meeting, at: int) -> Any:
    total = np.float32(0)
    for part in range(_PARTS):
        total += meeting.sums[meeting.parts[at, part]]
    return total


@compiled
def _multiply(matrix: Floats, starts: Ints, reach: Floats, into: Floats) -> None:
    whole = len(reach) - len(reach) % _TOGETHER
    for row in range(0, whole, _TOGETHER):
        a, b, c, d = reach[row], reach[row + 1], reach[row + 2], reach[row + 3]
        for at in range(starts[row], np.uint32(len(into))):
            into[at] += (
                a * matrix[row, at]
                + b * matrix[row + 1, at]
                + c * matrix[row + 2, at]
                + d * matrix[row + 3, at]
            )
    for row in range(whole, len(reach)):
        for at in range(starts[row], np.uint32(len(into))):
            into[at] += reach[row] * matrix[row, at]
