"""The hands that a player may hold, given what is showing and how they came by the rest."""

from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Ints, Rng, beside, deal, subsets
from prial._analysis.values import values
from prial._cards import WITH_JOKER, Cards
from prial._rankings.base import Ranking

# Hands that are imagined, as the cards in each grow; and the most that are listed one by one.
_MOST, _FEWEST, _LISTED = 6000, 400, 25_000
_CHOICES = 3  # the latest that are followed. Any before them count as made at random
_WAYS, _HOPES = 15, 3  # of throwing several cards at once; and of filling a hand, to judge it


class Change(NamedTuple):
    """Hidden cards that a player gained, or threw away."""

    gained: int = 0
    thrown: int = 0
    spared: int = 0  # how many more they might have thrown
    is_informed: bool = True  # whether they had seen the whole board


class Holding(NamedTuple):
    shown: Cards
    changes: tuple[Change, ...]


class Hands(NamedTuple):
    """Equally likely, from the weakest."""

    hidden: Ints
    values: Ints


@lru_cache(maxsize=32)
def imagined(ranking: Ranking, pool: Cards, shared: Cards, holding: Holding) -> Hands:
    """The ranking has been given the board, and hidden cards come from the pool."""
    dreamer = _Dreamer(ranking, pool, shared + holding.shown, holding.changes)
    hidden = dreamer.hands()
    order = np.argsort(found := dreamer.values(hidden), kind="stable")
    return Hands(hidden[order].astype(np.uint8), found[order])


class _Dreamer:
    def __init__(
        self, ranking: Ranking, pool: Cards, open_cards: Cards, changes: tuple[Change, ...]
    ) -> None:
        self._ranking, self._pool, self._open, self._changes = ranking, pool, open_cards, changes
        self._rng: Rng = np.random.default_rng(0)  # so that the view alone fixes a bot's play
        self._size = sum(it.gained - it.thrown for it in changes)

    def values(self, hidden: Ints) -> Ints:
        return values(self._ranking, beside(self._open, hidden))

    def hands(self) -> Ints:
        changes, size, pool = self._changes, self._size, self._pool
        choices = [
            at for at, it in enumerate(changes) if it.is_informed and (it.thrown or it.spared)
        ][-_CHOICES:]
        most = len(self._open) + max(np.cumsum([0, *[it.gained - it.thrown for it in changes]]))
        rows = max(_FEWEST, int(_MOST * 0.6 ** max(0, most - 5)) // max(1, len(choices)))
        if not choices:
            is_few = comb(len(pool), size) <= (_LISTED if most <= 5 else rows)
            if is_few:
                return np.array(pool, np.intp)[subsets(len(pool), size)]
            return deal(self._rng, pool, rows, size)
        hands: Ints = np.zeros((rows, 0), np.intp)
        for at, (gained, thrown, spared, _) in enumerate(changes):
            hands = self._with_more(hands, gained)
            if at in choices:
                hands = self._throwing(self._content(hands, spared), thrown)
            else:
                hands = hands[:, thrown:]
        return hands

    def _with_more(self, hands: Ints, count: int) -> Ints:
        if count <= 0:
            return hands
        lots = np.full((len(hands), len(WITH_JOKER)), 2.0)
        lots[:, self._pool] = self._rng.random((len(hands), len(self._pool)))
        np.put_along_axis(lots, hands, 2, axis=1)
        return np.hstack([hands, lots.argpartition(count, axis=1)[:, :count]])

    def _promise(self, hands: Ints, kept: Ints) -> Ints:
        """Of each way to keep some cards, a row of places each, once the hand is filled again."""
        size, short = hands.shape[1], max(0, self._size - kept.shape[1])
        places = np.hstack([kept, np.tile(np.arange(size, size + short), (len(kept), 1))])
        promise = np.zeros((len(hands), len(kept)), np.int64)
        for _ in range(_HOPES if short else 1):
            promise += self.values(self._with_more(hands, short)[:, places])
        return promise

    def _content(self, hands: Ints, spared: int) -> Ints:
        """One who spares cards likes the hand, which is the best of one more for each spared."""
        if not spared:
            return hands
        promise = self._promise(hands, np.arange(hands.shape[1])[None])[:, 0]
        picks = self._rng.integers(len(hands), size=(len(hands), 1 + spared))
        return hands[picks[np.arange(len(hands)), promise[picks].argmax(axis=1)]]

    def _throwing(self, hands: Ints, count: int) -> Ints:
        while count:
            size = hands.shape[1]
            going = count if comb(size, count) <= _WAYS else 1
            ways = subsets(size, size - going).astype(np.intp)
            best = ways[self._promise(hands, ways).argmax(axis=1)]
            hands, count = np.take_along_axis(hands, best, axis=1), count - going
        return hands
