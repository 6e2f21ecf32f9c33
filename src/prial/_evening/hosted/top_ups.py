"""Buying more chips, within the host's cap, and putting a mistaken top-up right."""

from prial._engine.setup import MOST_CHIPS
from prial._errors import PrialError, whole_number
from prial._evening.hosted.seating import seated
from prial._evening.hosted.table import HostedTable
from prial._evening.refusals import Conflict
from prial._words import chips


def top_up(table: HostedTable, number: int, wanted: int | None = None) -> None:
    seated(table, number)
    cap = table.state.top_up_cap
    if wanted is None:
        wanted = min(table.state.usual_top_up(number), cap) if cap else None
    elif whole_number("A top-up", wanted, 1, MOST_CHIPS) > (cap or MOST_CHIPS):
        raise PrialError(f"The host allows a top-up of at most {cap:,}, not {wanted:,}.")
    table.top_up(number, wanted)


def correct(table: HostedTable, number: int, total: int) -> None:
    """Sets what a seat's top-ups come to. Its stack moves with them, so its net stays."""
    state, seat = table.state, seated(table, number)
    if table.phase == "playing":
        raise Conflict("A top-up can be corrected only between games.")
    before = seat.bought - state.chips
    more = whole_number("The top-ups' total", total, 0, MOST_CHIPS) - before
    if not more:
        return
    if more < 0 and seat.stack + more < 0:
        raise Conflict(
            f"{seat.name} has {chips(max(seat.stack, 0))} left, so no more can be taken back."
        )
    seat.stack, seat.bought = seat.stack + more, seat.bought + more
    table.notice(f"The host corrects {seat.name}'s top-ups, from {before:,} to {chips(total)}.")
    table.reconsider()
