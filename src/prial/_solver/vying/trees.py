"""A tree of turns as arrays, a layer at a time, so that each node's children lie together."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from prial._analysis.arrays import Bools, Floats, Ints
from prial._engine.actions import Action
from prial._solver.vying.turns import NOBODY, Play

# A new line is taken to be nearly as likely as its parent, since growing late undoes much learning.
# But raises multiply the lines, so they must earn their place.
_HOPE, _HOPE_OF_A_RAISE = 0.87, 0.25


class Nodes(NamedTuple):
    """A row for each node. One with no children is an end, or a line too rare to follow."""

    children: Ints
    play: Ints  # that led to it
    seat: Ints  # to act
    blind: Bools  # whether that seat is
    nets: Ints  # the rest of a turn's facts


class Tree:
    def __init__(self, nodes: Nodes) -> None:
        self.nodes = nodes
        self.children, self.play, self.seat, self.blind, self.nets = nodes
        self.first: Ints = 1 + np.cumsum(self.children, dtype=np.int32) - self.children

    def __len__(self) -> int:
        return len(self.children)

    @cached_property
    def parent(self) -> Ints:
        return np.concatenate([[0], np.repeat(np.arange(len(self)), self.children)])

    @cached_property
    def layers(self) -> list[slice]:
        """All but the root's."""
        starts = [1]
        while starts[-1] < len(self):
            starts.append(int(self.first[starts[-1]]))
        return [slice(*it) for it in pairwise(starts)]

    def below(self, nodes: Ints) -> Ints:
        """The children of these, in order."""
        return runs(self.first[nodes], self.children[nodes])


def runs(starts: Ints, lengths: Ints) -> Ints:
    ends = np.cumsum(lengths, dtype=np.intp)
    return np.repeat(starts - ends + lengths, lengths) + np.arange(ends[-1] if len(ends) else 0)


def among_siblings(weights: Floats, counts: Ints) -> Floats:
    """Weights as chances within each run of rows, and even ones where a run has no weight."""
    totals = np.add.reduceat(weights, np.cumsum(counts, dtype=np.intp) - counts, axis=0)
    none = totals <= 0
    totals += none * counts[:, None].astype(totals.dtype)
    return (weights + np.repeat(none, counts, axis=0)) / np.repeat(totals, counts, axis=0)


class _Turn(Protocol):
    @property
    def seat(self) -> int: ...

    @property
    def facts(self) -> tuple[int, ...]: ...


T = TypeVar("T", bound=_Turn)


class _Turns(Protocol[T]):
    def plays(self, turn: T) -> dict[Play, Action]: ...

    def after(self, turn: T, action: Action) -> T: ...


class Grower(Generic[T]):
    """Numbers the turns that it meets, since a great many lines of play share each."""

    def __init__(self, turns: _Turns[T], root: T) -> None:
        self._turns, self._met, self._numbers = turns, [root], {root: 0}
        self._onward: dict[int, list[tuple[int, int]]] = {}  # each play, and the turn that follows
        self._facts = [root.facts]
        self._turn_at: Ints = np.zeros(1, np.intp)  # for each node of the latest tree
        self.tree = self._tree(np.zeros(1, np.intp), np.zeros(1, np.intp))

    def _tree(self, children: Ints, plays: Ints) -> Tree:
        facts = np.array(self._facts)[self._turn_at]
        seats, blind, nets = facts[:, 0].astype(np.int8), facts[:, 1] > 0, facts[:, 2:]
        return Tree(Nodes(children.astype(np.int8), plays.astype(np.int8), seats, blind, nets))

    def _following(self, number: int) -> list[tuple[int, int]]:
        if number not in self._onward:
            turn = self._met[number]
            plays = self._turns.plays(turn).items()
            self._onward[number] = [
                (play, self._number(self._turns.after(turn, it))) for play, it in plays
            ]
        return self._onward[number]

    def _number(self, turn: T) -> int:
        if turn not in self._numbers:
            self._numbers[turn] = len(self._met)
            self._met.append(turn)
            self._facts.append(turn.facts)
        return self._numbers[turn]

    def grow(self, chances: Floats, least: float) -> Ints:
        """Makes a tree of the lines that have at least that chance, given one for each old node.

        Returns each new node's place in the old tree, or -1.
        """
        olds, turns, plays, counts = map(
            np.concatenate, zip(*self._layers(chances, least), strict=True)
        )
        self._turn_at = turns
        self.tree = self._tree(counts, plays)
        return olds

    def _layers(self, chances: Floats, least: float) -> Iterator[tuple[Ints, Ints, Ints, Ints]]:
        tree, start = self.tree, np.zeros(1, np.intp)
        olds, turns, plays, chance = start, start, start, np.ones(1)
        while len(turns):
            is_old = olds >= 0
            had = is_old & (tree.children[olds] > 0)
            # A line is kept well after it would have been added, or it would come and go.
            wanted = chance > np.where(had, least / 30, least)
            onward = [
                self._following(turn) if goes and self._met[turn].seat != NOBODY else []
                for turn, goes in zip(turns.tolist(), wanted.tolist(), strict=True)
            ]
            counts = np.array([*map(len, onward)])
            yield olds, turns, plays, counts
            plays, turns = (
                np.array([it for each in onward for it in each], np.intp).reshape(-1, 2).T
            )
            olds = np.where(np.repeat(had, counts), runs(tree.first[olds], counts), -1)
            hope = np.where(plays == Play.MOST, _HOPE_OF_A_RAISE, _HOPE)
            chance = np.where(olds >= 0, chances[olds], np.repeat(chance, counts) * hope)
