"""Finds the analysis for a step of play. Brag's betting has none, since it is solved."""

from collections.abc import Callable
from typing import Any

from prial._analysis import (
    betting,
    between,
    changing,
    choosing,
    declaring,
    drawing,
    high_low,
    knocking,
    offering,
    setting,
    swapping,
    thirty_one,
)
from prial._analysis.spot import DOOR, Spot, Verdict
from prial._engine.step import Step
from prial._steps.betting import Bet
from prial._steps.between import Between
from prial._steps.changing import Changing
from prial._steps.declaring import InOrOut
from prial._steps.discarding import Parting
from prial._steps.drawing import Draw
from prial._steps.high_low import HighOrLow
from prial._steps.in_alone import InAlone
from prial._steps.knocking import PickUp
from prial._steps.matching import Match
from prial._steps.offering import Offer
from prial._steps.setting import Points, Sweep
from prial._steps.stakes import DrawToThirtyOne
from prial._steps.swapping import Swapping

_BY_STEP: dict[type[Step], Callable[[Spot, Any], Verdict]] = {
    Bet: betting.weigh_betting,
    Draw: drawing.weigh_draw,
    Parting: choosing.weigh_choice,
    HighOrLow: high_low.weigh_way,
    InOrOut: declaring.weigh_in_or_out,
    Match: declaring.weigh_match,
    InAlone: declaring.weigh_in_alone,
    Offer: offering.weigh_offer,
    Swapping: swapping.weigh_swap,
    PickUp: knocking.weigh_turn,
    Sweep: setting.weigh_sweep,
    Points: setting.weigh_points,
    DrawToThirtyOne: thirty_one.weigh_thirty_one,
    Between: between.weigh_between,
    Changing: changing.weigh_change,
}


def weigh(spot: Spot) -> Verdict:
    step = spot.known.step
    for kind in type(step).__mro__:
        if analysis := _BY_STEP.get(kind):
            return analysis(spot, step)
    raise spot.known.beyond(DOOR, f"its step {type(step).__name__} is unknown")
