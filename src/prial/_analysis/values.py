"""Ranks many hands at once, at one table."""

import numpy as np

from prial._analysis.arrays import Ints
from prial._analysis.boards import SOUND, Boards, values_on
from prial._analysis.keys import CHUNK, KIND_SHIFT, LOWEST
from prial._analysis.valuers import score_of, valuer_of
from prial._cards import Card
from prial._rankings.base import Ranking
from prial._rankings.boards import HouseRanking, OnBoard


def values(ranking: Ranking, hands: Ints) -> Ints:
    """A positive integer for each hand along the last axis. Better hands get greater ones.

    A hand has the shared cards of any board that the ranking was given, at either end. One that
    repeats a card gets 0, but jokers may repeat.
    """
    rows = hands.reshape(-1, hands.shape[-1])
    if isinstance(ranking, OnBoard):
        return _on_its_board(ranking, rows).reshape(hands.shape[:-1])
    valuer, found = valuer_of(ranking, rows.shape[1]), np.empty(len(rows), np.int32)
    for at in range(0, len(rows), CHUNK):
        found[at : at + CHUNK] = valuer(rows[at : at + CHUNK].T)
    return found.reshape(hands.shape[:-1])


def _on_its_board(ranking: OnBoard, rows: Ints) -> Ints:
    board = ranking.board
    if (shared := len(board.shared)) and len(rows):
        leading = (rows[:, :shared] == board.shared).all()
        rows = rows[:, shared:] if leading else rows[:, :-shared]
    face_up = np.isin(rows, [*board.face_up]) if board.face_up else None
    return values_on(ranking, rows, Boards.of(board), face_up)


def value(ranking: Ranking, cards: tuple[Card, ...]) -> int:
    return int(values(ranking, np.array([cards]))[0])


def name_of_value(ranking: Ranking, found: int) -> str:
    """That of any hand which has it."""
    if isinstance(ranking, HouseRanking):
        is_bust = ranking.bust and found < SOUND
        return name_of_value(ranking.plain, found % SOUND) + ", but bust" * is_bust
    return ranking.name(score_of(ranking, found))


def kinds(found: Ints) -> Ints:
    """The first place of each value's score, which in Brag and poker is the kind of hand.

    Whether a hand is bust is left out.
    """
    return (found >> KIND_SHIFT & 31) - LOWEST
