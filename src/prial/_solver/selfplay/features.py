"""A deal as numbers for the networks, which know a hand only by its share of the kitty.

Only the order of hands matters in Brag. So a late round of a long war, between strong hands, looks
like an early one between weak hands, and what is learnt of either serves both. This too is compiled
in training.
"""

from math import log, log1p

import numpy as np

from prial._analysis.arrays import Floats
from prial._solver.selfplay.reading import (
    BARRED,
    BETTING,
    COMPARE,
    LEAVE,
    SLOTS,
    Deal,
    bettors,
    is_cover,
    neighbour,
    price_after,
    price_to,
    takings,
)

# The shares for which the networks answer. A hand's answer lies between those of two.
MARKS = np.array(
    [0, 0.03, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.78, 0.85, 0.91, 0.95, 0.98, 0.994, 1], np.float32
)
SPAN = len(MARKS)
_PLACES, _EVEN = np.arange(float(SPAN)), (MARKS[:-1] + MARKS[1:]) / 2
_EVEN_ODDS = (_EVEN + 0.02) / (1.002 - _EVEN)
# The best hands can win many times the kitty, so their worths are counted more coarsely.
_GRAIN = 1 + 0.2 / (1.05 - MARKS) * MARKS
_OF_A_RANGE, _OF_A_STACK = SPAN - 1, 6
# Where each kind of feature starts. Three seats are described: this, the next and the last.
_TABLE = 3 * _OF_A_RANGE
_STACKS = _TABLE + 14
_STAKES = _STACKS + 3 * _OF_A_STACK
_CHOICES = _STAKES + 9
FEATURES = _CHOICES + 2 * SLOTS
_DEEPEST = 250  # prices, beyond which a stack might as well be endless


def places_of(deal: Deal) -> Floats:
    """Where each band of the seat to act lies among the marks: 2.5 is halfway from 2 to 3."""
    shares = takings(deal, deal.seat) / max(deal.pot, 0.01)
    return np.minimum(np.interp(shares, MARKS, _PLACES), SPAN - 1.0001).astype(np.float32)


def for_bands(by_mark: Floats, places: Floats) -> Floats:
    """A row for each choice, by band, from the same by mark."""
    marks = places.astype(np.int8)
    low = by_mark[:, marks]
    return low + (places - marks) * (by_mark[:, marks + 1] - low)


def gathered(chances: Floats, places: Floats) -> Floats:
    """The chances of bands, as those of the marks nearest to them."""
    marks = places.astype(np.int8)
    above = (places - marks) * chances
    by_mark = np.bincount(marks, chances - above, SPAN) + np.bincount(marks + 1, above, SPAN)
    return by_mark.astype(np.float32)


def unit_of(pot: float, price: float) -> float:
    """The chips in which the networks count."""
    return pot + 2 * price


def _depth(chips: float, price: float) -> float:
    return log1p(min(chips / price, _DEEPEST)) / 2 - 1


def _range(chances: Floats, places: Floats, into: Floats) -> None:
    """The log odds that it lies below each mark, against those of an even range."""
    passed = gathered(chances, places)[:-1].cumsum()
    into[:_OF_A_RANGE] = np.log((passed + 0.02) / (1.002 - passed) / _EVEN_ODDS) / 2


def _table(deal: Deal, into: Floats) -> None:
    count = bettors(deal)
    for seat in range(deal.players):
        if deal.claims[seat] != BETTING:
            into[0] = max(into[0], deal.claims[seat] / max(deal.pot, 0.01))
            into[1] += deal.claims[seat] > 0
        elif seat != deal.seat:
            into[2] += deal.blind[seat] / (count - 1)
            into[3] = max(into[3], deal.blind[seat])
            into[4] += not deal.blind[seat]
    into[1], into[4] = log1p(into[1]), log1p(into[4])
    into[5], into[6], into[7] = deal.asked, deal.doubling, deal.blind_sees_blind
    into[8], into[9] = deal.opened, log(count) - 1
    into[10], into[11], into[12], into[13] = count == 2, count == 3, count == 4, count == 5


def _stack(stack: float, blind: bool, price: float, into: Floats) -> None:
    turns = stack / price_to(blind, price)
    into[0], into[1], into[2], into[3] = blind, _depth(stack, price), turns < 1, turns < 2
    into[4], into[5] = turns < 3, max(0, 1 - turns / 8)


def _chips(deal: Deal, paid: float, price: float, blind: bool, features: Floats) -> None:
    """As they would be if the seat to act had paid that, and left that price."""
    mine, richest, poorest = deal.stacks[deal.seat] - paid, 0.0, BETTING
    _stack(mine, blind, price, features[_STACKS:])
    for at, way in ((1, 1), (2, -1)):
        seat = neighbour(deal, deal.seat, way)
        _stack(deal.stacks[seat], deal.blind[seat], price, features[_STACKS + at * _OF_A_STACK :])
    for seat in range(deal.players):
        if deal.claims[seat] == BETTING and seat != deal.seat:
            richest, poorest = max(richest, deal.stacks[seat]), min(poorest, deal.stacks[seat])
    into, pot = features[_STAKES:], deal.pot + paid
    unit = unit_of(pot, price)
    into[0], into[1] = _depth(richest, price), _depth(poorest, price)
    into[2], into[3], into[4] = 8 * price / unit - 1, _depth(pot, price), _depth(mine, unit)
    into[5], into[6] = price >= deal.top_price, log(min(deal.top_price / price, 32)) / 2
    into[7] = 2 * price_to(True, price) / price - 1
    into[8] = np.tanh((richest - mine) / price / 2)


def describe(deal: Deal, costs: Floats, places: Floats) -> Floats:
    """A decision, for the player."""
    features, seat = np.zeros(FEATURES, np.float32), deal.seat
    for at, each in enumerate((seat, neighbour(deal, seat, 1), neighbour(deal, seat, -1))):
        _range(deal.ranges[each], places, features[at * _OF_A_RANGE :])
    _table(deal, features[_TABLE:])
    _chips(deal, 0.0, deal.price, deal.blind[seat], features)
    into, unit = features[_CHOICES:], unit_of(deal.pot, deal.price)
    for slot in range(SLOTS):
        if costs[slot] != BARRED:
            into[slot], into[SLOTS + slot] = 1, log1p(2 * costs[slot] / unit)
    return features


def foresee(
    deal: Deal, slot: int, cost: float, chances: Floats, places: Floats, features: Floats
) -> None:
    """Turns a decision's features into those of the table after one choice, for the judge.

    They show what the choice would give away, so that a player who bluffs too much is told at once.
    """
    held, blind = deal.ranges[deal.seat] * chances, deal.blind[deal.seat]
    held /= held.sum()
    _range(held, places, features)
    _chips(deal, cost, price_after(deal, slot, cost), blind and slot != LEAVE, features)
    into = features[_CHOICES:]
    into[:] = 0
    into[0], into[1], into[2] = slot == LEAVE, slot == COMPARE, is_cover(deal, slot)


def worth_of(deal: Deal, slot: int, cost: float) -> tuple[Floats, Floats]:
    """By mark: a choice's worth if all then showed, and the chips in each 1 that the judge adds."""
    pot = deal.pot + cost
    return MARKS * pot - cost, _GRAIN * unit_of(pot, price_after(deal, slot, cost))
