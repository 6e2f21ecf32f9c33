"""What the end of a game is worth to every hand at once, with card removal exact."""

from abc import ABC, abstractmethod
from itertools import pairwise
from typing import Any

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._solver.hands import Classes

_BLOCK = 64  # classes


class Showdowns(ABC):
    """Each row of `reach` is the chance that the opponent plays to one end with each hand.

    Its row of `pay` is what that end nets with the better hand, an equal one, and the worse.
    """

    shares: Floats  # how often each column's hands are dealt
    odds: Floats  # three rows: the chance that each is better than any hand, equal, and worse

    @abstractmethod
    def worth(self, reach: Floats, pay: Floats) -> Floats:
        """The rows must be of one kind: all folds, or all showdowns that treat a tie alike."""


def tie_shares(pay: Floats) -> Floats:
    """Tells kinds of end apart: how much of a win a tie is, or -1 if the cards don't matter."""
    swing = pay[:, 0] - pay[:, 2]
    return np.where(swing, (pay[:, 1] - pay[:, 2]) / np.where(swing, swing, 1), -1)


class Few(Showdowns):
    """For few classes, or bands of them, plain matrices are quickest."""

    def __init__(self, classes: Classes, bands: Ints, dtype: Any) -> None:
        """Each band is a run of classes."""
        starts, levels = np.unique(bands, return_index=True)[1], classes.levels
        shares = np.add.reduceat(classes.shares, starts)
        deals = classes.meetings() * classes.shares[:, None]
        outcomes = [
            np.add.reduceat(
                np.add.reduceat(deals * is_so(levels[:, None], levels), starts, 1), starts
            )
            for is_so in (np.greater, np.equal, np.less)
        ]
        self.meets = (np.array(outcomes) / shares[:, None]).transpose(0, 2, 1).astype(dtype, "C")
        self._any = self.meets.sum(axis=0)
        self.shares, self.odds = shares.astype(dtype), self.meets.sum(axis=1)

    def worth(self, reach: Floats, pay: Floats) -> Floats:
        better, equal, worse = pay[0].tolist()
        worth = reach * pay[:, 2:] @ self._any
        if better != worse:
            wins = self.meets[0] + (equal - worse) / (better - worse) * self.meets[1]
            worth += reach * (pay[:, :1] - pay[:, 2:]) @ wins
        return worth


class Independent(Showdowns):
    """Bands of strength that share no cards. Within one, either hand is as likely to be better."""

    def __init__(self, shares: Floats) -> None:
        self.shares, better = shares.astype(np.float32), shares.cumsum() - shares / 2
        self.odds = np.array([better, 0 * better, 1 - better], np.float32)

    def worth(self, reach: Floats, pay: Floats) -> Floats:
        held, worse = reach * self.shares, pay[:, 2:]
        below = held.cumsum(axis=1)
        return worse * below[:, -1:] + (pay[:, :1] - worse) * (below - held / 2)


class _Block:
    """Neighbouring classes. No tie crosses from one block to another."""

    def __init__(self, classes: Classes, span: slice, left: Floats, right: Floats) -> None:
        self.span, self.used = span, np.flatnonzero(left[span].any(axis=0))
        self.gather = right[span, self.used].astype(np.float32, "C")
        self.spread = (left[span, self.used].T / classes.rivals).astype(np.float32, "C")
        lead = classes.levels[span] - classes.levels[span, None]
        meets = (right[span] @ left[span].T + (-1) ** classes.size * np.eye(len(lead))) / (
            classes.rivals
        )
        self.beaten, self.tied = (np.float32(meets * it) for it in (lead > 0, lead == 0))


class Many(Showdowns):
    """Sorted sums with inclusion and exclusion, a block at a time.

    A running total holds the opponent's weaker hands: in all, with each rank, and with each
    sort of two cards. Only within a block do hands meet one by one.
    """

    def __init__(self, classes: Classes) -> None:
        left, right = classes.overlaps()
        starts = classes.levels.searchsorted(classes.levels[::_BLOCK])
        edges = sorted({*starts.tolist(), len(classes)})
        self._blocks = [_Block(classes, slice(*it), left, right) for it in pairwise(edges)]
        self._sums, self._itself = left.shape[1], (-1) ** classes.size / classes.rivals
        self.shares = classes.shares.astype(np.float32)
        everything = np.ones((1, len(classes)), np.float32)
        better, no_worse = (
            self.worth(everything, np.array([[1, tie, 0]], np.float32))[0] for tie in (0, 1)
        )
        self.odds = np.array([better, no_worse - better, 1 - no_worse])

    def worth(self, reach: Floats, pay: Floats) -> Floats:
        tie, worse = float(tie_shares(pay[:1])[0]), pay[:, 2:]
        sums = [block.gather.T @ reach[:, block.span].T for block in self._blocks]
        total = np.zeros((self._sums, len(reach)), np.float32)
        for block, part in zip(self._blocks, sums, strict=True):
            total[block.used] += part
        total *= worse.T
        worth, swing = np.empty_like(reach), pay[:, :1] - worse
        for block, part in zip(self._blocks, sums, strict=True):
            so_far = total[block.used]
            np.matmul(so_far.T, block.spread, out=worth[:, block.span])
            if tie >= 0:
                total[block.used] = so_far + part * swing.T
        if tie >= 0:
            near = np.empty_like(reach)
            for block in self._blocks:
                wins = block.beaten + tie * block.tied if tie else block.beaten
                np.matmul(reach[:, block.span], wins, out=near[:, block.span])
            near *= swing
            worth += near
        worth += reach * (worse * self._itself)
        return worth


def exact_showdowns(classes: Classes) -> Showdowns:
    few = len(classes) <= 4 * _BLOCK
    return Few(classes, np.arange(len(classes)), np.float64) if few else Many(classes)
