"""What each choice is worth, against an opponent who plays the solution."""

from dataclasses import replace

import numpy as np

from prial._analysis.arrays import Floats
from prial._analysis.spot import Verdict, Worth, certain, percent
from prial._engine.actions import Action
from prial._engine.view import View
from prial._solver.vying.bands import EDGES, SHARES, hand_at
from prial._solver.vying.following import Course, bands_of, course_at, vying_mix
from prial._solver.vying.sweeps import at_the_end, best_worths
from prial._solver.vying.turns import NOBODY

SOMETIMES = 0.02  # a choice that the solution makes as often as this is no mistake


def _worths(theirs: Course) -> Floats:
    """What each of the other seat's bands nets from here, with the best play."""
    turn, seat = theirs.turn, 1 - theirs.seat
    if turn.seat == seat:
        worths = np.array([_worths(theirs.after(it)) for it in theirs.turns.plays(turn).values()])
        return worths[(worths @ SHARES).argmax()] if turn.blind[seat] else worths.max(axis=0)
    if turn.seat != NOBODY and (plan := theirs.ready.plan):
        return best_worths(*plan, theirs.ready.node, seat, theirs.reach, 1e-4) * theirs.ready.scale
    return at_the_end(np.array([turn.nets]), theirs.reach[None], seat)[0]


def weigh_solved(view: View, own: Action | None) -> Verdict | None:
    """None unless the model fits the game."""
    seat, mix = view.seat or 0, vying_mix(view)
    mine, theirs = course_at(view, seat), course_at(view, 1 - seat)
    if not (mine and theirs and mix):
        return None
    bands, reach, paid = bands_of(view), theirs.reach, theirs.turn.paid[1 - theirs.seat]
    best = percent(float(bands @ (reach.cumsum() - reach / 2) / reach.sum()))
    actions = [*theirs.turns.plays(theirs.turn).values(), Action("fold"), *filter(None, [own])]
    worths = []
    for action in dict.fromkeys(actions):
        after = replace(theirs.after(action), facing=mine.after(action).reach)
        worth = round(paid + float(bands @ _worths(after) / reach.sum()), 4) + 0.0
        chance = mix.get(action, 0)
        often = "never" if chance < 0.005 else "always" if chance >= 0.995 else ""
        does = f"{often} does this" if often else f"does this {chance:.0%} of the time"
        reason = f"the solution {does}; your hand is best {best} of the time"
        # Its choices are worth the same but for the model's errors, so the usual one comes first.
        nudge = view.pot * (chance + 100 * (chance >= SOMETIMES))
        worths.append(Worth(action, certain(worth), reason, nudge=nudge, sound=chance >= SOMETIMES))
    return Verdict(worths, "chips", _assumption(theirs), 0.01 * view.pot)


def _assumption(theirs: Course) -> str:
    opening = "The other player is taken to play as the solution does"
    if theirs.turn.blind[theirs.seat] or np.allclose(theirs.reach, SHARES):
        return f"{opening}, and may hold anything."
    share = np.interp(0.5, np.r_[0, theirs.reach.cumsum() / theirs.reach.sum()], EDGES)
    step = theirs.turns.step
    hand = hand_at(step.rules.ranking, step.rules.pack, step.chosen_from, float(share))
    middling = step.rules.ranking.name_of(hand)
    return f"{opening}. Half the hands that would have played so are {middling} or better."
