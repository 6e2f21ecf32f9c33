"""Solving the rest of a game at the table, for one seat.

When play has left a plan this is safe, in Burch, Johanson and Bowling's way: with each band the
opponent may take what the old plan allowed them, in place of playing on. So the new plan aims to
allow no band any more.
"""

from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Floats
from prial._solver.vying.bands import BANDS, SHARES
from prial._solver.vying.learning import Sweeping
from prial._solver.vying.meetings import meetings_in
from prial._solver.vying.plans import FINE, Plan, rounded
from prial._solver.vying.restraining import Restrainer
from prial._solver.vying.sequences import Sweeper
from prial._solver.vying.sweeps import Tables
from prial._solver.vying.turns import Turn, Turns

_SURELY = 0.03  # the share of every band that plays on regardless, so that mistakes are punished
# The first guesses are wild, and lose whole stacks. Forgetting them fast saves most iterations.
_FORGETS, _FORGETS_FOR = 0.2, 100
_SOMETIMES, _OFTEN = 0.05, 0.2


class Effort(NamedTuple):
    """It is not counted in seconds, so that the same line always gets the same plan."""

    nodes: int
    iterations: int
    merged: int = 2  # how many bands are taken as one
    hands: int = 32  # of each band, from which card removal is reckoned
    sweeps: Sweeping = Sweeper


FULL, FAIR, SLIGHT = Effort(3500, 350), Effort(800, 200), Effort(150, 100)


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
    effort = FAIR if reach.sum() > _SOMETIMES else SLIGHT
    if root.blind[1 - seat] and reach.sum() > _OFTEN:
        effort = FULL  # it takes a large tree to outwait a blind player
    return solve(turns, root, seat, effort, reach, allowed, facing)


def solve(
    turns: Turns,
    root: Turn,
    seat: int,
    effort: Effort,
    reach: Floats = SHARES,
    allowed: Floats | None = None,
    facing: Floats = SHARES,
) -> Plan:
    tree = Restrainer(turns, seat).largest(root, effort.nodes)
    starts = np.arange(0, BANDS, effort.merged)
    meetings = meetings_in(turns.step, effort.hands, turns.ties).merged(starts)
    shares, scale = meetings.shares, (reach / SHARES).max()
    mine, theirs = (
        np.add.reduceat(it / (it / SHARES).max(), starts).astype(np.float32)
        for it in (reach, facing)
    )
    gadget = None
    if allowed is not None:
        gadget = _Gadget(np.add.reduceat(allowed * SHARES, starts) / shares / scale, shares)
    tables = Tables(*np.zeros((2, len(tree), len(starts)), np.float32))
    sweeper, forgets_for = effort.sweeps(tree, tables, meetings), effort.iterations / 3
    for time in range(1, effort.iterations + 1):
        weight = (time / effort.iterations) ** 4
        decay = 1 - _FORGETS * max(0, 1 - time / min(forgets_for, _FORGETS_FOR))
        worths = sweeper.learn(1 - seat, mine, weight, decay)
        sweeper.learn(seat, gadget.learn(worths, decay) if gadget else theirs, weight, decay)
    regrets, average = sweeper.tables()
    ranges = np.ones((2, len(starts)))
    ranges[seat], ranges[1 - seat] = mine / shares, 0  # the other's play is not kept
    weights = rounded(tree, average + regrets * np.float32(1e-12), ranges, FINE)
    return Plan(tree, np.repeat(weights, effort.merged, axis=1))


class _Gadget:
    """The other's choice, band by band, between playing on and taking what was allowed."""

    def __init__(self, allowed: Floats, shares: Floats) -> None:
        self._allowed, self._shares = allowed, shares
        self._regrets, self._playing = np.zeros((2, len(shares))), np.full(len(shares), 0.5)

    def learn(self, worths: Floats, decay: float) -> Floats:
        """Returns the reach with which they play on."""
        gain = worths - self._allowed
        self._regrets *= decay
        self._regrets[0] += gain * (1 - self._playing)
        self._regrets[1] -= gain * self._playing
        plays, takes = np.maximum(self._regrets, 1e-30, out=self._regrets)
        self._playing = plays / (plays + takes)
        return (self._shares * (_SURELY + (1 - _SURELY) * self._playing)).astype(np.float32)
