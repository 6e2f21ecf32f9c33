"""Ranks rows of cards that come from a user, and says what is wrong with any."""

from typing import Any

import numpy as np

from prial._analysis.arrays import Bools, Ints
from prial._analysis.boards import Boards, values_on
from prial._analysis.keys import all_different
from prial._analysis.values import values
from prial._cards import JOKER
from prial._engine.rules import Rules
from prial._engine.setup import check_cards
from prial._errors import PrialError
from prial._library import check_board, check_count, check_hand
from prial._words import count


def ranked(rules: Rules, array: object, shared: object, cut: object) -> Ints:
    hands = _rows(array, "Hands")
    piles = [_pile(rules, *it, len(hands)) for it in ((shared, "Shared"), (cut, "Cut"))]
    _check_sizes(rules, *[it.shape[1] for it in (hands, *piles)])
    cards = hands
    if any(it.size for it in piles):
        parts = [np.broadcast_to(it, (len(hands), it.shape[1])) for it in (hands, *piles)]
        cards = np.hstack(parts, dtype=np.int64)
    if (good := _in_pack(rules, cards)) is None:
        if cards is hands:
            found = values(rules.ranking, hands)
        else:
            found = values_on(rules.ranking, hands, Boards(*piles)) * all_different(cards.T)
        if JOKER in rules.pack:
            found *= (cards == JOKER).sum(axis=1) <= 1
        if found.all():
            return found
        good = found > 0
    row = int(good.argmin())
    try:
        check_cards(frozenset(rules.pack), cards[row].tolist())
    except PrialError as error:
        raise PrialError(f"Row {row}: {error}") from None
    raise AssertionError(f"row {row} is a good hand, yet it has no value")


def _rows(array: Any, what: str) -> Ints:
    try:
        rows = np.asarray(array)
    except ValueError:
        raise PrialError("Every hand must have the same number of cards.") from None
    if rows.ndim != 2 or rows.dtype.kind not in "iu":
        raise PrialError(
            f"{what} must be a two-dimensional array of integers, a hand a row, not"
            f" {rows.dtype} of shape {rows.shape}."
        )
    if rows.dtype.kind == "u" and rows.itemsize == 8:  # which NumPy will not index with
        rows = np.minimum(rows, 2**62).astype(np.int64)
    return rows


def _pile(rules: Rules, given: Any, name: str, hands: int) -> Ints:
    """One row for all the hands, or a row for each."""
    listed = isinstance(given, list | tuple) and given and isinstance(given[0], _ROW)
    if not listed and getattr(given, "ndim", 1) < 2:
        return np.array([check_cards(frozenset(rules.pack), given)], np.intp)
    rows = _rows(given, f"{name} cards")
    if len(rows) not in (1, hands):
        raise PrialError(
            f"{name} cards have {count(len(rows), 'row')}, for {count(hands, 'hand')}."
        )
    return rows


_ROW = list, tuple, np.ndarray


def _check_sizes(rules: Rules, own: int, shared: int, cut: int) -> None:
    """As `rank` would, on any cards."""
    check_board(rules, rules.pack[:shared], rules.pack[:cut])
    if own + shared + cut > len(rules.pack):
        check_count(rules, own)
    rest = rules.pack[own:]
    check_hand(rules, rules.pack[:own], check_board(rules, rest[:shared], rest[shared:][:cut]))


def _in_pack(rules: Rules, cards: Ints) -> Bools | None:
    """Which rows have only cards of the pack, or None if they all do."""
    high = rules.pack[-1]
    # As unsigned, a negative number is too high, so one pass finds both.
    fits = not cards.size or cards.view(cards.dtype.str.replace("i", "u")).max() <= high
    if fits and (len(rules.pack) > high or np.isin(cards, rules.pack).all()):
        return None
    return np.asarray(np.isin(cards, rules.pack).all(axis=1))
