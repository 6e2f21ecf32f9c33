"""The betting of Brag and Teen Patti again, for Numba, since training takes fifty million turns.

A test holds it to the referee. Play at a table uses the referee, and none of this.
"""

from typing import Any

import numpy as np

from prial._analysis.arrays import Floats
from prial._solver.selfplay.reading import (
    BARRED,
    BETTING,
    COMPARE,
    DOUBLE,
    LEAVE,
    MOST,
    SLOTS,
    STAY,
    Deal,
    believe,
    bettors,
    is_cover,
    largest_bet,
    learn_from,
    neighbour,
    price_after,
    price_to,
)
from prial._solver.vying.bands import BANDS, SHARES


def blank_deals(count: int, seats: int) -> Any:
    """Records with the fields of a `Deal`."""
    fields: list[Any] = [(it, np.int64) for it in ("players", "seat")]
    fields += [(it, np.float64) for it in ("pot", "price", "top_price")]
    fields += [(it, np.float64, seats) for it in ("stacks", "claims")]
    fields += [(it, np.float32, (seats, BANDS)) for it in ("ranges", "below")]
    fields += [("blind", np.int8, seats)]
    fields += [(it, np.bool_) for it in ("asked", "doubling", "blind_sees_blind", "opened")]
    return np.zeros(count, np.dtype(fields, align=True)).view(np.recarray)


def start(deal: Deal, ante: int, least: int, blind: bool) -> None:
    """Its players, stacks and kind of stakes are set already. Seat 0 is eldest."""
    deal.seat, deal.asked, deal.opened, deal.pot = 0, False, False, ante * deal.players
    deal.price = 2 * ante if deal.doubling else least
    for seat in range(deal.players):
        deal.stacks[seat] -= ante
        deal.blind[seat], deal.claims[seat] = blind, BETTING
        believe(deal, seat, SHARES)


def costs_of(deal: Deal) -> Floats:
    costs, seat = np.full(SLOTS, BARRED), deal.seat
    costs[LEAVE] = 0
    if deal.asked:
        costs[COMPARE] = 0
        return costs
    blind, stack = deal.blind[seat], deal.stacks[seat]
    last_is_blind = deal.blind[neighbour(deal, seat, -1)]
    price, most = price_to(blind, deal.price), min(stack, price_to(blind, deal.top_price))
    if deal.doubling:
        most, comparing = 2 * price if 2 * price <= most else price, price
        may = (blind or not last_is_blind) if bettors(deal) == 2 else not (blind or last_is_blind)
    else:
        most, comparing = min(most, largest_bet(deal.pot, deal.price)), 2 * price
        may = bettors(deal) == 2 and deal.opened
        may &= not last_is_blind or (blind and deal.blind_sees_blind)
    costs[STAY] = min(price, stack)
    costs[DOUBLE] = 2 * price if most > 2 * price else BARRED
    costs[MOST] = most if most > price else BARRED
    costs[COMPARE] = comparing if may and stack >= comparing else BARRED
    return costs


def play(deal: Deal, slot: int, cost: float, holder_wins: bool) -> None:
    """`holder_wins` settles a sideshow, if this accepts one."""
    seat, covers, after = deal.seat, is_cover(deal, slot), neighbour(deal, deal.seat, 1)
    deal.price = price_after(deal, slot, cost)
    deal.stacks[seat] -= cost
    deal.pot += cost
    if deal.asked:
        deal.asked, deal.seat = False, neighbour(deal, after, 1)
        if slot == COMPARE:
            winner, loser = (seat, after) if holder_wins else (after, seat)
            learn_from(deal, winner, deal.below[loser])
            deal.claims[loser] = 0
    elif slot == LEAVE and deal.blind[seat]:
        deal.blind[seat] = False
    elif slot == COMPARE:
        deal.asked, deal.seat = bettors(deal) > 2, neighbour(deal, seat, -1)
    elif slot == LEAVE or covers:
        deal.claims[seat], deal.seat = deal.pot if covers else 0, after
    else:
        deal.opened, deal.seat = True, after
