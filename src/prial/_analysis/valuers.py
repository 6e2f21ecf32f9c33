"""For each ranking that needs no board, a way to rank many hands of one size.

Each hand is reduced to a key that settles its score, and a table of keys is filled by asking the
ranking itself.
"""

from functools import lru_cache
from itertools import permutations

import numpy as np

from prial._analysis.arrays import Ints, beside, subsets
from prial._analysis.five_cards import five_card_valuer
from prial._analysis.keys import (
    BITS,
    KIND_SHIFT,
    LOWEST,
    Valuer,
    all_different,
    as_cards,
    best_of,
    code,
    held_in,
    looked_up,
    rank_sets,
    suits_of,
)
from prial._cards import JOKER, PACK, WITH_JOKER
from prial._rankings.base import Ranking, Reversed, Score
from prial._rankings.low import LowPoker
from prial._rankings.poker import Poker, ThreeFiveSeven
from prial._rankings.totals import RedAndBlack, ThirtyOne, points
from prial._rankings.zebra import Zebra

_MASK, _ABOVE_ZERO = (1 << 30) - 1, 100


@lru_cache(maxsize=128)
def valuer_of(ranking: Ranking, size: int) -> Valuer:
    if isinstance(ranking, ThreeFiveSeven):
        return valuer_of(ranking.stages[size], size)
    if isinstance(ranking, Poker | LowPoker):
        return five_card_valuer(ranking, size)
    if isinstance(ranking, ThirtyOne):
        return _by_total(ranking)
    if size > ranking.size:
        hand, ways = valuer_of(ranking, ranking.size), subsets(size, ranking.size)
        return lambda cards: best_of(hand, cards, ways) * all_different(cards)
    if isinstance(ranking, Reversed):
        upright = valuer_of(ranking.upright, size)
        return lambda cards: -upright(cards) & _MASK
    if isinstance(ranking, Zebra):
        return _ByRanksAndColours(ranking, size)
    if isinstance(ranking, RedAndBlack):
        worths = np.array([points(card) for card in WITH_JOKER], np.int32)
        return lambda cards: (worths[cards].sum(axis=0) + _ABOVE_ZERO) * all_different(cards)
    if size <= 3:
        return _every_hand(ranking, size)
    return lambda cards: (
        all_different(cards) * np.array([code(ranking.score(as_cards(it))) for it in cards.T])
    )


def score_of(ranking: Ranking, found: int) -> Score:
    """The score that one of its valuer's values stands for."""
    if isinstance(ranking, Reversed):
        return ranking.turned(score_of(ranking.upright, -found & _MASK))
    if isinstance(ranking, RedAndBlack):
        return (found - _ABOVE_ZERO,)
    places = [found >> shift & 31 for shift in range(KIND_SHIFT, -1, -5)]
    return tuple([place - LOWEST for place in places if place])


def _by_total(ranking: ThirtyOne) -> Valuer:
    worths = np.array([ranking.total([card]) for card in PACK])
    table = np.zeros(worths.sum() + 1, np.int32)
    return lambda cards: (
        looked_up(table, worths[cards].sum(axis=0), cards, lambda it: ranking.score(as_cards(it)))
        * all_different(cards)
    )


def _every_hand(ranking: Ranking, size: int) -> Valuer:
    jokers = range(size + 1 if JOKER in ranking.wilds else 1)
    hands = np.concatenate([beside([JOKER] * it, subsets(52, size - it)) for it in jokers])
    codes = [code(ranking.score(as_cards(row))) for row in hands.tolist()]
    table = np.zeros((53,) * size, np.int32)
    for order in permutations(hands.T):
        table[order] = codes
    flat = table.ravel()

    def look_up(cards: Ints) -> Ints:
        key = cards[0].astype(np.intp)
        for row in cards[1:]:
            key *= 53
            key += row
        found: Ints = flat.take(key, mode="wrap")
        return found

    return look_up


class _ByRanksAndColours:
    def __init__(self, ranking: Ranking, size: int) -> None:
        self.ranking, self.rank_sets = ranking, rank_sets(size)
        self.table = np.zeros(3 * self.rank_sets.count, np.int32)

    def __call__(self, cards: Ints) -> Ints:
        held = held_in(cards)
        keys = self.rank_sets.number(suits_of(held & ~BITS[JOKER]))
        red = np.sort(cards.astype(np.intp), axis=0) + 1 >> 1 & 1  # diamonds and hearts
        changes = red[1:] ^ red[:-1]
        # Colours matter only where all but the top card alternate.
        keys = 3 * keys + changes[:-1].all(axis=0) * (1 + changes[-1])
        found = looked_up(self.table, keys, cards, lambda it: self.ranking.score(as_cards(it)))
        return found * all_different(cards, held)
