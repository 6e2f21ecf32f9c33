"""A few players pay no heed to their cards. Allowing for them wins from those who never fold."""

import numpy as np

from prial._analysis.arrays import Floats
from prial._solver.selfplay.reading import BARRED, COMPARE, LEAVE, MOST, SLOTS, STAY, Deal, bettors

CALLS, RAISES, PLODS, STRAYS = range(HABITS := 4)
SHARE = 0.0005  # of players, for each. More would let a good player gain by feigning one
_LAPSE = 0.03


def by_habit(deal: Deal, costs: Floats) -> Floats:
    """A row for each choice, of the chance that a seen player of each habit makes it."""
    is_open = costs != BARRED
    if deal.asked:
        usual = COMPARE, LEAVE, LEAVE
    else:
        calls = COMPARE if is_open[COMPARE] and bettors(deal) == 2 else STAY
        usual = calls, MOST if is_open[MOST] else STAY, STAY
    evenly = (is_open / is_open.sum())[:, None]
    return np.hstack([_LAPSE * evenly + (1 - _LAPSE) * np.eye(SLOTS)[:, usual], evenly])
