"""Poker hands in bulk, high and low.

These read a hand as the natural ranks held in each suit, and take its other cards to be wild. So
one table, filled by asking the ranking that has jokers, serves whichever cards are wild.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from prial._analysis.arrays import Bools, Ints, subsets
from prial._analysis.keys import (
    KIND_SHIFT,
    LOWEST,
    Valuer,
    all_different,
    best_of,
    bits_of,
    code,
    hand_of,
    held_in,
    looked_up,
    rank_sets,
    suits_of,
)
from prial._cards import JOKER, Card
from prial._rankings import poker
from prial._rankings.base import Ranking, Score
from prial._rankings.low import AceFive, DeuceSeven, LowPoker
from prial._rankings.wilds import wilds_named

_JOKERS = wilds_named("joker")
_MOST_TABLED = 7  # cards. Past that, too many keys are met only once
_RANKS = np.arange(1 << 13)  # every set of ranks, with the two as the lowest bit
_EVERY = (1 << 13) - 1


def five_card_valuer(ranking: Ranking, size: int) -> Valuer:
    natural = ~bits_of({*ranking.wilds, JOKER})
    if isinstance(ranking, LowPoker):
        by_suits = _low(type(ranking), size)
    else:
        by_suits = _high(size) if ranking.wilds or size > _MOST_TABLED else _high_natural(size)

    def value(cards: Ints) -> Ints:
        held = held_in(cards)
        different = all_different(cards, held)
        found = by_suits(suits_of(held & natural))
        if isinstance(ranking, DeuceSeven) and size > 5 and not found.all():
            hard = np.flatnonzero(found == 0)
            found[hard] = best_of(five_card_valuer(ranking, 5), cards[:, hard], subsets(size, 5))
        return found if different.all() else found * different

    return value


class _ByRanks:
    """For scores that the ranks settle, with whether the cards are of one suit if `suited`."""

    def __init__(self, score: Callable[[list[Card]], Score], size: int, suited: bool) -> None:
        self.score, self.size, self.suited, self.sets = score, size, suited, rank_sets(size)
        self.table = np.zeros(self.sets.count * (1 + suited), np.int32)

    def __call__(self, suits: Ints) -> Ints:
        keys = self.sets.number(suits)
        if self.suited:
            keys = 2 * keys + (np.bitwise_count(suits).max(axis=0) == self.size)
        return looked_up(self.table, keys, suits, lambda it: self.score(hand_of(it, self.size)))


def _count(ranks: Ints) -> Ints:
    return np.bitwise_count(ranks).astype(np.intp)


def _layers(suits: Ints) -> tuple[Ints, Ints, Ints, Ints]:
    """The ranks that are held at least once, twice, three times and four times."""
    a, b, c, d = suits
    one, two, other, others = a | b, a & b, c | d, c & d
    return one | other, two | others | one & other, two & other | others & one, two & others


@cache
def _flushes(wilds: int) -> Ints:
    """By the natural ranks held in one suit."""
    scored = code.__wrapped__
    hands = [it for it in range(1 << 13) if it.bit_count() + wilds >= 5]
    table = np.zeros(1 << 13, np.int32)
    table[hands] = [scored(poker.flush(ranks << 2, wilds)) for ranks in hands]
    return table


@cache
def _flushes_up_to(wilds: int) -> Ints:
    """Five wild cards or more are five of a kind, whatever the suits."""
    return np.concatenate([_flushes(it) for it in range(wilds + 1)])


@cache
def _tabled(size: int) -> Valuer:
    return _ByRanks(poker.poker(_JOKERS).unsuited, size, False)


def _high_natural(size: int) -> Valuer:
    tabled, flushes = _tabled(size), _flushes(0)
    return lambda suits: np.maximum(tabled(suits), flushes.take(suits, mode="wrap").max(axis=0))


def _high(size: int) -> Valuer:
    def value(suits: Ints) -> Ints:
        naturals = np.bitwise_count(suits).sum(axis=0, dtype=np.uint8)
        wilds = np.minimum(size - naturals, 5).astype(np.intp)
        found = _tabled(size)(suits) if size <= _MOST_TABLED else _unsuited(suits, wilds)
        if size >= 5:
            flushes = _flushes_up_to(min(4, int(wilds.max(initial=0))))
            keys = suits + (np.minimum(wilds, 4) << 13)
            np.maximum(found, flushes.take(keys, mode="wrap").max(axis=0), out=found)
        return found

    return value


@cache
def _tops() -> tuple[Ints, Ints]:
    """For each set of ranks: the bit of the highest, and the top five as places of a score."""
    highest = np.array([1 << it.bit_length() >> 1 for it in range(1 << 13)])
    places, left = np.zeros_like(_RANKS), _RANKS
    for _ in range(5):
        places = places << 5 | np.where(left, _count(highest[left] - 1) + 2 + LOWEST, 0)
        left = left ^ highest[left]
    return highest, places


@cache
def _straights() -> Ints:
    """By the number of wild cards, and the natural ranks."""
    flushes = _flushes_up_to(4).reshape(5, -1)
    runs = flushes >> KIND_SHIFT == poker.STRAIGHT_FLUSH + LOWEST
    return runs * (flushes - (poker.STRAIGHT_FLUSH - poker.STRAIGHT << KIND_SHIFT))


def _unsuited(suits: Ints, wilds: Ints) -> Ints:
    """`Poker.unsuited` said again, for hands of more than five cards."""
    (highest, places), layers = _tops(), _layers(suits)
    at_least = np.stack([np.full_like(wilds, _EVERY), *layers])
    size = np.minimum(5, (at_least[1:] > 0).sum(axis=0) + wilds)
    first = highest[at_least[size - wilds, np.arange(len(wilds))]]
    second = highest[layers[1] & ~first] * (size < 4)
    # By the size of the first set, and then whether there is a second: the kind, and its odd cards.
    shape = 2 * size + (second > 0)
    kind, odd = _SHAPES.T.take(shape, axis=1)
    kickers = places[layers[0] & ~first & ~second] >> 5 * (5 - odd) << 5 * (5 - odd)
    after = np.where(second, places[second] | kickers >> 5, kickers)
    sets = kind + LOWEST << KIND_SHIFT | places[first] | after >> 5
    found: Ints = np.maximum(sets, _straights()[np.minimum(wilds, 4), layers[0]])
    return found.astype(np.int32)


_SHAPES = np.array(
    [
        *[(poker.HIGH_CARD, 4)] * 4,
        *[(poker.PAIR, 3), (poker.TWO_PAIR, 1), (poker.THREES, 2), (poker.FULL_HOUSE, 0)],
        *[(poker.FOURS, 1)] * 2,
        *[(poker.FIVES, 0)] * 2,
    ]
)


@cache
def _lowest(aces_low: bool) -> Ints:
    """By a number up to six, and a set of ranks: that many of the lowest."""
    table = np.zeros((7, 1 << 13), np.intp)
    for number in range(1, 7):
        left = _RANKS ^ table[number - 1]
        table[number] = table[number - 1] | np.where(aces_low & left >> 12, 1 << 12, left & -left)
    return table


@cache
def _low(way: type[LowPoker], size: int) -> Valuer:
    aces_low, ranking = issubclass(way, AceFive), way(_JOKERS)
    if size <= 5:
        return _ByRanks(ranking.score, size, not aces_low)
    if aces_low:
        return lambda suits: _low(way, 5)(_lowest_five(suits, size))
    return _Unpaired(ranking, size)


def _lowest_five(suits: Ints, size: int) -> Ints:
    """With aces low. Wild cards fill the lowest gaps, and no rank comes again before it must."""
    lowest, (once, *again) = _lowest(True), _layers(suits)
    wilds = np.minimum(size - _count(suits).sum(axis=0), 5)
    kept, wanted = [], np.full_like(wilds, 5)
    for ranks in once | lowest[wilds, once ^ _EVERY], *again:
        kept.append(lowest[wanted, ranks])
        wanted = wanted - _count(kept[-1])
    return np.stack(kept)


class _Unpaired:
    """Deuce-seven hands that their six lowest ranks settle. The rest get 0."""

    def __init__(self, ranking: Ranking, size: int) -> None:
        self.ranking, self.size, self.table = ranking, size, np.zeros(6 << 13, np.int32)

    def __call__(self, suits: Ints) -> Ints:
        once, twice, *_ = _layers(suits)
        ranks = _lowest(False)[6, once]
        wilds = np.minimum(self.size - _count(suits).sum(axis=0), 5)
        no_flush = _count(suits & ranks & ~twice).max(axis=0) < 5
        easy: Bools = np.where(wilds, _count(ranks) + wilds >= 5, (_count(ranks) == 6) & no_flush)
        found, keys = np.zeros(len(easy), np.int32), (wilds << 13 | ranks)[easy]
        found[easy] = looked_up(self.table, keys, keys[None], self._score)
        return found

    def _score(self, key: list[int]) -> Score:
        ranks = [rank for rank in range(13) if key[0] >> rank & 1]
        offsuit = [Card(4 * rank + at % 4) for at, rank in enumerate(ranks)]
        return self.ranking.score(offsuit + [JOKER] * (key[0] >> 13))
