"""Ranks many hands at once.

No rule is written again here. Each hand is reduced to a key that settles its score, and a table
of keys is filled by asking the ranking itself.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import permutations

import numpy as np

from prial._analysis.arrays import Ints, subsets
from prial._cards import WITH_JOKER, Card
from prial._rankings.base import Ranking, Reversed, Score
from prial._rankings.poker import Poker, ThreeFiveSeven, flush
from prial._rankings.totals import RedAndBlack, points
from prial._rankings.zebra import Zebra

# Takes a row for each place in the hand. A hand that repeats a card gets the value 0.
Valuer = Callable[[Ints], Ints]

_CHUNK = 8192  # hands at a time, so that the work stays in the processor's cache
_KIND_SHIFT, _LOWEST = 25, 4  # no place of a score is below -3
# A bit for each card, in a 16-bit field for each suit.
_BITS = np.array([1 << 16 * (card % 4) + card // 4 for card in range(53)], np.uint64)


def values(ranking: Ranking, hands: Ints) -> Ints:
    """A positive integer for each hand along the last axis. Better hands get greater ones."""
    valuer, rows = _valuer(ranking, hands.shape[-1]), hands.reshape(-1, hands.shape[-1])
    found = np.empty(len(rows), np.int32)
    for at in range(0, len(rows), _CHUNK):
        found[at : at + _CHUNK] = valuer(rows[at : at + _CHUNK].T)
    return found.reshape(hands.shape[:-1])


def value(ranking: Ranking, cards: tuple[Card, ...]) -> int:
    return int(values(ranking, np.array([cards]))[0])


def kinds(found: Ints) -> Ints:
    """The first place of each value's score, which in Brag and poker is the kind of hand."""
    return (found >> _KIND_SHIFT) - _LOWEST


def code(score: Score) -> int:
    """Five bits for each of six places. A missing place is the lowest."""
    return sum((place + _LOWEST) << _KIND_SHIFT - 5 * at for at, place in enumerate(score))


def _cards(row: list[int]) -> list[Card]:
    return [WITH_JOKER[card] for card in row]


@lru_cache(maxsize=48)
def _valuer(ranking: Ranking, size: int) -> Valuer:
    if size > ranking.size and not isinstance(ranking, Poker):
        return _best_within(_valuer(ranking, ranking.size), ranking.size, size)
    if isinstance(ranking, Reversed):
        upright = _valuer(ranking.upright, size)
        return lambda cards: -upright(cards) & (1 << 30) - 1
    if isinstance(ranking, ThreeFiveSeven):
        return _valuer(ranking.stages[size], size)
    if isinstance(ranking, Poker):
        return _PokerTable(ranking, size)
    if isinstance(ranking, Zebra):
        return _ByRanksAndColours(ranking, size)
    if isinstance(ranking, RedAndBlack):
        worths = np.array([points(card) for card in WITH_JOKER], np.int32)
        return lambda cards: (worths[cards].sum(axis=0) + 100) * _distinct(cards)
    if size <= 3:
        return _every_hand(ranking, size)
    return lambda cards: (
        _distinct(cards) * np.array([code(ranking.score(_cards(row))) for row in cards.T.tolist()])
    )


def _held(cards: Ints) -> Ints:
    held: Ints = _BITS.take(cards[0], mode="wrap")
    for row in cards[1:]:
        held |= _BITS.take(row, mode="wrap")
    return held


def _distinct(cards: Ints) -> Ints:
    distinct: Ints = np.bitwise_count(_held(cards)) == len(cards)
    return distinct


def _every_hand(ranking: Ranking, size: int) -> Valuer:
    hands = subsets(53 if WITH_JOKER[52] in ranking.wilds else 52, size)
    coded = cache(code)
    codes = [coded(ranking.score(_cards(row))) for row in hands.tolist()]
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


def _best_within(valuer: Valuer, hand: int, size: int) -> Valuer:
    def best(cards: Ints) -> Ints:
        cards = np.ascontiguousarray(cards, np.intp)
        found = _distinct(cards).astype(np.int32)
        top = np.zeros_like(found)
        for places in subsets(size, hand):
            np.maximum(top, valuer(cards[places]), out=top)
        return top * found

    return best


