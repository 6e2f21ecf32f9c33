"""Solves a chapter of the book."""

from prial._solver.vying.chapters import USUAL, Chapter
from prial._solver.vying.learning import Learner, Sweeping
from prial._solver.vying.plans import COARSE, FINE, Plan, plan_of
from prial._solver.vying.sequences import Sweeper

# The chance of the rarest line, the goal in chips, the most iterations, and what is kept.
_THOROUGH, _BRIEF = (5e-4, 0.005, 9000, FINE), (2e-3, 0.025, 4000, COARSE)
_BETWEEN_CHECKS = 250


def fastest_sweeps() -> Sweeping:
    try:
        from prial._solver.vying.compiled import CompiledSweeper
    except ImportError:  # without the extra
        return Sweeper
    return CompiledSweeper


def solved(chapter: Chapter) -> tuple[Plan, float]:
    """The best plan that was met, and its exploitability within the model."""
    turns = chapter.turns
    is_thorough = (
        chapter.name == USUAL or not turns.step.starts_blind
    )  # which costs next to nothing
    rarest, goal, most, rounding = _THOROUGH if is_thorough else _BRIEF
    learner, best = Learner(turns, turns.first, rarest, fastest_sweeps()), None
    while learner.iterations < most and not (best and best[1] <= goal):
        for seat in (0, 1) * _BETWEEN_CHECKS:
            learner.learn(seat)
        plan = plan_of(learner, rounding)
        if (found := sum(plan.best_replies()) / 2) < (best[1] if best else float("inf")):
            best = plan, found
    assert best
    return best
