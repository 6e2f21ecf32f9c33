"""Ranks many hands at once, in imagined deals that each have their own shared and cut cards."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from prial._analysis.arrays import Bools, Ints
from prial._analysis.keys import (
    BITS,
    CHUNK,
    all_different,
    as_cards,
    best_of,
    bits_of,
    code,
)
from prial._analysis.valuers import valuer_of
from prial._cards import JOKER, PIPS, WITH_JOKER, Card
from prial._rankings.base import Board, Ranking
from prial._rankings.boards import HouseRanking, Spade
from prial._rankings.wilds import NO_WILDS, PERSONAL, QUEEN, Wilds

SOUND = 1 << 30  # added, where hands can be bust, to one that is not
_PIPS = np.array([PIPS[card] for card in WITH_JOKER], np.int8)
_NO_RANK = 99


class Boards(NamedTuple):
    """Each has a row for each deal, or one row for them all."""

    shared: Ints
    cut: Ints
    # All dealt face up, in order, if not just `shared`. Jokers can pad the ends of short rows.
    turned: Ints | None = None

    @classmethod
    def of(cls, board: Board) -> "Boards":
        return cls(*[np.array([it], np.intp) for it in (board.shared, board.cut, board.turned)])


def nothing_value(ranking: Ranking) -> int:
    """The value of no low or no spade, or 0 if every hand can win."""
    return 0 if ranking.nothing is None else code(ranking.nothing)


def values_on(ranking: Ranking, own: Ints, boards: Boards, face_up: Bools | None = None) -> Ints:
    """A positive integer for each row of a player's own cards, on that row's board.

    They are those of `values`. Any board that the ranking was given is ignored.
    """
    turned = boards.shared if boards.turned is None else boards.turned
    up = np.atleast_2d(False if face_up is None else face_up)
    parts: list[NDArray[Any]] = [own, boards.shared, boards.cut, turned, up]
    (rows,) = np.broadcast_shapes(*[it.shape[:1] for it in parts])
    found = np.empty(rows, np.int32)
    for at in range(0, rows, CHUNK):
        mine, shared, cut, turned, up = (
            it.T if len(it) == 1 else it[at : at + CHUNK].T for it in parts
        )
        cards = np.empty((len(mine) + len(shared), min(CHUNK, rows - at)), np.intp)
        cards[: len(mine)], cards[len(mine) :] = mine, shared
        if isinstance(ranking, HouseRanking):
            valued = _house(ranking, cards, len(mine), Boards(shared, cut, turned), up)
        elif isinstance(ranking, Spade):
            spades = _spades(ranking.highest).take(cards[: len(mine)]) * ~up
            valued = spades.max(axis=0, initial=nothing_value(ranking)) * all_different(cards)
        else:
            valued = valuer_of(ranking, len(cards))(cards)
        found[at : at + CHUNK] = valued
    return found


# From here on, arrays have a row for each place, and a column for each deal.


def _house(ranking: HouseRanking, cards: Ints, own: int, boards: Boards, up: Bools) -> Ints:
    different, mine = all_different(cards), cards[:own]
    sound = ranking.bust and ~_is_bust(mine, boards.cut)
    if ranking.wild.changing:
        wild = BITS.take(cards) & _wild_for_all(ranking.wild, ranking.shared, boards) > 0
        if ranking.wild.changing & PERSONAL and own:
            wild[:own] |= _personal(ranking.wild, _PIPS.take(mine), ~wild[:own], up)
        cards = np.where(wild, JOKER, cards)
    best = np.zeros(cards.shape[1], np.int32)
    for ways in _ways(ranking.plain, ranking.uses, own, len(cards) - own):
        np.maximum(best, best_of(valuer_of(ranking.plain, ways.shape[1]), cards, ways), out=best)
    found: Ints = (best + sound * SOUND) * different
    return found


def _is_bust(own: Ints, cut: Ints) -> Bools:
    ranks = np.where(cut == JOKER, _NO_RANK, _PIPS.take(cut))
    bust: Bools = (_PIPS.take(own)[:, None] == ranks).any(axis=(0, 1))
    return bust


@lru_cache(maxsize=64)
def _named_by(wild: Wilds) -> tuple[Ints, Ints, Ints]:
    """The cards that each card makes wild when it is cut, shared last, or follows a queen."""

    def by_card(board: Callable[[Card], Board]) -> Ints:
        return np.array([bits_of(wild.for_all(board(card), 1)) for card in WITH_JOKER])

    return (
        by_card(lambda card: Board(cut=(card,))),
        by_card(lambda card: Board(shared=(card,))),
        by_card(lambda card: Board(turned=(Card("Qs"), card))),
    )


def _wild_for_all(wild: Wilds, shared: int, boards: Boards) -> Ints:
    cut, last, following = _named_by(wild)
    bits: Ints = np.bitwise_or.reduce(cut.take(boards.cut), axis=0, initial=cut[JOKER])
    if shared and len(boards.shared) == shared:
        bits = bits | last.take(boards.shared[-1])
    if "after-queen" in wild.changing and boards.turned is not None:
        after, due = np.array([JOKER]), np.array([False])
        for card in boards.turned:
            queen = _PIPS.take(card) == QUEEN
            after, due = np.where(queen, JOKER, np.where(due, card, after)), queen
        bits = bits | following.take(after)
    return bits


def _personal(wild: Wilds, pips: Ints, natural: Bools, up: Bools) -> Bools:
    named = np.zeros_like(natural)
    for term, among in ("lowest", natural), ("lowest-down", natural & ~up):
        if term in wild.changing:
            named |= pips == np.where(among, pips, _NO_RANK).min(axis=0)
    if "highest" in wild.changing:
        named |= pips == (pips * natural).max(axis=0)
    return named


@lru_cache(maxsize=64)
def _ways(plain: Ranking, uses: int | str, own: int, shared: int) -> list[Ints]:
    """The ranking's `ways`, as places, grouped by how many cards they have."""
    places = as_cards(range(own + shared))
    ranking = HouseRanking(plain, NO_WILDS, uses, False, shared).given(Board(tuple(places[own:])))
    ways = [*ranking.ways(places)]
    return [np.array([it for it in ways if len(it) == size]) for size in {*map(len, ways)}]


@cache
def _spades(highest: bool) -> Ints:
    return np.array([code(Spade(highest).score([card])) for card in WITH_JOKER], np.int32)
