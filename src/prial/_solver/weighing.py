"""Weighs any decision: Brag's betting by its solution, and the rest by analysis."""

from prial._analysis import weighing
from prial._analysis.spot import Spot, Verdict
from prial._solver.selfplay.advising import weigh_learnt
from prial._solver.vying.advising import weigh_solved
from prial._steps.vying import Vying


def weigh(spot: Spot) -> Verdict:
    if isinstance(spot.known.step, Vying):
        return weigh_solved(spot.view, spot.own) or weigh_learnt(spot.view, spot.own)
    return weighing.weigh(spot)
