"""Finds the analysis for a step of play."""

from collections.abc import Callable

import numpy as np

from prial._analysis import (
    betting,
    declaring,
    drawing,
    knocking,
    setting,
    swapping,
    thirty_one,
    vying,
)
from prial._analysis.arrays import pot_share
from prial._analysis.spot import Spot, Verdict, Worth, percent


def _weigh_discard(spot: Spot) -> Verdict:
    """With no card to come, a discard only picks the hand that is played."""
    if "wastepile" in spot.view.piles:
        return knocking.weigh_discard(spot)
    hand, count, worths = spot.view.hand, spot.count(1500), []
    theirs = np.array([spot.values(spot.unseen(count, len(hand))) for _ in spot.rivals()])
    kept = {
        action: [card for card in hand if card not in action.groups[0]] for action in spot.legal
    }
    # Best first, since a tie in the imagined deals keeps this order.
    for action in sorted(kept, key=lambda it: spot.rules.ranking.score(kept[it]), reverse=True):
        shares, name = (
            pot_share(spot.values(np.array([kept[action]])), theirs),
            spot.rules.ranking.name_of(kept[action]),
        )
        worths.append(
            Worth(
                action, shares, f"you keep {name}, best {percent(float(shares.mean()))} of the time"
            )
        )
    return Verdict(worths, "pot share", "Opponents keep the best of random cards.", 0)


_BY_STEP: dict[str | None, Callable[[Spot], Verdict]] = {
    "vie": vying.weigh_vying,
    "sideshow": vying.weigh_sideshow,
    "bet": betting.weigh_betting,
    "draw": drawing.weigh_draw,
    "declare": declaring.weigh_declaring,
    "offer": declaring.weigh_offer,
    "swap": swapping.weigh_swap,
    "pick-up": knocking.weigh_pick_up,
    "discard": _weigh_discard,
    "set": setting.weigh_setting,
    "thirty-one": thirty_one.weigh_thirty_one,
}


def weigh(spot: Spot) -> Verdict:
    return _BY_STEP[spot.legal.step](spot)
