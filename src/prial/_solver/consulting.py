"""Which solution speaks for a decision in Brag's betting: the solver for two, or else self-play."""

from prial._analysis.arrays import Floats
from prial._analysis.spot import Verdict
from prial._engine.actions import Action
from prial._engine.view import View
from prial._solver.selfplay.advising import learnt_mix, weigh_learnt
from prial._solver.selfplay.following import decision_at
from prial._solver.selfplay.handing import handed_over
from prial._solver.solution import Mix
from prial._solver.vying.advising import weigh_solved
from prial._solver.vying.following import Course, course_at, mix_on, turns_of


def _course(view: View, is_own: bool) -> Course | None:
    if not turns_of(view):
        return handed_over(view, is_own)
    seat = view.seat or 0
    return course_at(view, seat if is_own else 1 - seat)


def mix_for_two(view: View, doubt: float = 0) -> Mix | None:
    """On a rare line it has only a rule of thumb."""
    return mix_on(course, view, doubt) if (course := _course(view, True)) else None


def solved_mix(view: View) -> Mix:
    """That from which the coach advises."""
    course = _course(view, True)
    return mix_on(course, view) if course and course.ready.plan else learnt_mix(view)


def play_by_band(view: View) -> tuple[dict[Action, Floats], Floats]:
    """How often each band takes each action, and the share of each in the seat's range."""
    if (course := _course(view, True)) and course.ready.plan:
        return course.chances, course.reach / course.reach.sum()
    met = decision_at(view)
    return met.mix, met.deal.ranges[met.deal.seat]


def weigh_vying(view: View, own: Action | None) -> Verdict:
    mine = _course(view, True)
    if mine and mine.ready.plan and (theirs := _course(view, False)):
        return weigh_solved(view, mine, theirs, own)
    return weigh_learnt(view, own)
