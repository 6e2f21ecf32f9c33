"""A batch's games and their settings, as the NumPy records that compiled code works on.

A record is passed by its address, so it costs nothing to hand from one function to the next.
"""

import numpy as np

from prial._cards import WITH_JOKER
from prial.research._tensor import RECALLED

MOST_SEATS, MOST_HELD, MOST_PLAIN_IDS = 17, 3, 16

SEAT = np.dtype(
    [
        *[(name, "i4") for name in ("stack", "paid", "bet", "covered", "blind_bets")],
        *[(name, "i1") for name in ("status", "blind")],
    ],
    align=True,
)
# What most steps need lies together at the front, since a large batch is bound by memory.
GAME = np.dtype(
    [
        ("noise", "u8"),  # the state of its own generator
        *[(name, "i8") for name in ("turn", "pot", "open_pot", "stake", "wagers", "decisions")],
        ("playing", "i8"),  # how many are
        ("to_answer", "i8"),  # in a poker round
        ("asker", "i8"),  # of a sideshow that awaits its answer, or -1
        ("coverers", "i8"),  # how many of `covering` there are
        ("over", "i8"),  # on the deal, and so waiting for `done`
        # The legal ids: a bit for each that has no amount, and a range of the others.
        *[(name, "i8") for name in ("plain", "low", "high", "stride")],
        ("act", "i8"),  # where in `acts` the next goes, since it wraps round
        ("pack", "u1", len(WITH_JOKER)),  # as dealt: a card to each seat, and round again
        ("seats", SEAT, MOST_SEATS),
        ("covering", "i1", MOST_SEATS),  # the seats that have covered, in order
        ("acts", "i2", (RECALLED * MOST_SEATS, 3)),  # a seat, a verb's column and an amount
    ],
    align=True,
)

VERBS = (
    *("accept", "call", "check", "cover", "fold", "look", "refuse", "see", "show", "sideshow"),
    *("bet", "raise_"),
)
NUMBERS = (
    *("ante", "min_bet", "limit", "max_raises", "cap", "max_blind", "pot_limit", "blind"),
    "blind_sees_blind",
)
RULES = np.dtype(
    [
        *[(name, "?") for name in ("is_poker", "is_chaal")],  # or else it is Brag's betting
        *[(name, "i8") for name in ("seats", "held", "cards", "recalled", "first_amount")],
        *[(name, "i8") for name in NUMBERS],  # the options of those names
        *[(name, "i8") for name in VERBS],  # the id of each, to which any amount is added
        *[(name, "i8") for name in ("bet_column", "raise_column")],
        ("column", "i8", MOST_PLAIN_IDS),  # that of each other id's verb
        ("stacks", "i4", MOST_SEATS),
    ],
    align=True,
)

PIECES = (
    *("to_act", "status", "blind", "stack", "paid", "bet", "covered", "pot", "open_pot", "stake"),
    *("decisions", "held", "cards", "face_up", "latest", "blind_bets"),
)
CELLS = np.dtype(
    [
        *[(name, "i8") for name in PIECES],  # where each starts in an observation, or -1
        *[(name, "i8") for name in ("statuses", "act")],  # the width of a row
        ("column", "i8", len(WITH_JOKER)),  # of each card
    ],
    align=True,
)
