"""What each choice is worth, against an opponent who plays the solution."""

from dataclasses import replace

import numpy as np

from prial._analysis.arrays import Floats
from prial._analysis.spot import Read, Verdict
from prial._engine.actions import Action
from prial._engine.view import View
from prial._solver.holding import own_bands, read_of, rivals_of
from prial._solver.verdicts import verdict_of
from prial._solver.vying.bands import SHARES
from prial._solver.vying.following import Course, mix_on
from prial._solver.vying.meetings import with_ties
from prial._solver.vying.sweeps import at_the_end, best_worths
from prial._solver.vying.turns import NOBODY

_ASSUMPTION = "The other player is taken to play as the solution does."


def _worths(theirs: Course) -> Floats:
    """What each of the other seat's bands nets from here, with the best play."""
    turn, seat, meetings = theirs.turn, 1 - theirs.seat, with_ties(theirs.turns.ties)
    if turn.seat == seat:
        worths = np.array([_worths(theirs.after(it)) for it in theirs.turns.plays(turn).values()])
        return worths[(worths @ SHARES).argmax()] if turn.blind[seat] else worths.max(axis=0)
    if turn.seat != NOBODY and (plan := theirs.ready.plan):
        worths = best_worths(*plan, theirs.ready.node, seat, theirs.reach, 1e-4, meetings)
        return worths * theirs.ready.scale
    return at_the_end(np.array([turn.nets]), theirs.reach[None], seat, meetings)[0]


def weigh_solved(view: View, mine: Course, theirs: Course, own: Action | None) -> Verdict:
    bands, reach, paid = own_bands(view), theirs.reach, theirs.turn.paid[1 - theirs.seat]
    best = float(bands @ (reach.cumsum() - reach / 2) / reach.sum())
    actions = [*theirs.turns.plays(theirs.turn).values(), Action("fold"), *filter(None, [own])]
    worths = {}
    for action in dict.fromkeys(actions):
        after = replace(theirs.after(action), facing=mine.after(action).reach)
        worths[action] = paid + float(bands @ _worths(after) / reach.sum())
    (rival,) = rivals_of(view)

    def reads() -> dict[int, Read]:
        return {rival: read_of(view, reach, bands)}

    return verdict_of(view, worths, mix_on(mine, view), best, _ASSUMPTION, 0.01, reads)