@cache
def _tallies() -> Ints:
    """One suit's ranks as base-five digits: the low seven in one half, the rest in the other."""
    digits = [5**rank if rank < 7 else 5 ** (rank - 7) << 32 for rank in range(13)]
    ranks: Ints = np.arange(1 << 13)[:, None] >> np.arange(13) & 1
    return ranks.dot(np.array(digits, np.int64))


class _RankSets:
    """Numbers the ways in which `size` cards can fall into ranks, with no gaps."""

    def __init__(self, size: int) -> None:
        low, high = (np.indices((5,) * n, np.uint8).sum(axis=0).ravel() for n in (7, 6))
        ways = np.bincount(high, minlength=size + 1)
        room = np.where(low <= size, ways[np.clip(size - low.astype(np.intp), 0, size)], 0)
        self.count = int(room.sum())
        self.low = (room.cumsum() - room).astype(np.intp)
        self.high = np.zeros(len(high), np.intp)
        for cards, count in enumerate(ways):
            self.high[high == cards] = np.arange(count)

    def number(self, suits: Ints) -> Ints:
        each = _tallies().take(suits, mode="wrap")
        tally = each[0] + each[1] + each[2] + each[3]
        number: Ints = self.low.take(tally & 0xFFFFFFFF, mode="wrap")
        number += self.high.take(tally >> 32, mode="wrap")
        return number


def _suits(held: Ints) -> Ints:
    """A row for each suit, of the ranks held in it."""
    return held.view(np.uint16).reshape(-1, 4).T.astype(np.intp, order="C")


def _looked_up(
    table: Ints, keys: Ints, cards: Ints, distinct: Ints, score: Callable[[list[Card]], Score]
) -> Ints:
    """Fills in each key when it is first met, so that nothing is built in advance."""
    found = table.take(keys, mode="wrap")
    if not found.all():
        new = np.flatnonzero((found == 0) & distinct)
        fresh, first = np.unique(keys[new], return_index=True)
        table[fresh] = [code(score(_cards(row))) for row in cards.T[new[first]].tolist()]
        found = table.take(keys, mode="wrap")
    return found


class _PokerTable:
    def __init__(self, ranking: Poker, size: int) -> None:
        self.ranking, self.size, self.rank_sets = ranking, size, _RankSets(size)
        self.unsuited = np.zeros(self.rank_sets.count, np.int32)
        self.wild_cards = np.uint64(sum(int(_BITS[card]) for card in ranking.wilds))
        # By the number of wild cards, and then the natural ranks held in one suit.
        self.flushes = np.zeros((1 + len(ranking.wilds), 1 << 13), np.int32)
        counts = np.bitwise_count(np.arange(1 << 13))
        for wilds, table in enumerate(self.flushes):
            held = np.flatnonzero((counts + wilds >= 5) & (counts + wilds <= size))
            table[held] = [code(flush(ranks << 2, wilds)) for ranks in held.tolist()]

    def __call__(self, cards: Ints) -> Ints:
        held = _held(cards)
        suits, distinct = _suits(held), np.bitwise_count(held) == self.size
        keys = self.rank_sets.number(suits)
        found = _looked_up(self.unsuited, keys, cards, distinct, self.ranking.unsuited)
        if self.wild_cards:
            wilds = np.bitwise_count(held & self.wild_cards).astype(np.intp)
            suits = _suits(held & ~self.wild_cards) + (wilds << 13)
        np.maximum(found, self.flushes.take(suits, mode="wrap").max(axis=0), out=found)
        return found if distinct.all() else found * distinct


class _ByRanksAndColours:
    def __init__(self, ranking: Ranking, size: int) -> None:
        self.ranking, self.rank_sets = ranking, _RankSets(size)
        self.table = np.zeros(3 * self.rank_sets.count, np.int32)

    def __call__(self, cards: Ints) -> Ints:
        held = _held(cards)
        keys, distinct = self.rank_sets.number(_suits(held)), np.bitwise_count(held) == len(cards)
        red = np.sort(cards.astype(np.intp), axis=0) + 1 >> 1 & 1  # diamonds and hearts
        changes = red[1:] ^ red[:-1]
        # Colours matter only where all but the top card alternate.
        keys = 3 * keys + changes[:-1].all(axis=0) * (1 + changes[-1])
        return _looked_up(self.table, keys, cards, distinct, self.ranking.score) * distinct
