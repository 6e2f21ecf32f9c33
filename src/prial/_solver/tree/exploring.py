"""Finds a game's public tree by playing it on the referee."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NoReturn

import numpy as np

from prial._cards import WITH_JOKER, Cards
from prial._engine.actions import Action
from prial._engine.referee import Referee
from prial._engine.rules import Rules
from prial._engine.shuffling import Shuffler
from prial._library import set_up
from prial._solver.hands import Classes
from prial._solver.solvable import classes_in
from prial._solver.tree.nodes import End, Position, Size, Tree, own_size
from prial._steps.wagering import Wagering

Line = tuple[tuple[int, Action], ...]
LONGEST_GAME = 300  # actions
_MOST_BETS = 1000
_UNPAID = End(0, 0, 0)


class _TooBig(Exception):
    """The tree has passed the size allowed."""


def dealt(rules: Rules, stacks: Sequence[int], hands: Sequence[Cards] = ()) -> Referee:
    """A game with these hands, from eldest's, or else with the pack in order."""
    pack = tuple(card for cards in zip(*hands, strict=True) for card in cards)
    return Referee(set_up(rules, len(stacks), stacks, None, None)).start(Shuffler((pack,), b""))


def played(rules: Rules, stacks: Sequence[int], line: Line, hands: Sequence[Cards] = ()) -> Referee:
    game = dealt(rules, stacks, hands)
    for seat, action in line:
        game.apply(seat, action)
    return game


def end_of(game: Referee, stacks: Sequence[int], line: Line) -> End:
    """What a finished line pays, which is found by playing it with three deals if hands met."""
    rules, ends = game.setup.rules, [game] * 3
    if game.table.compared():
        ends = [played(rules, stacks, line, it) for it in _deals(classes_in(rules))]
    return End(*(end.table.stacks[0] - stacks[0] for end in ends))


@lru_cache(maxsize=8)
def _deals(classes: Classes) -> list[list[Cards]]:
    """Hands that give eldest the better, an equal one, and the worse.

    Where the pack cannot give one of those, another stands in, since nothing then rests on it.
    """
    levels = classes.levels[classes.of_hand]
    found: dict[int, list[Cards]] = {}
    bits = (1 << classes.hands.astype(np.int64)).sum(axis=1)
    for one in range(len(bits)):
        for lead, others in (1, levels < levels[one]), (0, levels == levels[one]):
            for other in np.flatnonzero(others & (bits & bits[one] == 0))[:1]:
                pair = [
                    tuple(WITH_JOKER[it] for it in hand) for hand in classes.hands[[one, other]]
                ]
                found |= {-lead: pair[::-1], lead: pair}
        if len(found) == 3:
            break
    return [found.get(lead) or found[max(found)] for lead in (1, 0, -1)]


class Sizer:
    """Plays each position once, and counts every line that passes through it.

    What it has counted holds for other starting stacks too, so it can be asked again cheaply.
    """

    def __init__(self, rules: Rules, most: Size) -> None:
        self.rules, self.most = rules, most
        self.positions: list[Position] = []
        self._known: dict[Hashable, tuple[int, Size]] = {}
        self._longest: list[int] = []  # the most actions that can follow each position
        self._size = Size(0, 0, 0)
        self._line: list[tuple[int, Action]] = []
        self.excess: str | None = None  # of the last tree refused, unless it was only of memory

    def fits(self, stacks: Sequence[int]) -> bool:
        self._size, self._line = Size(0, 0, 0), []
        try:
            self._visit(dealt(self.rules, stacks))
        except _TooBig:
            return False
        return True

    def _visit(self, game: Referee) -> int | End:
        if game.is_over:
            return self._end(game)
        (seat,), at = game.to_act, game.table
        step = self.rules.plan[at.step]
        assert isinstance(step, Wagering)
        key = seat, at.step, step.memory(at), at.stake, *at.stacks, *at.blind, *at.bets, *at.status
        if key in self._known:
            self._grow(self._known[key][1])
        else:
            before = self._size
            self.positions.append(position := self._open(game, seat))
            onward = [self._longest[it] for it in position.leads_to if not isinstance(it, End)]
            self._longest.append(1 + max(onward, default=0))
            added = Size(*(now - then for now, then in zip(self._size, before, strict=True)))
            self._known[key] = len(self.positions) - 1, added
        self._check_length(self._longest[self._known[key][0]])
        return self._known[key][0]

    def _check_length(self, to_come: int) -> None:
        if len(self._line) + to_come > LONGEST_GAME:
            self._refuse(f"can last more than {LONGEST_GAME} actions")

    def _open(self, game: Referee, seat: int) -> Position:
        legal, (eldest, dealer) = game.legal_actions(seat), game.table.blind
        self._check_length(1)
        if (widest := max(len(legal.amounts(it)) for it in legal.verbs)) > _MOST_BETS:
            self._refuse(f"allows {widest:,} sizes of bet at once")
        actions, leads_to = [*legal], []
        position = Position(seat, (eldest, dealer), tuple(map(str, actions)), ())
        self._grow(own_size(position))
        # A copy replays the game so far. Large bets come first, and show a big tree up sooner.
        for action in reversed(actions):
            after = game if action is actions[0] else game.copy()
            after.apply(seat, action)
            self._line.append((seat, action))
            leads_to.append(self._visit(after))
            self._line.pop()
        return position._replace(leads_to=tuple(reversed(leads_to)))

    def _grow(self, size: Size) -> None:
        self._size = self._size.plus(size)
        if self._size.decisions > self.most.decisions:
            self._refuse(f"has more than {self.most.decisions:,} public decisions")
        if self._size.seen > self.most.seen or self._size.blind > self.most.blind:
            self._refuse(None)

    def _refuse(self, excess: str | None) -> NoReturn:
        self.excess = excess
        raise _TooBig

    def _end(self, game: Referee) -> End:
        return _UNPAID


class Explorer(Sizer):
    """Also finds what each end pays."""

    def __init__(self, rules: Rules, most: Size, stacks: Sequence[int]) -> None:
        super().__init__(rules, most)
        self._stacks = stacks

    def tree(self) -> Tree | None:
        """None as soon as the tree is known to be too big."""
        try:
            self._visit(dealt(self.rules, self._stacks))
        except _TooBig:
            return None
        return Tree(self.positions)

    def _end(self, game: Referee) -> End:
        return end_of(game, self._stacks, tuple(self._line))
