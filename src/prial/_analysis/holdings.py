"""One player's cards in many imagined deals, and what they are worth in each contest."""

from collections.abc import Sequence, Set
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Floats, Ints, Rng, beside, deal
from prial._analysis.boards import Boards, nothing_value, values_on
from prial._cards import PACK, WITH_JOKER, Card
from prial._engine.events import Masked, known
from prial._engine.rules import Rules
from prial._rankings.base import Board, Ranking
from prial._rankings.boards import HouseRanking
from prial._rankings.low import AceFive
from prial._rankings.poker import Poker
from prial._steps.showdown import Showdown


class Holding(NamedTuple):
    """Each has a row for each deal."""

    down: Ints
    up: Ints

    def rows(self, picks: Ints) -> "Holding":
        return Holding(self.down[picks], self.up[picks])


def repeated(cards: Sequence[int], rows: int) -> Ints:
    return np.array([cards], np.intp).repeat(rows, axis=0)


def joined(*parts: Ints) -> Ints:
    """Side by side. A part with one row stands for them all."""
    whole, at = np.empty((max(map(len, parts)), sum(it.shape[1] for it in parts)), np.intp), 0
    for part in parts:
        whole[:, at : (at := at + part.shape[1])] = part
    return whole


def filled(rng: Rng, cards: Masked, face_up: Set[Card], pool: Sequence[Card], rows: int) -> Holding:
    """With the hidden cards at random."""
    hidden = deal(rng, pool, rows, cards.count(None))
    down = beside([card for card in known(cards) if card not in face_up], hidden)
    return Holding(down, repeated([card for card in known(cards) if card in face_up], rows))


class Stock:
    """Shuffles a pack for each imagined deal, by sorting keys: a depth, a random number, a card."""

    _CARD, _DEPTH = (1 << 6) - 1, 1 << 26

    def __init__(self, pack: Sequence[Card], unseen: Sequence[Card]) -> None:
        depths = np.full(len(WITH_JOKER), 8, np.int32)
        depths[[*pack]], depths[[*unseen]] = 1, 0
        self._keys = (depths * self._DEPTH + np.arange(len(depths))).astype(np.int32)

    def shuffled(self, rng: Rng, held: Ints, least: int, others: Ints | None = None) -> Ints:
        """Unseen cards that are not held, at least so many.

        Those that have been seen, or that others hold, come only when the rest run out.
        """
        keys = rng.integers(self._DEPTH, size=(len(held), len(self._keys)), dtype=np.int32)
        keys &= ~self._CARD
        keys += self._keys
        flat, tops = keys.ravel(), np.arange(0, keys.size, keys.shape[1])[:, None]
        if others is not None:
            flat[tops + others] |= 2 * self._DEPTH
        flat[tops + held] |= 4 * self._DEPTH
        keys.sort(axis=1)
        free = int((keys.max(axis=0) < self._DEPTH).sum())
        return keys[:, : max(least, free)] & self._CARD


@lru_cache(maxsize=64)
def contests(rules: Rules) -> dict[str, Ranking]:
    """The rankings by which the pot is won: one, or one for each half."""
    halves = [it.half for it in rules.plan if isinstance(it, Showdown) and it.high_low]
    return {name: rules.rankings[name] for name in ("hand", *halves)}


def valued(rules: Rules, hand: Holding, boards: Boards) -> Ints:
    """A row for each contest, in which a hand that cannot win at all has 0."""
    own = joined(*hand)
    face_up = np.arange(own.shape[1]) >= hand.down.shape[1]
    found = []
    for ranking in contests(rules).values():
        values = values_on(ranking, own, boards, face_up[None])
        found.append(values * (values != nothing_value(ranking)))
    return np.array(found)


@lru_cache(maxsize=256)
def can_rank(rules: Rules, own: int, shared: int) -> bool:
    ranking = rules.ranking.given(Board(PACK[:shared]))
    return ranking.can_rank(PACK[: shared + own])


@lru_cache(maxsize=256)
def look_ups(rules: Rules, own: int) -> int:
    """About how much work it is to value one finished hand."""
    work = 0
    for ranking in contests(rules).values():
        cards, ways, size = own + rules.shared, 1, ranking.size
        if isinstance(ranking, HouseRanking):
            if isinstance(uses := ranking.uses, int):
                cards, ways = size, comb(own, uses) * comb(rules.shared, size - uses)
            ranking, ways = ranking.plain, ways + 1
        at_once = isinstance(ranking, Poker | AceFive)
        work += ways * (1 if at_once else 1 + comb(cards, size) // 2)
    return work


class Merits:
    """What values are worth, from 0 to 1, against some that are typical of each contest."""

    def __init__(self, typical: Ints) -> None:
        self._knots = []
        for values in typical:
            marks = np.sort(values)[:: max(1, len(values) // 96)]
            distinct, counts = np.unique([0, *marks, values.max(), 2**31], return_counts=True)
            shares = (counts.cumsum() - counts / 2) / counts.sum() * (distinct > 0)
            self._knots.append((distinct.astype(float), shares**3 / len(typical)))

    def of(self, found: Ints) -> Floats:
        each = [np.interp(it, *knots) for it, knots in zip(found, self._knots, strict=True)]
        merit: Floats = np.add.reduce(each)
        return merit
