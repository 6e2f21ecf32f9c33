"""Cards as people say them, with the suits left out wherever they think that none matter."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from prial._cards import (
    JOKER,
    RANK_NAMES,
    RANKS,
    SUIT_NAMES,
    Card,
    Cards,
    distinct,
    plain,
    rank_plural,
    read_cards,
    write_cards,
)
from prial._coach.sights import OWN
from prial._engine.events import SHARED
from prial._engine.rules import Rules
from prial._engine.setup import check_cards
from prial._errors import PrialError, quote
from prial._words import spelt

_RANK = "10|[2-9tjqka]"
_CARD = re.compile(rf"[\s,-]*(?:(joker|jk)|({_RANK})(?:-?([cdhs]))?)")
_SUIT_NAMES = "|".join(SUIT_NAMES)
_ALIKE = re.compile(rf"\b(?:(?:all |of |in )?({_SUIT_NAMES})|suited|same suit|flush)$")
_UNALIKE = re.compile(r"\b(?:off[ -]?suit|off|unsuited|rainbow|no flush)$")
_SHORTHAND = re.compile(rf"((?:{_RANK}){{2,}})([so])")  # as in AKs and AKo
_RANK_NAME = re.compile(rf"\b({'|'.join(RANK_NAMES)})\b")
_PLURALS = {rank_plural(at + 2): rank.lower() for at, rank in enumerate(RANKS)} | {"deuces": "2"}
_SIZES = {"pair": 2, "two": 2, "prial": 3, "trail": 3, "three": 3, "four": 4}
_SET = re.compile(rf"\b(?:a )?({'|'.join(_SIZES)})(?: of)? ({'|'.join(_PLURALS)})\b")
_KICKER = re.compile(r"\b(?:with|and)(?: an?(?= ))?\b| kicker\b")
_BY_CHOICE = 3, 2, 1, 0  # spades first
_MOST_WITH_NO_FLUSH = 8  # in a hand that is set in threes


class Said(NamedTuple):
    cards: list[Card | int]  # a rank alone is its place in RANKS
    suits: tuple[int, ...] = ()  # if all have one suit, those that it may be


def read_said(text: str) -> Said:
    words, sets = _SET.subn(lambda it: f"{_PLURALS[it[2]]} " * _SIZES[it[1]], plain(text))
    words = _KICKER.sub("", words) if sets else words
    words = _RANK_NAME.sub(lambda it: RANKS[RANK_NAMES.index(it[1])].lower(), words)
    if short := _SHORTHAND.fullmatch(words):
        words = f"{short[1]} {'suited' if short[2] == 's' else 'off'}"
    words, suits = _UNALIKE.sub("", words), tuple[int, ...]()
    if alike := _ALIKE.search(words):
        words = words[: alike.start()]
        suits = (SUIT_NAMES.index(alike[1]),) if alike[1] else _BY_CHOICE
    cards, at, words = list[Card | int](), 0, words.rstrip(", ")
    while at < len(words) and len(cards) <= JOKER:
        if not (found := _CARD.match(words, at)):
            read_cards(words[max(words.rfind(" ", 0, at + 1), 0) :])  # which names the word
            raise PrialError(f"Unknown card: {quote(words[at:])}.")
        joker, rank, suit = found.groups()
        is_whole, at = joker or suit, found.end()
        cards.append(Card(found[0].strip(", -")) if is_whole else _rank(rank))
    return Said(cards, suits)


def _rank(text: str) -> int:
    return RANKS.index(text.replace("10", "t").upper())


def are_said(text: str) -> bool:
    """Whether it is cards, or a word about their suits."""
    try:
        said = read_said(text)
    except PrialError:
        return False
    return bool(said.cards or text.strip())


def with_suits(
    rules: Rules, said: Mapping[str, Said], elsewhere: Iterable[Card] = ()
) -> tuple[dict[str, Cards], str]:
    """The cards in each place, and a sentence if any suit was assumed."""
    pack = frozenset(rules.pack)
    whole = {
        place: check_cards(pack, [card for card in it.cards if isinstance(card, Card)])
        for place, it in said.items()
    }
    taken, assumed = {*elsewhere}.union(*whole.values()), list[Card]()
    if rules.sets_hands and OWN in said and len(whole[OWN]) < len(said[OWN].cards):
        _check_no_flush(said[OWN])
    found: dict[str, Cards] = {}
    for place in sorted(said, key=lambda it: (not said[it].suits, it != OWN)):
        beside = found.get(OWN if place == SHARED else SHARED, whole.get(SHARED, ()))
        counts = Counter(card & 3 for card in (*whole[place], *beside))
        suits = _one_suit(said[place], whole[place], taken) if said[place].suits else _BY_CHOICE
        cards = []
        for card in said[place].cards:
            if not isinstance(card, Card):
                taken.add(card := _least_alike(rules, card, suits, counts, taken))
                counts[card & 3] += 1
                assumed += [card] * (len(said[place].suits) != 1)
            cards.append(card)
        found[place] = distinct(cards)
    if not assumed:
        return found, ""
    is_suited = any(it.suits for it in said.values())
    how = "" if is_suited or len(assumed) == 1 else ", to make no flush"
    return found, f"Suits were not given, so they are taken as {write_cards(assumed, ' ')}{how}."


def _check_no_flush(said: Said) -> None:
    if len(said.cards) > _MOST_WITH_NO_FLUSH and not said.suits:
        raise PrialError(
            f"Among {spelt(len(said.cards))} cards some must make a flush, and the best setting"
            " depends on which. Give each its suit, as in Ks."
        )


def _one_suit(said: Said, whole: Cards, taken: set[Card]) -> tuple[int]:
    ranks = [card for card in said.cards if not isinstance(card, Card)]
    if twice := [rank for rank, times in Counter(ranks).items() if times > 1]:
        raise PrialError(f"Two {rank_plural(twice[0] + 2)} cannot be of one suit.")
    for suit in said.suits:
        is_free = taken.isdisjoint(Card(4 * rank + suit) for rank in ranks)
        if is_free and all(card == JOKER or card & 3 == suit for card in whole):
            return (suit,)
    raise PrialError("With the other cards that are given, those cannot all be of one suit.")


def _least_alike(
    rules: Rules, rank: int, suits: Iterable[int], counts: Counter[int], taken: set[Card]
) -> Card:
    free = [it for suit in suits if (it := Card(4 * rank + suit)) not in taken and it in rules.pack]
    if not free:
        raise PrialError(f"This game's pack has too few {rank_plural(rank + 2)} for that.")
    return min(free, key=lambda card: (card in rules.wilds_at(0), counts[card & 3]))
