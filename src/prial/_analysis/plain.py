"""Tells the games whose hands need nothing but their own cards to be judged. It needs no NumPy."""

from prial._engine.rules import Rules
from prial._rankings.base import Reversed
from prial._rankings.boards import OnBoard
from prial._steps.showdown import splits_high_low


def has_plain_hands(rules: Rules) -> bool:
    """Whether one score, from the cards alone, settles the pot, or both halves of it."""
    one_score = not splits_high_low(rules) or isinstance(rules.hands.second, Reversed)
    return one_score and not isinstance(rules.ranking, OnBoard)
