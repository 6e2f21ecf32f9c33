"""Restricted Nash responses, by Johanson, Zinkevich and Bowling's method.

An equilibrium wins little from weak play. So one seat's game is solved against an opponent who, in
a set share of deals, must play by known habits, and in the rest plays as well as possible. No way
to play wins more from those habits for the same exploitability.
"""

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._engine.actions import Action
from prial._solver.cfr.regrets import Learner, Pace
from prial._solver.cfr.sweeps import Sweeper
from prial._solver.response.asking import Subject
from prial._solver.tree.exploring import Line
from prial._solver.tree.nodes import Decision, End, Tree


def habits_of(subject: Subject, tree: Tree) -> Floats:
    """For each action and class, the chance that the bot plays that far. Nobody may be blind."""
    classes = subject.classes
    habits = np.zeros((tree.size.seen, len(classes)))

    def follow(decision: Decision, line: Line, seat: int, reach: Floats) -> None:
        position = decision.position
        actions, is_own = [*map(Action.parse, position.actions)], position.seat == seat
        for at in np.flatnonzero(reach).tolist() if is_own else ():
            mix = subject.answer(seat, classes.example(at), line)
            habits[decision.rows, at] = [reach[at] * mix.get(it, 0) for it in actions]
        onward = zip(actions, tree.following(decision), habits[decision.rows], strict=True)
        for action, target, after in onward:
            if not isinstance(target, End) and (after.any() or not is_own):
                follow(target, (*line, (position.seat, action)), seat, after if is_own else reach)

    for seat in 0, 1:
        follow(tree.root, (), seat, np.ones(len(classes)))
    return habits


class _Restricted(Learner):
    def __init__(self, sweeper: Sweeper, seat: int, habits: Floats) -> None:
        super().__init__(sweeper, slips=False)
        self._seat, self._habits = seat, habits

    def _sweep(self, me: int, pace: Pace) -> None:
        self._meets_habits = me == self._seat
        super()._sweep(me, pace)

    def _play(self, blind: bool, rows: Ints, reach: Floats) -> Floats:
        if not self._meets_habits:
            return super()._play(blind, rows, reach)
        bound = self._habits.take(rows, axis=0)
        return super()._play(blind, rows, np.maximum(reach - bound.sum(axis=0), 0)) + bound


def restricted_response(sweeper: Sweeper, habits: Floats, iterations: int) -> Floats:
    """Weights for both seats. `habits` sums each bot's, times the share of deals that it plays."""
    weights = np.zeros_like(habits)
    for seat in 0, 1:
        learner = _Restricted(sweeper, seat, habits)
        for _ in range(iterations):
            learner.iterate()
        for rows in (it.rows for it in sweeper.layers.layers if it.seat == seat):
            weights[rows] = learner.average.seen[rows]
    return weights
