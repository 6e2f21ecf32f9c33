"""What every way of ranking in bulk shares: scores as integers, hands as bits, tables of keys."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import numpy as np

from prial._analysis.arrays import Ints
from prial._cards import JOKER, WITH_JOKER, Card
from prial._rankings.base import Score

# Takes a row for each place in the hand. A hand that repeats any card but the joker gets 0.
Valuer = Callable[[Ints], Ints]

CHUNK = 8192  # hands at a time, so that the work stays in the processor's cache
KIND_SHIFT, LOWEST = 25, 4  # no place of a score is below -3
# A bit for each card, in a 16-bit field for each suit.
BITS = np.array([1 << 16 * (card % 4) + card // 4 for card in range(53)], np.uint64)


@lru_cache(maxsize=16384)
def code(score: Score) -> int:
    """Five bits for each of six places. A missing place is the lowest."""
    return sum([(place + LOWEST) << KIND_SHIFT - 5 * at for at, place in enumerate(score)])


def as_cards(row: Iterable[int]) -> list[Card]:
    return [WITH_JOKER[card] for card in row]


def bits_of(cards: Iterable[int]) -> np.uint64:
    return np.uint64(sum(int(BITS[card]) for card in cards))


def held_in(cards: Ints) -> Ints:
    held: Ints = BITS.take(cards[0], mode="wrap")
    for row in cards[1:]:
        held |= BITS.take(row, mode="wrap")
    return held


def all_different(cards: Ints, held: Ints | None = None) -> Ints:
    """Jokers aside, since one stands for each card that is wild only for now."""
    held = held_in(cards) if held is None else held
    different: Ints = np.bitwise_count(held) == len(cards)
    if not different.all():
        different = np.bitwise_count(held & ~BITS[JOKER]) == (cards != JOKER).sum(axis=0)
    return different


def suits_of(held: Ints) -> Ints:
    """A row for each suit, of the ranks held in it."""
    return held.view(np.uint16).reshape(-1, 4).T.astype(np.intp, order="C")


@cache
def _in_suit(suit: int, ranks: int) -> tuple[Card, ...]:
    return tuple([WITH_JOKER[4 * rank + suit] for rank in range(13) if ranks >> rank & 1])


def hand_of(suits: list[int], size: int) -> list[Card]:
    """The cards that are held in each suit, and jokers to make up the number."""
    cards = [card for suit, ranks in enumerate(suits) for card in _in_suit(suit, ranks)]
    return cards + [JOKER] * (size - len(cards))


def looked_up(table: Ints, keys: Ints, rows: Ints, score: Callable[[list[int]], Score]) -> Ints:
    """Fills in each key when it is first met, by scoring its column of `rows`."""
    found = table.take(keys, mode="wrap")
    if not found.all():
        new = np.flatnonzero(found == 0)
        fresh, first = np.unique(keys[new], return_index=True)
        table[fresh] = [code(score(row)) for row in rows.T[new[first]].tolist()]
        found = table.take(keys, mode="wrap")
    return found


def best_of(valuer: Valuer, cards: Ints, ways: Ints) -> Ints:
    """The best value among some ways of making a hand: a row of places for each."""
    cards, hands = np.ascontiguousarray(cards, np.intp), cards.shape[1]
    best, batch = np.zeros(hands, np.int32), max(1, CHUNK // max(1, hands))
    for at in range(0, len(ways), batch):
        found = valuer(cards[ways[at : at + batch].T].reshape(ways.shape[1], -1))
        np.maximum(best, found if batch == 1 else found.reshape(-1, hands).max(axis=0), out=best)
    return best


@cache
def _tallies() -> Ints:
    """One suit's ranks as base-five digits: the low seven in one half, the rest in the other."""
    digits = [5**rank if rank < 7 else 5 ** (rank - 7) << 32 for rank in range(13)]
    ranks: Ints = np.arange(1 << 13)[:, None] >> np.arange(13) & 1
    return ranks.dot(np.array(digits, np.int64))


class RankSets:
    """Numbers the ways in which up to `size` cards can fall into ranks, with no gaps."""

    def __init__(self, size: int) -> None:
        low, high = (np.indices((5,) * n, np.uint8).sum(axis=0).ravel() for n in (7, 6))
        ways = np.bincount(high).cumsum()
        room = np.where(low <= size, ways[np.clip(size - low.astype(np.intp), 0, size)], 0)
        self.count = int(room.sum())
        self.low = (room.cumsum() - room).astype(np.intp)
        self.high = high.argsort(kind="stable").argsort()

    def number(self, suits: Ints) -> Ints:
        each = _tallies().take(suits, mode="wrap")
        tally = each[0] + each[1] + each[2] + each[3]
        number: Ints = self.low.take(tally & 0xFFFFFFFF, mode="wrap")
        number += self.high.take(tally >> 32, mode="wrap")
        return number


rank_sets = cache(RankSets)
