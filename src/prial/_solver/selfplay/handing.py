"""Handing over to the solver for two, once only two are left in and both have looked.

It is several times harder to exploit from there than the networks are. With a blind player it is
not, since it has no time for so large a tree.
"""

from functools import lru_cache

from prial._engine.actions import Action
from prial._engine.view import View, knowledge_of
from prial._solver.holding import field_at
from prial._solver.selfplay.following import LONGEST, Decision, decisions_in
from prial._solver.selfplay.reading import neighbour
from prial._solver.vying.bands import SHARES, Ties
from prial._solver.vying.following import Course
from prial._solver.vying.resolving import Effort, solve
from prial._solver.vying.turns import Turn, turns_for
from prial._steps.vying import Vying

_EFFORT = Effort(300, 120)


def is_for_two(met: Decision) -> bool:
    left = met.deal.claims > 0
    return left.sum() == 2 and not (met.deal.blind[left].any() or met.is_booked)


@lru_cache(maxsize=1024)
def course_from(
    met: Decision, step: Vying, seat: int, line: tuple[Action, ...], ties: Ties = ()
) -> Course:
    """Seat 0 is whoever was to act. What the rest left in the kitty is put down to these two."""
    if line:
        return course_from(met, step, seat, line[:-1], ties).after(line[-1])
    deal = met.deal
    two, pot = [deal.seat, neighbour(deal, deal.seat, 1)], int(deal.pot)
    paid = pot // 2, pot - pot // 2
    stacks = tuple([met.scene.stacks[it] + chips for it, chips in zip(two, paid, strict=True)])
    turns = turns_for(step, 0, stacks, ties)
    root = Turn(0, (False, False), paid, step.stake_after(int(deal.price), False), deal.opened)
    reaches = [it / (it / SHARES).max() for it in deal.ranges[two]]
    plan = solve(turns, root, seat, _EFFORT, reaches[seat], None, reaches[1 - seat])
    return Course(turns, seat, root, reaches[seat], plan)


def handed_over(view: View, is_own: bool) -> Course | None:
    """How the viewer, or the other, has come to a view's decision since then."""
    known = knowledge_of(view)
    if len(known.position.acts) > LONGEST:
        return None
    decisions, actions = decisions_in(view)
    for at, met in enumerate(decisions):
        if is_for_two(met):
            seat = (met.deal.seat == decisions[-1].deal.seat) != is_own
            step = known.step_as(Vying, "The solver")
            return course_from(met, step, int(seat), tuple(actions[at:]), field_at(view).ties)
    return None
