"""Runs the solver until it is near enough, out of time, or interrupted."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from math import ceil, inf
from typing import Any, NamedTuple

import numpy as np

from prial._analysis.arrays import Ints
from prial._engine.rules import Rules
from prial._errors import PrialError
from prial._processes import ignoring_signals
from prial._solver.cfr.layers import Layers
from prial._solver.cfr.measuring import Policy, exploitability, winnings
from prial._solver.cfr.regrets import Learner
from prial._solver.cfr.showdowns import Few, exact_showdowns
from prial._solver.cfr.sweeps import Sweeper, Table, split
from prial._solver.cfr.tiny import MOST_ROWS, TinyLearner
from prial._solver.declaring import Declarations
from prial._solver.goals import Goal, OutOfTime, why_stopped
from prial._solver.simplifying import SimplifiedSolver
from prial._solver.solution import Solution
from prial._solver.solvable import (
    check_solvable,
    classes_in,
    decisive_step,
    hand_size,
    match_of,
    vying_step,
)
from prial._solver.tree.exploring import Explorer
from prial._solver.tree.nodes import End, Size, Tree
from prial._solver.tree.sizing import TooBig, sized_tree
from prial._steps.matching import Match
from prial._steps.options import Limited

# Most of the work is done on bands of hands, which is cheap: how many, and for how many iterations.
# No bands at all is every class by itself.
Stages = Sequence[tuple[int, float]]
STAGES: Stages = ((64, 400), (128, 200), (0, inf))
WORTH_COMPILING = 300  # decisions. Fewer are solved before Numba has started.


def _least_bets(rules: Rules) -> list[int]:
    return [1, *[step.min_bet for step in rules.plan if isinstance(step, Limited)]]


class _Answer(NamedTuple):
    exploitability: float
    policy: Policy


class TreeSolver:
    def __init__(
        self, rules: Rules, stacks: tuple[int, ...], tree: Tree, goal: Goal, stages: Stages = STAGES
    ) -> None:
        self.stages = stages
        self.rules, self.stacks, self.tree, self.goal = rules, stacks, tree, goal
        self.classes = classes_in(rules, as_seen=True)
        self.exact = Sweeper(Layers(tree), exact_showdowns(self.classes))
        # Rounding the weights must cost far less than is allowed.
        fine = goal.within < 2e-4 * max(rules.least_stack, *_least_bets(rules))
        self.precision: Any = np.uint32 if fine else np.uint16
        self.best: _Answer | None = None
        self.iterations = 0
        self._unmeasured: tuple[Learner | TinyLearner, Ints | None] | None = None

    def solve(self) -> Solution:
        stopped = None
        try:
            for learner, bands, until in self._stages():
                while learner.iterations < until and not self._is_done():
                    due = self._next_check(bands)
                    self._run(learner, bands, min(until, due))
                    if due <= until:
                        self._measure()
                if self._is_done():
                    break
        except (KeyboardInterrupt, OutOfTime) as error:
            if self.best is None and self._unmeasured is None:
                raise
            # A second interrupt gives up only what has not been measured.
            with suppress(KeyboardInterrupt) if self.best else nullcontext():
                self._measure()
            stopped = None if self._is_done() else why_stopped(error)
        assert self.best
        found, policy = self.best
        with ignoring_signals("SIGINT"):  # or all would be lost
            value = winnings(self.exact, 0, policy, policy)
        columns = self.classes.of_hand
        return Solution(
            self.rules,
            self.stacks,
            self.tree,
            self.classes.outward,
            policy.weights,
            columns if policy.bands is None else policy.bands[columns],
            value,
            found,
            self.iterations,
            stopped,
        )

    def _is_done(self) -> bool:
        return self.best is not None and self.best.exploitability <= self.goal.within

    def _stages(self) -> Iterator[tuple[Learner | TinyLearner, Ints | None, float]]:
        """Each learner, the band of each class, and the iteration at which it hands over."""
        showdowns, size = self.exact.showdowns, self.tree.size
        if isinstance(showdowns, Few):
            tiny = size.seen <= MOST_ROWS and not size.blind
            yield (
                TinyLearner(self.tree, showdowns) if tiny else self._learner(self.exact, False),
                None,
                inf,
            )
            return
        last: tuple[Learner, Ints] | None = None
        for count, iterations in self.stages:
            bands = self.classes.bands(count) if count else np.arange(len(self.classes))
            rough = count and Sweeper(self.exact.layers, Few(self.classes, bands, np.float32))
            learner = self._learner(rough or self.exact, slips=bool(rough))
            if last:
                learner.carry_on_from(last[0], last[1][np.unique(bands, return_index=True)[1]])
            last = learner, bands
            yield learner, bands if rough else None, learner.iterations + iterations

    def _learner(self, sweeper: Sweeper, slips: bool) -> Learner:
        if self.tree.size.decisions >= WORTH_COMPILING:
            with suppress(ImportError):  # without the extra
                from prial._solver.cfr.compiled import CompiledLearner

                return CompiledLearner(sweeper, slips, self.tree, self.classes)
        return Learner(sweeper, slips)

    def _next_check(self, bands: Ints | None) -> int:
        """A check costs a few iterations, so it is put off while the goal is far away."""
        short_by = self.best.exploitability / self.goal.within if self.best else inf
        if bands is not None:  # which makes iterations cheap
            return max(self.iterations + 100, ceil(self.iterations * min(short_by, 20) ** 0.7))
        return self.iterations + max(20, ceil(self.iterations * min(0.25, (short_by - 1) / 3)))

    def _run(self, learner: Learner | TinyLearner, bands: Ints | None, until: float) -> None:
        while learner.iterations < until:
            learner.iterate()
            self.iterations, self._unmeasured = learner.iterations, (learner, bands)
            self.goal.tell(self.iterations, self.best and self.best.exploitability)

    def _measure(self) -> None:
        """Measures the strategy as it would be saved, over every class, and keeps the best."""
        if self._unmeasured:
            learner, bands = self._unmeasured
            policy = Policy(self._rounded(learner.average, learner.regrets), bands)
            found = exploitability(self.exact, policy)
            if self.best is None or found < self.best.exploitability:
                self.best = _Answer(found, policy)
            self._unmeasured = None

    def _rounded(self, average: Table, regrets: Table) -> Table:
        """Whole weights. Where a hand has never come, it gets what the regrets now favour."""
        weights = Table.zeros(self.tree.size, average.seen.shape[1], self.precision)
        whole = np.array([np.iinfo(self.precision).max // 2], average.seen.dtype)
        faint = np.array([1e-9], average.seen.dtype)
        for layer in self.exact.layers.layers:
            blind, step = layer.blind[layer.seat], 1 + 50_000 // weights.seen.shape[1]
            for at in range(0, len(layer.nodes), step):
                rows = layer.rows[:, at : at + step]
                mixed = average[blind][rows] + split(regrets[blind][rows], faint)
                weights[blind][rows] = np.rint(split(mixed, whole))
        return weights


def _without_decisions(rules: Rules, stacks: tuple[int, ...], tree: Tree) -> Solution:
    """The antes have put a player all in, and the two hands are as likely to win."""
    classes = classes_in(rules, as_seen=True)
    weights = Table.zeros(tree.size, len(classes), np.uint16)
    return Solution(rules, stacks, tree, classes.outward, weights, classes.of_hand, 0.0, 0.0, 0)


def _solve_declaring(match: Match, stacks: tuple[int, ...], goal: Goal) -> Solution:
    rules, best = match.rules, None
    model = Declarations(match, len(stacks), match.ante * len(stacks))
    # A threshold can be well out and still cost little, so the first few steps are always taken.
    try:
        for step, (going_in, _) in enumerate(model.approach(), 1):
            ins = np.rint(going_in * 2**31)
            found = model.exploitability(ins / 2**31)
            if best is None or found < best.exploitability:
                weights = Table(
                    np.array([ins, 2**31 - ins], np.uint32), np.zeros((0, 1), np.uint32)
                )
                best = Solution(
                    rules, stacks, None, False, weights, model.classes.of_hand, 0.0, found, step
                )
            if best.exploitability <= goal.within / (1 if step > 8 else 10):
                break
            goal.tell(step, best.exploitability)
    except (KeyboardInterrupt, OutOfTime) as error:
        if best is None:
            raise
        return replace(
            best, stopped=why_stopped(error) if best.exploitability > goal.within else None
        )
    assert best
    return best


def solve_game(rules: Rules, stacks: tuple[int, ...], goal: Goal, memory: float) -> Solution:
    """Exactly if that fits in memory, and otherwise simplified, if the game is like Brag."""
    check_solvable(rules, len(stacks), or_simplified=True)
    if match := match_of(rules):
        return _solve_declaring(match, stacks, goal)
    refusal = "This game is too big to solve, even simplified. Allow more memory."
    if decisive_step(rules):
        try:
            tree = sized_tree(rules, stacks, memory)
        except TooBig as error:
            refusal = str(error)
        else:
            if not tree.positions:
                return _without_decisions(rules, stacks, tree)
            return TreeSolver(rules, stacks, tree, goal).solve()
    if vying_step(rules) and (solution := SimplifiedSolver(rules, stacks, goal, memory).solve()):
        return solution
    raise PrialError(refusal)


def solve_at_once(rules: Rules, stacks: tuple[int, ...]) -> Solution | None:
    """The solution, if it takes no longer than a bot may think."""
    try:
        check_solvable(rules, len(stacks))
    except PrialError:
        return None
    match = match_of(rules)
    if hand_size(rules) > (2 if match else 1):  # there are too many classes of hand
        return None
    if match:
        return _solve_declaring(match, stacks, Goal(0.001 * match.ante))
    tree = Explorer(rules, Size(MOST_ROWS, MOST_ROWS, 0), stacks).tree()
    if not (tree and tree.positions):
        return None
    ends = [it for at in tree.positions for it in at.leads_to if isinstance(it, End)]
    return TreeSolver(rules, stacks, tree, Goal(0.0005 * max(map(max, ends)))).solve()
