"""Solving the rest of a game at the table, when play has left the plan.

It is safe, in Burch, Johanson and Bowling's way: with each band the opponent may take what the old
plan allowed them, in place of playing on. So the new plan aims to allow no band any more.
"""

import numpy as np

from prial._analysis.arrays import Floats
from prial._solver.vying.bands import SHARES
from prial._solver.vying.learning import Learner
from prial._solver.vying.plans import Plan, plan_of
from prial._solver.vying.turns import Brisk, Turn, Turns

_RAREST = 0.004
# Time is counted in nodes passed, so that the same line always gets the same plan.
_WORK, _WORK_OF_A_LAYER, _MOST_ITERATIONS = 330_000, 12, 500
_SURELY = 0.03  # the share of every band that plays on regardless, so that mistakes are punished


def resolve(
    turns: Turns,
    root: Turn,
    seat: int,
    reach: Floats,
    allowed: Floats | None,
    facing: Floats = SHARES,
) -> Plan:
    """A plan for the seat, which comes here with that reach. With nothing `allowed`, the
    other is taken to come with the reach `facing`."""
    scale, other = (reach / SHARES).max(), 1 - seat
    learner = Learner(Brisk(turns, root, seat, 0, 3), root, _RAREST)
    learner.ranges[seat] = (reach / scale).astype(np.float32)
    learner.ranges[other] = (facing / (facing / SHARES).max()).astype(np.float32)
    regrets, work = np.zeros((2, len(SHARES))), 0  # for playing on, and for taking what was allowed
    while work < _WORK and learner.iterations < _MOST_ITERATIONS:
        worths = [learner.learn(it) for it in (0, 1)][other]
        work += len(learner.tree) + _WORK_OF_A_LAYER * len(learner.tree.layers)
        if allowed is not None:
            choices = np.array([worths, allowed / scale])
            playing = _playing(regrets)
            regrets = np.maximum(0, regrets + choices - (choices * [playing, 1 - playing]).sum(0))
            share = _SURELY + (1 - _SURELY) * _playing(regrets)
            learner.ranges[other] = (SHARES * share).astype(np.float32)
    return plan_of(learner)


def _playing(regrets: Floats) -> Floats:
    return (regrets[0] + 1e-30) / (regrets.sum(axis=0) + 2e-30)
