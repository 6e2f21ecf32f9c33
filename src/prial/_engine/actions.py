"""Actions, and reading them as people type them."""

import re
from collections.abc import Iterable
from functools import lru_cache

from prial._cards import Card, Cards, distinct, high_first, plain, read_cards, write_cards
from prial._errors import IllegalAction, PrialError, quote, whole_number

WITH_AMOUNT = frozenset({"bet", "raise"})
WITH_HANDS = frozenset({"set", "swap"})
VERBS = frozenset(
    {"look", "fold", "see", "cover", "show", "sideshow", "accept", "refuse", "check", "call"}
    | {"in", "out", "pass", "take", "draw", "stand", "discard", "knock", "give"}
    | {"roll", "high", "low", "both", "change"}
    | WITH_AMOUNT
    | WITH_HANDS
)
# No verb of the rules may appear on the left.
SYNONYMS = {"stack": "fold", "pack": "fold", "chaal": "bet", "twist": "draw", "hit": "draw"}
SYNONYMS |= {"stick": "stand", "keep": "stand", "blind": "bet", "seen": "look"}
LONGEST = 200

_SHAPE = re.compile(r"(side[ -]show|[a-z]+)\s*(.*)", re.DOTALL)
_AMOUNT = re.compile(r"(?:to\s*)?([0-9]{1,18}|[0-9]{1,3}(?:,[0-9]{3}){1,5})(?:\s*chips?)?")
_BETWEEN_HANDS = re.compile(r"[/|;]|\bfor\b")


class Action:
    """Something that a player does. str() gives its plain text, such as "bet 4"."""

    __slots__ = ("_amount", "_groups", "_verb")

    def __init__(
        self, verb: str, amount: int | None = None, groups: Iterable[Iterable[Card]] = ()
    ) -> None:
        if type(verb) is not str or verb not in VERBS:
            raise IllegalAction(f"{quote(verb)} is not a verb. Action.parse reads whole actions.")
        if amount is not None and type(amount) is not int:
            amount = whole_number("An amount", amount)
        self._verb, self._amount = verb, amount
        self._groups: tuple[Cards, ...] = (*map(_group, groups),) if groups else ()

    @staticmethod
    def parse(text: str) -> "Action":
        """Reads an action. Whether it is legal is for a game to say."""
        if not isinstance(text, str):
            raise IllegalAction(f"An action is text such as 'bet 2', not {quote(text)}.")
        if len(text) > LONGEST:
            raise IllegalAction(f"{quote(text)} is too long to be an action.")
        try:
            return _parse(text)
        except PrialError as error:
            raise IllegalAction(str(error)) from None

    @property
    def verb(self) -> str:
        """Its first word, such as "bet" or "fold"."""
        return self._verb

    @property
    def amount(self) -> int | None:
        """The N of a bet or raise."""
        return self._amount

    @property
    def groups(self) -> tuple[Cards, ...]:
        """The groups of cards that the action names, each from the highest card down."""
        return self._groups

    def _key(self) -> tuple[object, ...]:
        return self._verb, self._amount, self._groups

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Action) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __str__(self) -> str:
        amount = [] if self._amount is None else [str(self._amount)]
        return " ".join([self._verb, *amount, *map(write_cards, self._groups)])

    def __repr__(self) -> str:
        return f"<Action {self}>"


def _group(cards: Iterable[Card]) -> Cards:
    if type(cards) is list or type(cards) is tuple:
        for card in cards:
            if type(card) is not Card:
                break
        else:
            return (*sorted(cards, reverse=True),)
    return high_first(read_cards(cards))


@lru_cache(maxsize=2048)
def _parse(text: str) -> Action:
    match = _SHAPE.fullmatch(plain(text))
    if not match:
        raise PrialError(f"{quote(text)} is not an action, which starts with a word.")
    word, rest = re.sub("[ -]", "", match[1]), match[2]
    verb = SYNONYMS.get(word, word)
    if verb not in VERBS:
        raise PrialError(f"Unknown action: {quote(word)}.")
    if not rest:
        return Action(verb)
    if amount := _AMOUNT.fullmatch(rest):
        return Action(verb, int(amount[1].replace(",", "")))
    if verb in WITH_AMOUNT:
        raise PrialError(f"A {verb} is a whole number of chips, not {quote(rest)}.")
    if verb not in WITH_HANDS:
        return Action(verb, groups=[read_cards(rest)])
    groups = _groups(verb, rest)
    distinct(card for group in groups for card in group)
    return Action(verb, groups=groups)


def _groups(verb: str, text: str) -> list[Cards]:
    """Splits cards where the writer marked it, or else evenly, but never inside a word."""
    if _BETWEEN_HANDS.search(text):
        return [cards for part in _BETWEEN_HANDS.split(text) if (cards := read_cards(part))]
    parts = [cards for part in text.split(",") if (cards := read_cards(part))]
    if len(parts) > 1 and any(len(cards) > 1 for cards in parts):
        return parts
    words = [read_cards(word) for word in text.replace(",", " ").split()]
    size = 3 if verb == "set" else sum(map(len, words)) // 2
    groups: list[Cards] = []
    for word in words:
        if groups and len(groups[-1] + word) <= size:
            groups[-1] += word
        else:
            groups.append(word)
    return groups
