"""Reading a table: what each player may hold, and so what each hand's share of the kitty is.

These run as they stand at a table, and compiled in training. So they keep to what Numba compiles.
"""

from dataclasses import dataclass

import numpy as np

from prial._analysis.arrays import Bools, Floats
from prial._solver.vying.bands import BANDS

# The choices, in terms that mean the same at any stakes. To leave is to fold, or to look if blind,
# or to refuse a sideshow. To stay is to bet the least, or to cover. To compare is to see, to show,
# or to ask for or accept a sideshow.
LEAVE, STAY, DOUBLE, MOST, COMPARE = range(SLOTS := 5)
BARRED = -1.0  # the cost of a choice that is not open
BETTING = 1e30  # the claim of a player who is still betting, which is to all that is paid


@dataclass
class Deal:
    """What everyone knows. Arrays have a row for each seat."""

    players: int
    seat: int  # to act
    asked: bool  # whether it must answer a sideshow
    doubling: bool  # whether the stakes are Teen Patti's
    blind_sees_blind: bool
    opened: bool
    pot: float
    price: float  # for a seen player
    top_price: float
    stacks: Floats
    blind: Bools
    claims: Floats  # on the pot: none once out, and the pot as it was for a coverer
    ranges: Floats  # the chance that a seat holds each band
    below: Floats  # the chance that each band beats it


def believe(deal: Deal, seat: int, weights: Floats) -> None:
    """That the seat holds each band in proportion to these."""
    held = weights / weights.sum() + 1e-12
    deal.ranges[seat][:], deal.below[seat][:] = held, held.cumsum() - held / 2


def learn_from(deal: Deal, seat: int, chances: Floats) -> None:
    """The seat has done something that has these chances, by band."""
    believe(deal, seat, deal.ranges[seat] * chances)


def bettors(deal: Deal) -> int:
    count = 0
    for seat in range(deal.players):
        count += deal.claims[seat] == BETTING
    return count


def neighbour(deal: Deal, seat: int, way: int) -> int:
    """The next bettor, or with a way of -1 the last."""
    seat = (seat + way) % deal.players
    while deal.claims[seat] != BETTING:
        seat = (seat + way) % deal.players
    return seat


def price_to(blind: bool, price: float) -> float:
    return (price + 1) // 2 if blind else price


def largest_bet(pot: float, price: float) -> float:
    """That it would make, were there no limit."""
    return 5 * max(pot, 2 * price)


def is_cover(deal: Deal, slot: int) -> bool:
    return slot == STAY and deal.stacks[deal.seat] < price_to(deal.blind[deal.seat], deal.price)


def is_fold(deal: Deal, slot: int) -> bool:
    return slot == LEAVE and not (deal.blind[deal.seat] or deal.asked)


def is_last(deal: Deal, slot: int) -> bool:
    """Whether this choice ends the betting."""
    return bettors(deal) == 2 and (slot == COMPARE or is_fold(deal, slot) or is_cover(deal, slot))


def price_after(deal: Deal, slot: int, cost: float) -> float:
    if slot in (LEAVE, COMPARE) or is_cover(deal, slot):
        return deal.price
    return min(2 * cost if deal.blind[deal.seat] else cost, deal.top_price)


def takings(deal: Deal, seat: int) -> Floats:
    """What each of a seat's bands would take, if all who are still in showed now."""
    taken = np.zeros(BANDS, np.float32)
    upper = min(deal.claims[seat], max(deal.pot, 0.01))
    while upper > 0:  # each kitty, from the latest
        lower, best = 0.0, np.ones(BANDS, np.float32)
        for other in range(deal.players):
            if deal.claims[other] < upper:
                lower = max(lower, deal.claims[other])
            elif other != seat:
                best *= deal.below[other]
        taken += np.float32(upper - lower) * best
        upper = lower
    return taken
