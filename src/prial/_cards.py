"""Cards and packs, and how they are read and written."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Self

from prial._errors import PrialError, quote, whole_number

RANKS = "23456789TJQKA"
SUITS = "cdhs"
RANK_NAMES = (
    *("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king", "ace"),
)
SUIT_NAMES = "clubs", "diamonds", "hearts", "spades"
_TEXTS = (*(rank + suit for rank in RANKS for suit in SUITS), "Jk")


class Card(int):
    """A card: the integer 4 * rank + suit, which prints as its name. Card("As") == 51."""

    __slots__ = ()

    def __new__(cls, card: int | str) -> Self:
        if isinstance(card, str):
            cards = read_cards(card)
            if len(cards) != 1:
                raise PrialError(f"{quote(card)} is not one card.")
            card = cards[0]
        return super().__new__(cls, whole_number("A card", card, 0, 52))

    def __repr__(self) -> str:
        return _TEXTS[self]

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec[-1:] in tuple("bdnoxX") else _TEXTS[self], spec)

    def __bool__(self) -> bool:
        return True  # 2c too, for `if card` is how people tell a card from a hidden one's None


Cards = tuple[Card, ...]

WITH_JOKER: Cards = tuple(map(Card, range(53)))
PACK = WITH_JOKER[:52]
JOKER = WITH_JOKER[52]
ACE = 14

# Rules speak of ranks as players do: the two is 2 and the ace 14. The joker's is 0.
PIPS = (*(card // 4 + 2 for card in PACK), 0)

_BY_TEXT = {text.lower(): card for text, card in zip(_TEXTS, WITH_JOKER, strict=True)}
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤\u2010\u2013\u2014\u2212", "cdhscdhs----", "\ufe0e\ufe0f")
_CARD = re.compile(r"[\s,]*(?:(joker|jk)|(10|[2-9tjqka])-?([cdhs]))")


def plain(text: str) -> str:
    """Lower case, with suit signs, wide letters and odd spaces made ordinary."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_SYMBOLS)
    return text.lower().strip()


def read_cards(cards: object) -> Cards:
    """Reads text, or a sequence of card names or integers. No card may come twice."""
    if isinstance(cards, str):
        found: Iterable[Card] = _scan(cards)
    elif isinstance(cards, Iterable) and not isinstance(cards, bytes):
        found = (WITH_JOKER[Card(card)] for card in cards)
    else:
        raise PrialError(f"Cards are written like 'As Kd 7c', not as {quote(cards)}.")
    return distinct(found)


def distinct(cards: Iterable[Card]) -> Cards:
    seen: dict[Card, None] = {}
    for card in cards:
        if card in seen:
            raise PrialError(f"The card {card} is given twice.")
        seen[card] = None
    return tuple(seen)


def _scan(text: str) -> Iterable[Card]:
    text, at = plain(text).rstrip(", "), 0
    while at < len(text):
        match = _CARD.match(text, at)
        if not match:
            start = max(text.rfind(" ", 0, at + 1), text.rfind(",", 0, at + 1)) + 1
            words = text[max(start, at - 20) :].replace(",", " ").split(maxsplit=1)
            raise PrialError(
                f"Unknown card: {quote(words[0] if words else text)}. Write a rank (2-9, T, J, Q,"
                " K, A) and a suit (c, d, h, s), as in As or Td."
            )
        joker, rank, suit = match.groups()
        yield JOKER if joker else _BY_TEXT[("t" if rank == "10" else rank) + suit]
        at = match.end()


def write_cards(cards: Iterable[Card], between: str = "") -> str:
    return between.join([_TEXTS[card] for card in cards])


def high_first(cards: Iterable[Card]) -> Cards:
    return (*sorted(cards, reverse=True),)


def is_red(card: Card) -> bool:
    return card & 3 in (1, 2)


def pips_of(rank: str) -> int:
    return RANKS.index(rank) + 2


def of_ranks(ranks: str) -> frozenset[Card]:
    return frozenset(card for card in PACK if RANKS[card >> 2] in ranks)


def rank_name(pips: int) -> str:
    return RANK_NAMES[pips - 2]  # a low ace, 1, wraps round to the ace


def card_name(card: Card) -> str:
    return "joker" if card == JOKER else f"{rank_name(PIPS[card])} of {SUIT_NAMES[card & 3]}"


def rank_plural(pips: int) -> str:
    return "sixes" if pips == 6 else f"{rank_name(pips)}s"


def rank_row(pips: Iterable[int]) -> str:
    """Ranks as a player says them: A-10-4."""
    return "-".join("10" if pip == 10 else RANKS[pip - 2] for pip in pips)
