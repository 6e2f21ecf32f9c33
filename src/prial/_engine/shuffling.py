"""Where cards come from. Rules never touch a random generator."""

import os
from hashlib import shake_128
from operator import mod
from struct import Struct

from prial._cards import Card, Cards, write_cards
from prial._errors import PrialError

# A shuffle is some cards, and eight bytes for each. With n cards left, the next one dealt is at
# its bytes' number modulo n. So zeros deal them in order, only the cards that are dealt cost any
# time, and no card is favoured by more than one part in 2**58. Stored tables and proofs rely on
# this construction, which docs/fairness.md sets out, so it must never change.
Shuffle = tuple[Cards, bytes]

_IN_ORDER = bytes(8 * 53)
_NUMBERS = [Struct(f"<{count}Q").unpack_from for count in range(54)]


class Stock:
    """The undealt cards."""

    __slots__ = ("_noise", "left")

    def __init__(self, shuffle: Shuffle) -> None:
        cards, self._noise = shuffle
        self.left = [*cards]  # not in the order in which they will come

    def take(self, count: int) -> Cards:
        cards = self.left
        size = len(cards)
        numbers = _NUMBERS[count](self._noise, -8 * size)
        return (*map(cards.pop, map(mod, numbers, range(size, 0, -1))),)

    def peek(self) -> Cards:
        """All the cards, from the top, without dealing them."""
        return in_order((tuple(self.left), self._noise))


def in_order(shuffle: Shuffle) -> Cards:
    return Stock(shuffle).take(len(shuffle[0]))


class Shuffler:
    """Shuffles from supplied packs, then from a seed or the system's secure generator."""

    __slots__ = ("made", "planned", "sealed", "seed", "supplied")

    def __init__(self, supplied: tuple[Cards, ...], seed: bytes | None) -> None:
        self.supplied, self.seed = supplied, seed
        self.made: list[Shuffle] = []
        self.planned: list[Shuffle] = []  # what a replay must shuffle again, last first
        self.sealed = False  # while a history loads, only its own packs may be used

    def shuffle(self, cards: Cards) -> Stock:
        """Shuffles cards that are given in standard order."""
        number = len(self.made)
        if self.planned:
            shuffle = self.planned.pop()
        elif number < len(self.supplied):
            shuffle = _completed(self.supplied[number], cards, number), _IN_ORDER
        elif self.sealed:
            held = f"only {number}" if number else "none"
            raise PrialError(f"Play needs pack {number + 1}, and the history holds {held}.")
        elif self.seed is None:
            shuffle = cards, os.urandom(8 * len(cards))
        else:
            shuffle = cards, shake_128(b"%b/%d" % (self.seed, number)).digest(8 * len(cards))
        self.made.append(shuffle)
        return Stock(shuffle)

    def unused(self) -> tuple[Cards, ...]:
        return self.supplied[len(self.made) :]

    def rewound(self, made: int) -> "Shuffler":
        """A copy as it stood after that many shuffles, which will repeat those made since."""
        copy = Shuffler(self.supplied, self.seed)
        copy.made, copy.planned = self.made[:made], self.made[made:][::-1]
        copy.sealed = self.sealed
        return copy

    def next_seed(self) -> bytes | None:
        return None if self.seed is None else shake_128(self.seed + b"/next").digest(32)


def _completed(top: Cards, cards: Cards, number: int) -> Cards:
    given: set[Card] = set(top)
    if strangers := given.difference(cards):
        raise PrialError(
            f"Pack {number + 1} holds {write_cards(sorted(strangers)[:5], ' ')}, but only"
            f" {write_cards(cards, ' ')} are being shuffled."
        )
    return top + tuple([card for card in cards if card not in given])
