"""What each choice is worth in a game that is solved exactly, against those who play it so."""

import numpy as np

from prial._analysis.arrays import Floats, Ints, resample
from prial._analysis.declaring import weigh_match
from prial._analysis.spot import A_BLUFF, Read, Spot, Verdict, Worth, certain, percent
from prial._engine.actions import Action
from prial._solver.book import solution_at
from prial._solver.cfr.sweeps import chances
from prial._solver.declaring import going_in_at
from prial._solver.hands import number_of
from prial._solver.solution import Solution, hand_in_sight, line_of
from prial._solver.solvable import match_of
from prial._solver.tree.nodes import Decision, End
from prial._solver.verdicts import by_the_mix
from prial._steps.matching import Match

_ASSUMPTION = "The others are taken to play as the solution does."
_UNHEARD_OF = 1e-4  # the chance of a rival's play, below which they are plainly not following it


def weigh_booked(spot: Spot) -> Verdict | None:
    """None where there is no solution, or where what the others have done says more."""
    view = spot.view
    if view.deal > 1 and len(view.events) > len(spot.known.this_deal):
        return None
    solution = solution_at(view)
    if not (solution and (mix := solution.mix(view))):
        return None
    if step := match_of(spot.rules):
        verdict = _declaring(spot, step, solution)
        worths, tolerance, reads = verdict.worths, verdict.tolerance, verdict.reads
    elif (showdown := _Showdown(spot, solution)).reach.mean() > _UNHEARD_OF:
        worths, tolerance = showdown.worths(), 0.005 * view.pot
        reads = showdown.reads
    else:
        return None
    return by_the_mix(view, Verdict(worths, "chips", _ASSUMPTION, tolerance, reads=reads), mix)


def _declaring(spot: Spot, step: Match, solution: Solution) -> Verdict:
    going_in = going_in_at(step, len(spot.view.players), spot.view.pot)
    classes = solution.classes
    levels, of = np.unique(spot.values(classes.examples)), classes.levels
    shares = np.bincount(of, going_in * classes.shares) / np.bincount(of, classes.shares)

    def daring(found: Ints) -> Floats:
        return shares[levels.searchsorted(found)]

    return weigh_match(spot, step, daring)


class _Showdown:
    """Two players with a card each. The arrays have a place for each that the hidden one may be."""

    def __init__(self, spot: Spot, solution: Solution) -> None:
        view, pack, hidden = spot.view, spot.rules.pack, spot.known.unseen
        assert solution.tree
        self.spot, self.tree, self.weights = spot, solution.tree, solution.weights.seen
        self.seat = int(spot.seat == view.dealer)
        self.columns = solution.columns[[number_of(pack, (card,)) for card in hidden]]
        self.hidden = spot.values(np.array(hidden)[:, None])
        self.seen = spot.values(np.array([hand_in_sight(view)]))
        self.wins = np.sign(self.seen - self.hidden) * (-1 if solution.outward else 1)
        *path, self.decision = solution.path(line := line_of(view))
        self.reach: Floats = np.ones(len(hidden))
        for before, action in zip(path, line, strict=True):
            if before.position.seat != self.seat:
                self.reach *= self._chances(before)[before.position.actions.index(action)]

    def _chances(self, decision: Decision) -> Floats:
        return chances(self.weights[decision.rows][:, self.columns])

    def _net(self, at: Decision | End, reach: Floats) -> float:
        """With the best play from there, and weighted by the reach."""
        if isinstance(at, End):
            sign = -1 if self.seat else 1
            return float(sign * np.array(at)[1 - sign * self.wins] @ reach)
        following = self.tree.following(at)
        if at.position.seat == self.seat:
            return max(self._net(it, reach) for it in following)
        reaches = zip(following, reach * self._chances(at), strict=True)
        return sum(self._net(it, then) for it, then in reaches if then.sum() > 1e-5)

    def worths(self) -> list[Worth]:
        reach, spot, worths = self.reach / self.reach.sum(), self.spot, []
        best = float(reach @ (self.wins + 1) / 2)
        reason = f"your card is best {percent(best)} of the time"
        actions = map(Action.parse, self.decision.position.actions)
        for action, then in zip(actions, self.tree.following(self.decision), strict=True):
            bluff = A_BLUFF * bool(action.amount and best < 0.4)
            worth = round(spot.me.paid + self._net(then, reach), 4) + 0.0
            worths.append(Worth(action, certain(worth), bluff + reason))
        return worths

    def reads(self) -> dict[int, Read]:
        theirs = self.hidden[resample(self.spot.rng, self.reach, 1000)]
        return self.spot.reads(self.spot.rivals(), theirs[None], self.seen)
