"""Checking how a game is to start, before a chip moves."""

import unicodedata
from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from prial._cards import JOKER, Cards, read_cards
from prial._engine.rules import Rules
from prial._engine.state import Standing
from prial._errors import PrialError, quote, whole_number
from prial._words import chips as chips_text

MOST_CHIPS = 1_000_000_000
LONGEST_NAME = 64
# Control codes, and the marks that reorder the text after them.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


class Setup(NamedTuple):
    rules: Rules
    names: tuple[str, ...] | None
    start: Standing

    @property
    def dealer(self) -> int:
        return self.start.order[-1]

    @property
    def stacks(self) -> tuple[int, ...]:
        return self.start.stacks

    def name(self, seat: int) -> str:
        return self.names[seat] if self.names else f"p{seat + 1}"


def first_standing(rules: Rules, dealer: int, stacks: tuple[int, ...]) -> Standing:
    order = (*range(dealer + 1, len(stacks)), *range(dealer + 1))
    return Standing(1, order, stacks, 0, (rules.score.start if rules.score else 0,) * len(stacks))


def listed(what: str, values: object, seats: int | None = None) -> list[object]:
    if not isinstance(values, Iterable) or isinstance(values, str | bytes | Mapping | Set):
        raise PrialError(f"{what} must be a list, not {quote(values)}.")
    entries = list(values)
    if seats is not None and len(entries) != seats:
        raise PrialError(
            f"{what} must have one entry for each of {seats} players, not {len(entries)}."
        )
    return entries


def check_name(name: object) -> str:
    if not isinstance(name, str):
        raise PrialError(f"A name must be text, not {quote(name)}.")
    if not name.strip() or len(name) > LONGEST_NAME:
        raise PrialError(f"A name must have 1 to {LONGEST_NAME} characters, unlike {quote(name)}.")
    if has_controls(name):
        raise PrialError(f"The name {quote(name)} holds a control character.")
    return name


def has_controls(text: str) -> bool:
    return any(
        unicodedata.category(letter) in _UNPRINTABLE
        or unicodedata.bidirectional(letter) in _REORDERING
        for letter in text
    )


def check_names(names: object, seats: int) -> tuple[str, ...]:
    checked = tuple(map(check_name, listed("names", names, seats)))
    for seat, name in enumerate(checked):
        if name in checked[:seat]:
            raise PrialError(f"Two players are called {quote(name)}.")
    return checked


def check_stacks(
    rules: Rules, chips: object, seats: int, names: tuple[str, ...] | None
) -> tuple[int, ...]:
    least = rules.least_stack
    if type(chips) is int and least <= chips <= MOST_CHIPS:
        return (chips,) * seats
    one_each = isinstance(chips, Iterable) and not isinstance(chips, str | bytes)
    given = listed("chips", chips, seats) if one_each else [chips] * seats
    stacks = tuple([whole_number("A stack of chips", stack) for stack in given])
    for seat, stack in enumerate(stacks):
        if not least <= stack <= MOST_CHIPS:
            who = f"{names[seat] if names else f'p{seat + 1}'} has {quote(stack)}"
            who = who.replace("You has", "you have", who.startswith("You has"))
            if stack < least:
                raise PrialError(f"Each player needs {chips_text(least)} to start, and {who}.")
            raise PrialError(f"No stack may start above {MOST_CHIPS:,} chips, and {who}.")
    return stacks


def check_packs(rules: Rules, packs: object) -> tuple[Cards, ...]:
    checked, allowed = [], frozenset(rules.pack)
    for number, pack in enumerate(listed("packs", packs), 1):
        try:
            checked.append(check_cards(allowed, pack))
        except PrialError as error:
            raise PrialError(f"Pack {number}: {error}") from None
    return tuple(checked)


def check_cards(pack: Set[int], given: object) -> Cards:
    cards = read_cards(given)
    for card in cards:
        if card not in pack:
            advice = " The option wild=joker adds it." if card == JOKER else ""
            raise PrialError(f"The card {card} is not in this game's pack.{advice}")
    return cards
