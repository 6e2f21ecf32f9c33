"""A small tree for one seat, which gives up choices as a line goes on. The other keeps its own.

So no line is cut short, and what the other can win in the tree is near what it can in the game.
"""

from typing import NamedTuple

import numpy as np

from prial._solver.vying.trees import Nodes, Tree
from prial._solver.vying.turns import LONGEST, NOBODY, Play, Turn, Turns

# What the seat's patience loses by a bet of its own: against or as a blind player, and otherwise.
_WAITING, _VYING = 1, 2
_RAISE, _DOUBLING = 1, 2  # and by anyone's raise, where that goes to the limit and where it doubles
# With one player blind and the stake at its height, they think again after so many rounds. The
# other gains little by stopping in between, since what that wins is convex in the time.
_PAUSES = frozenset((0, 1, 2, 4, 7, 12, 20, 35, 60, 100, 170))
_LAST_ROUNDS, _MOST_PATIENCE = 3, 31


class _Place(NamedTuple):
    turn: Turn
    patience: int
    rounds: int  # that a blind player has paid for at the highest stake


class Restrainer:
    def __init__(self, turns: Turns, seat: int) -> None:
        self._turns, self._seat = turns, seat
        self._raise = _RAISE if turns.step.jumps else _DOUBLING
        self._onward: dict[_Place, list[tuple[Play, _Place]]] = {}

    def largest(self, root: Turn, nodes: int) -> Tree:
        """With as much patience as that many nodes allow."""
        low, high = 0, _MOST_PATIENCE + 1
        found: list[tuple[Play, _Place]] = []
        while high - low > 1:
            middle = (low + high) // 2 if found else max(1, high // 3)
            if lines := self._lines(root, middle, nodes):
                low, found = middle, lines
            else:
                high = middle
        return self._tree(found or self._lines(root, 0, None))

    def _lines(self, root: Turn, patience: int, most: int | None) -> list[tuple[Play, _Place]]:
        """Every node, a layer at a time, or none if there are too many."""
        lines, start = [(Play.LOOK, _Place(root, patience, 0))], 0
        for _ in range(LONGEST):
            layer, start = lines[start:], len(lines)
            for _, place in layer:
                lines += self._following(place)
            if most and len(lines) > most:
                return []
            if start == len(lines):
                break
        return lines

    def _tree(self, lines: list[tuple[Play, _Place]]) -> Tree:
        facts = {it: (len(self._following(it)), *it.turn.facts) for it in {it for _, it in lines}}
        rows = np.array([facts[place] for _, place in lines])
        counts = rows[:, 0] * (rows[:, 0].cumsum() < len(lines))  # the longest lines just stop
        plays = np.array([play for play, _ in lines], np.int8)
        seats, blind = rows[:, 1].astype(np.int8), rows[:, 2] > 0
        return Tree(Nodes(counts.astype(np.int8), plays, seats, blind, rows[:, 3:]))

    def _following(self, place: _Place) -> list[tuple[Play, _Place]]:
        if (onward := self._onward.get(place)) is None:
            plays = [] if place.turn.seat == NOBODY else self._plays(place)
            onward = self._onward[place] = [(it, self._after(place, it)) for it in plays]
        return onward

    def _plays(self, place: _Place) -> list[Play]:
        turn, patience, _ = place
        plays, seat = [*self._turns.onward(turn)], turn.seat
        if Play.LEAST in plays and self._is_hurried(place):
            return [Play.LEAST]
        if seat != self._seat or Play.LEAST not in plays:
            return plays
        if all(turn.blind):
            return [Play.LOOK]
        if not any(turn.blind):
            return plays if patience > 0 or Play.SEE not in plays else [Play.FOLD, Play.SEE]
        if Play.MOST not in plays:
            return plays
        if patience <= 0:
            plays.remove(Play.LEAST)
        elif turn.blind[seat]:
            plays.remove(Play.MOST)
        return plays

    def _is_hurried(self, place: _Place) -> bool:
        turn, _, rounds = place
        just_after = rounds - 1 in _PAUSES
        if turn.blind[turn.seat]:  # the other may look just before the seat's choice, or just after
            pauses = rounds in _PAUSES or (just_after and turn.seat != self._seat)
        else:
            pauses = just_after or not rounds
        if pauses:
            return False
        step, spare = self._turns.step, min(self._turns.left(turn, it) for it in (0, 1))
        is_ending = 0 < step.most_blind_bets <= len(turn.counted) + _LAST_ROUNDS
        return spare > _LAST_ROUNDS * step.top_price and not is_ending

    def _after(self, place: _Place, play: Play) -> _Place:
        turn, patience, rounds = place
        plays = self._turns.onward(turn)
        after = plays[play]
        if after.seat == NOBODY:
            return _Place(after, 0, 0)
        if play >= Play.LEAST and turn.seat == self._seat:
            patience -= _WAITING if any(turn.blind) else _VYING
        if play == Play.MOST:
            patience -= self._raise
        is_level = sum(after.blind) == 1 and play == Play.LEAST and Play.MOST not in plays
        return _Place(after, max(0, patience), (rounds + turn.blind[turn.seat]) * is_level)
