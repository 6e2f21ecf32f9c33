"""Every hand, put in classes that differ only by a renaming of suits that play alike."""

from functools import lru_cache, reduce
from math import comb
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Floats, Ints, deal, subsets
from prial._analysis.values import values
from prial._cards import JOKER, WITH_JOKER, Cards
from prial._rankings.base import Ranking

_SAMPLED = 200_000  # deals


def like_suits(ranking: Ranking) -> list[list[int]]:
    """The suits, in groups that have the same wild cards."""
    groups: dict[frozenset[int], list[int]] = {}
    for suit in range(4):
        ranks = frozenset(it // 4 for it in ranking.wilds if it % 4 == suit and it != JOKER)
        groups.setdefault(ranks, []).append(suit)
    return [*groups.values()]


def _shapes(hands: Ints, groups: list[list[int]]) -> Ints:
    """A number for each row of cards, the same for rows that differ only among like suits."""
    ranks, suits = np.divmod(hands.astype(np.int64), 4)  # the joker is a fourteenth rank
    bits = np.where(ranks < 13, 1 << ranks, 0)
    shapes: Ints = (ranks == 13).sum(axis=1)
    for group in groups:
        for held in np.sort([(bits * (suits == suit)).sum(axis=1) for suit in group], axis=0):
            shapes = shapes << 13 | held
    return shapes


def _every(pack: Cards, size: int) -> Ints:
    return np.array(pack)[subsets(len(pack), size)]


def number_of(pack: Cards, hand: Cards) -> int:
    """A hand's place among all the hands of a pack: by its highest card, then the next."""
    return sum(comb(pack.index(card), at) for at, card in enumerate(sorted(hand), 1))


class Classes:
    """The classes, from the one that a player least wants to see to the best.

    With `outward` cards a player sees the opponent's hand, so the order is reversed.
    """

    def __init__(self, ranking: Ranking, pack: Cards, outward: bool, size: int) -> None:
        self.ranking, self.pack, self.outward, self.size = ranking, pack, outward, size
        self._suits = like_suits(ranking)
        self.hands = hands = _every(pack, self.size)
        _, first, of_hand, counts = np.unique(
            _shapes(hands, self._suits), return_index=True, return_inverse=True, return_counts=True
        )
        worth = values(ranking, hands[first]) * (-1 if outward else 1)
        order = np.argsort(worth, kind="stable")
        self.of_hand: Ints = np.argsort(order)[of_hand]
        self.examples: Ints = hands[first[order]]
        self.counts: Ints = counts[order]
        self.shares: Floats = self.counts / len(hands)
        self.levels: Ints = np.unique(worth[order], return_inverse=True)[1]  # equal hands share one
        self.rivals = comb(len(pack) - self.size, self.size)  # the hands that each can meet

    def __len__(self) -> int:
        return len(self.counts)

    def example(self, at: int) -> Cards:
        return tuple(WITH_JOKER[card] for card in self.examples[at][::-1])

    def overlaps(self) -> tuple[Floats, Floats]:
        """Card removal, as two thin matrices with a row for each class.

        The hands of class j that share no card with a hand of class i are all of them, less
        those with any one of its cards, plus those with any two, and so on. `left[i] @ right[j]`
        is that sum without its last term, which is the hand itself.
        """
        left, right = [np.ones((len(self), 1))], [self.counts[:, None] * 1.0]
        for count in range(1, self.size):
            every = _shapes(_every(self.pack, count), self._suits)
            shapes, alike = np.unique(every, return_counts=True)
            held = np.zeros((len(self), len(shapes)))
            for places in subsets(self.size, count):
                parts = _shapes(self.examples[:, places], self._suits)
                held[range(len(self)), shapes.searchsorted(parts)] += 1
            left.append(held * (-1) ** count)
            right.append(held * self.counts[:, None] / alike)
        return np.hstack(left), np.hstack(right)

    def meetings(self) -> Floats:
        """The chance that a hand of each class, a row each, meets one of each other class."""
        left, right = self.overlaps()
        return (left @ right.T + (-1) ** self.size * np.eye(len(self))) / self.rivals

    def bands(self, count: int) -> Ints:
        """Puts neighbouring classes in up to that many bands, narrower among the best hands."""
        above = 1 - (self.shares.cumsum() - self.shares)
        lowest = self.levels.searchsorted(self.levels)  # so that equal hands stay together
        place = 1 - np.maximum(above[lowest], 0) ** 0.5
        # Some stretches hold no class, and compiled loops are quickest with the very count.
        cuts = (
            np.unique((place * it).astype(int), return_inverse=True)[1]
            for it in np.linspace(count, 2 * count, 200)
        )
        return max((it for it in cuts if it[-1] < count), key=lambda it: it[-1])


@lru_cache(maxsize=8)
def classes_of(ranking: Ranking, pack: Cards, outward: bool = False, size: int = 0) -> Classes:
    return Classes(ranking, pack, outward, size or ranking.size)


class Pieces(NamedTuple):
    """All the hands, cut so that those of a piece are equally strong and are played alike."""

    levels: Ints  # from the weakest hand that can be seen
    columns: Ints
    shares: Floats


def banded(classes: Classes, dealt: int, edges: Floats) -> Pieces:
    """For bands that start at these shares of all hands. Equal hands may span several.

    Each hand is the best that can be kept from `dealt` cards.
    """
    if dealt == classes.size:
        counts = np.bincount(classes.levels, classes.counts).astype(float)
    else:
        known = np.unique(values(classes.ranking, classes.examples))
        hands = deal(np.random.default_rng(0), classes.pack, _SAMPLED, dealt)
        ways = (values(classes.ranking, hands[:, it]) for it in subsets(dealt, classes.size))
        kept = reduce(np.maximum, ways)
        # A hand that is never the best may still be kept, and needs a piece.
        counts = np.bincount(known.searchsorted(kept), minlength=len(known)) + 1e-3
    starts = (counts.cumsum() - counts) / counts.sum()
    cuts = np.union1d(starts, edges)
    levels, columns = (it.searchsorted(cuts[:-1], "right") - 1 for it in (starts, edges))
    return Pieces(levels, columns, np.diff(cuts))
