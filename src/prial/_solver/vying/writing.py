"""Solves a chapter of the book."""

from prial._solver.vying.bands import SHARES
from prial._solver.vying.chapters import USUAL, Chapter
from prial._solver.vying.learning import Sweeping
from prial._solver.vying.meetings import meetings_in
from prial._solver.vying.plans import Plan
from prial._solver.vying.resolving import Effort, solve
from prial._solver.vying.sequences import Sweeper
from prial._solver.vying.sweeps import best_worths

# Nodes and iterations, for the line that the solution takes and for those that only others do.
_THOROUGH, _BRIEF = (15_000, 2500), (10_000, 1000)
_HANDS = 256


def fastest_sweeps() -> Sweeping:
    try:
        from prial._solver.vying.compiled import CompiledSweeper
    except ImportError:  # without the extra
        return Sweeper
    return CompiledSweeper


def solved(chapter: Chapter) -> tuple[Plan, float]:
    """The plan, and what the other seat can win from it within the model."""
    turns, seat = chapter.turns, chapter.seat
    nodes, iterations = _THOROUGH if chapter.line in (USUAL, ()) else _BRIEF
    plan = solve(turns, chapter.root, seat, Effort(nodes, iterations, 1, _HANDS, fastest_sweeps()))
    meetings = meetings_in(turns.step, _HANDS)
    return plan, float(best_worths(*plan, 0, 1 - seat, SHARES, meetings=meetings) @ SHARES)
