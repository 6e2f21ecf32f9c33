"""Where cards come from. Rules never touch a random generator."""

import os
from hashlib import blake2b

from prial._cards import Card, Cards, write_cards
from prial._errors import PrialError

# A shuffle is some cards and a number. With n cards left, the next one dealt is the one at
# number % n, and the number becomes number // n. So 0 deals them in order, and only the cards
# that are dealt cost any time.
Shuffle = tuple[Cards, int]

# 53! is under 2**232, so 320 random bits favour no order by more than one part in 2**88.
_BYTES = 40


class Stock:
    """The undealt cards."""

    __slots__ = ("_cards", "_number")

    def __init__(self, shuffle: Shuffle) -> None:
        self._cards, self._number = list(shuffle[0]), shuffle[1]

    def __len__(self) -> int:
        return len(self._cards)

    def take(self, count: int) -> Cards:
        cards, number, taken = self._cards, self._number, []
        left = len(cards)
        for size in range(left, left - count, -1):
            number, at = divmod(number, size)
            taken.append(cards.pop(at))
        self._number = number
        return tuple(taken)

    def peek(self) -> Cards:
        """All the cards, from the top, without dealing them."""
        return in_order((tuple(self._cards), self._number))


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
            shuffle = _completed(self.supplied[number], cards, number), 0
        elif self.sealed:
            held = f"only {number}" if number else "none"
            raise PrialError(f"Play needs pack {number + 1}, and the history holds {held}.")
        elif self.seed is None:
            shuffle = cards, int.from_bytes(os.urandom(_BYTES))
        else:
            digest = blake2b(b"%b/%d" % (self.seed, number), digest_size=_BYTES).digest()
            shuffle = cards, int.from_bytes(digest)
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
        return None if self.seed is None else blake2b(self.seed + b"/next").digest()


def _completed(top: Cards, cards: Cards, number: int) -> Cards:
    given: set[Card] = set(top)
    if strangers := given.difference(cards):
        raise PrialError(
            f"Pack {number + 1} holds {write_cards(sorted(strangers)[:5], ' ')}, but only"
            f" {write_cards(cards, ' ')} are being shuffled."
        )
    return top + tuple([card for card in cards if card not in given])
