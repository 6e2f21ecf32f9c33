"""Solves Brag's betting in the banded model, for a game that is too large to solve exactly."""

from contextlib import nullcontext, suppress
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from prial._engine.actions import Action
from prial._engine.rules import Rules
from prial._processes import ignoring_signals
from prial._solver.cfr.layers import Layers
from prial._solver.cfr.measuring import Policy, winnings
from prial._solver.cfr.showdowns import Independent
from prial._solver.cfr.sweeps import Sweeper
from prial._solver.goals import Goal, OutOfTime, why_stopped
from prial._solver.settling import SettlingLearner
from prial._solver.solution import Model, Solution
from prial._solver.solvable import vying_step
from prial._solver.transcribing import transcribed
from prial._solver.vying.bands import EDGES
from prial._solver.vying.plans import Plan
from prial._solver.vying.turns import Play, Turn, Turns
from prial._steps.ante import Ante

# Unless told otherwise: the goal in antes, and the seconds allowed. A tighter one may never be met.
WITHIN, SECONDS = 0.005, 600
# The chance of the rarest line that is followed, and the antes that a player may bet blind.
# If the tree outgrows its room, the next is tried.
_MODELS = (1e-4, None), (4e-4, 5), (4e-4, 2)
_NODES_A_GB = 150_000  # which leaves room for the spurt that takes a tree past it
_BETWEEN_CHECKS = 100, 500  # iterations, near the goal and far from it. A check costs about 50


class _Turns(Turns):
    """Most of a large tree is blind play, so a player may have to look after betting so much."""

    looks_after: int | None = None

    def plays(self, turn: Turn) -> dict[Play, Action]:
        plays, bet = super().plays(turn), turn.paid[turn.seat] - self.ante
        if Play.LOOK in plays and self.looks_after is not None and bet >= self.looks_after:
            return {Play.LOOK: plays[Play.LOOK]}
        return plays


class _Answer(NamedTuple):
    exploitability: float
    plan: Plan
    turns: _Turns
    likeliest_cut: float
    is_fine: bool  # whether its tree follows all the lines that it is meant to


class SimplifiedSolver:
    """Its answer is the latest, since a figure from a smaller tree is for an easier game."""

    def __init__(self, rules: Rules, stacks: tuple[int, ...], goal: Goal, memory: float) -> None:
        step, ante = vying_step(rules), rules.step_of(Ante)
        assert step
        assert ante
        self._step, self._ante, self._stacks = step, ante.ante, stacks
        self._unit = max(ante.ante, step.first_stake)
        if not goal.chosen:
            seconds = SECONDS if goal.seconds is None else goal.seconds
            goal = replace(goal, within=WITHIN * self._unit, seconds=seconds)
        self._goal, self._most_nodes, self._iterations = goal, memory * _NODES_A_GB, 0
        self._latest: _Answer | None = None
        self._unmeasured: tuple[SettlingLearner, _Turns] | None = None

    def solve(self) -> Solution | None:
        """None if even the coarsest tree needs too much memory."""
        stopped = None
        try:
            if not any(self._learn(*model) for model in _MODELS):
                return None
        except (KeyboardInterrupt, OutOfTime) as error:
            if self._latest is None and self._unmeasured is None:
                raise
            # A second interrupt gives up only what has not been measured.
            with suppress(KeyboardInterrupt) if self._latest else nullcontext():
                self._measure()
            stopped = None if self._is_done() else why_stopped(error)
        with ignoring_signals("SIGINT"):  # this takes a few seconds, and all would be lost
            return self._solution(stopped)

    def _is_done(self) -> bool:
        latest = self._latest
        return latest is not None and latest.is_fine and latest.exploitability <= self._goal.within

    def _learn(self, rarest: float, blind_antes: int | None) -> bool:
        """Until the goal is met. False if the tree outgrows its room first."""
        turns = _Turns(self._step, self._ante, self._stacks)
        if blind_antes and self._step.starts_blind:
            turns.looks_after = blind_antes * self._unit
        learner, due = SettlingLearner(turns, rarest), 1
        while not self._is_done():
            self._unmeasured = None  # an interrupt may leave the learner with half a new tree
            learner.iterate()
            if len(learner.tree) > self._most_nodes:
                return False
            self._iterations, self._unmeasured = self._iterations + 1, (learner, turns)
            self._goal.tell(self._iterations, self._latest and self._latest.exploitability)
            if learner.iterations >= due and not learner.unsettled:
                self._measure()
                is_far = bool(
                    self._latest and self._latest.exploitability > 1.5 * self._goal.within
                )
                due = learner.iterations + min(_BETWEEN_CHECKS[is_far], 50 + due)
        return True

    def _measure(self) -> None:
        """Measures the plan as it would be saved."""
        if self._unmeasured:
            learner, turns = self._unmeasured
            plan, cut = learner.plan(), learner.likeliest_cut()
            found = max(0.0, sum(plan.best_replies()) / 2)
            self._latest = _Answer(found, plan, turns, cut, cut <= learner.finest)
            self._unmeasured = None

    def _solution(self, stopped: str | None) -> Solution:
        assert self._latest
        found, plan, turns, cut, _ = self._latest
        tree, weights = transcribed(plan, turns)
        sweeper, policy = Sweeper(Layers(tree), Independent(np.diff(EDGES))), Policy(weights)
        return Solution(
            self._step.rules,
            self._stacks,
            tree,
            False,
            weights,
            np.zeros(0, np.intp),
            winnings(sweeper, 0, policy, policy),
            found,
            self._iterations,
            stopped,
            Model(EDGES, turns.looks_after, min(1.0, cut)),
        )
