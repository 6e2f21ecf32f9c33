"""A solved game, and finding a view's decision in it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._cards import Cards
from prial._engine.actions import Action
from prial._engine.events import known
from prial._engine.rules import Rules
from prial._engine.view import View, knowledge_of
from prial._solver.cfr.sweeps import Table, chances
from prial._solver.declaring import going_in_at
from prial._solver.hands import Classes, Pieces, banded, number_of
from prial._solver.solvable import classes_in, match_of, vying_step
from prial._solver.tree.nodes import Decision, End, Tree

Mix = dict[Action, float]
DECLARATIONS: tuple[str, ...] = ("in", "out")


def hand_in_sight(view: View) -> Cards:
    """The one hand that a player of a solved game can see, or none while they are blind."""
    return next((known(it.cards) for it in view.players if known(it.cards)), ())


def stacks_from_eldest(view: View) -> tuple[int, ...]:
    """As they were before the ante, in a game of one deal."""
    stacks, eldest = [it.stack + it.paid for it in view.players], view.dealer + 1
    return (*stacks[eldest:], *stacks[:eldest])


def line_of(view: View) -> list[str]:
    """The betting so far."""
    acts = knowledge_of(view).position.acts
    return [str(Action(verb, size or None)) for _, verb, size in acts if verb != "discard"]


def _as_mix(actions: tuple[str, ...], weights: Floats) -> Mix | None:
    if not weights.any():  # which an abridged strategy has where the hand never comes
        return None
    shares = weights / weights.sum(dtype=float)
    return dict(zip(map(Action.parse, actions), shares.tolist(), strict=True))


class Model(NamedTuple):
    """How a game was simplified."""

    edges: Floats  # the share of all hands that is below each band, and then 1
    looks_after: int | None  # a player who has bet so many chips blind must look
    likeliest_cut: float  # the chance that a player takes the likeliest line that is cut short


@dataclass(frozen=True, eq=False)
class Solution:
    rules: Rules
    stacks: tuple[int, ...]  # from eldest's
    tree: Tree | None  # None where the only decision is a sealed "in or out"
    outward: bool  # whether a player sees the opponent's hand, and not their own
    weights: Table
    columns: Ints  # the column of the weights for each hand of the pack, if it is exact
    value: float
    exploitability: float
    iterations: int
    stopped: str | None = None
    model: Model | None = None  # unless it is exact

    @cached_property
    def classes(self) -> Classes:
        return classes_in(self.rules, self.outward)

    @cached_property
    def pieces(self) -> Pieces:
        classes, levels = self.classes, self.classes.levels
        if self.model:
            step = vying_step(self.rules)
            assert step
            return banded(classes, step.chosen_from, self.model.edges)
        columns = self.columns[np.unique(classes.of_hand, return_index=True)[1]]
        return Pieces(levels.max() - levels if self.outward else levels, columns, classes.shares)

    def mix(self, view: View) -> Mix | None:
        """The chance of each action. None if play has left the tree, as other stacks allow."""
        if self.model:
            return self._banded_mix(view)
        if self.tree is None:
            actions, weights = DECLARATIONS, self._declaring(view)
        elif path := self.path(line_of(view)):
            decision = path[-1]
            actions = decision.position.actions
            if tuple(map(str, islice(view.legal_actions, len(actions) + 1))) != actions:
                return None
            column = 0 if decision.position.is_blind else self._column(view)
            weights = self.weights[decision.position.is_blind][decision.rows, column]
        else:
            return None
        return _as_mix(actions, weights)

    def _banded_mix(self, view: View) -> Mix | None:
        """A hand that spans several bands is in each as often as that band comes this way."""
        if not (path := self.path(line := line_of(view))):
            return None
        position, rows = path[-1].position, path[-1].rows
        if not all(Action.parse(it) in view.legal_actions for it in position.actions):
            return None
        if position.is_blind:
            return _as_mix(position.actions, self.weights.blind[rows, 0])
        at = self.classes.of_hand[number_of(self.rules.pack, self.rules.ranking.used(view.hand))]
        own = self.pieces.levels == self.classes.levels[at]
        columns, held = self.pieces.columns[own], self.pieces.shares[own]
        for before, action in zip(path, line, strict=False):
            if before.position.seat == position.seat and not before.position.is_blind:
                taken = before.position.actions.index(action)
                held = held * chances(self.weights.seen[before.rows, columns])[taken]
        return _as_mix(position.actions, self.weights.seen[rows, columns] @ held)

    def path(self, line: list[str]) -> list[Decision]:
        """The decisions at which these actions are taken, and the next. Empty if there is none."""
        if not (self.tree and self.tree.positions):
            return []
        path = [self.tree.root]
        for action in line:
            after = self.tree.after(path[-1], action)
            if after is None or isinstance(after, End):
                return []
            path.append(after)
        return path

    def threshold(self) -> dict[str, object] | None:
        """For a declaration: the weakest hand that is mostly in, and the share that are out."""
        if self.tree:
            return None
        classes, going_in = self.classes, chances(self.weights.seen)[0, self.columns]
        levels = classes.levels[classes.of_hand]
        played = np.flatnonzero(np.bincount(levels, going_in) >= np.bincount(levels) / 2)
        examples = [classes.example(int(at)) for at in classes.levels.searchsorted(played[:1])]
        name = next(map(self.rules.ranking.name_of, examples), None)
        return {"hand": name, "quantile": 1 - float(going_in.mean())}

    def _column(self, view: View) -> int:
        return int(self.columns[number_of(self.rules.pack, hand_in_sight(view))])

    def _declaring(self, view: View) -> Floats:
        step, players = match_of(self.rules), len(self.stacks)
        assert step
        first = step.ante * players
        if step.penalty(view.pot) * step.prize(first) == step.penalty(first) * step.prize(view.pot):
            return self.weights.seen[:, self._column(view)]
        at = self.classes.of_hand[number_of(self.rules.pack, view.hand)]
        going_in = going_in_at(step, players, view.pot)[at]
        return np.array([going_in, 1 - going_in])
