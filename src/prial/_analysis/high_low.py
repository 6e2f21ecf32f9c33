"""Saying high, low or both."""

import numpy as np

from prial._analysis.endings import WAYS
from prial._analysis.reading import Reading
from prial._analysis.spot import Spot, Verdict, Worth, percent
from prial._engine.actions import Action
from prial._steps.high_low import HighOrLow


def weigh_way(spot: Spot, step: HighOrLow) -> Verdict:
    ending, worths = Reading(spot, spot.rivals()).imagine().ending(), []
    cards = [*spot.view.hand, *spot.known.shared]
    names = [spot.known.ranking(contest).name_of(cards) for contest in ("hand", step.half)]
    for verb, way in WAYS.items():
        shares = ending.saying(np.array(way)[:, None])
        held = " and ".join(name for name, plays in zip(names, way, strict=True) if plays)
        whole, nothing = (percent(float((shares == it).mean())) for it in (1, 0))
        reason = f"with {held}, you take it all {whole} of the time, and nothing {nothing}"
        worths.append(Worth(Action(verb), shares, reason))
    assumption = "Opponents hold hands that fit their play, and go the way that looks better."
    return Verdict(worths, "pot share", assumption, 0.005, reads=ending.reads(spot, spot.rivals()))
