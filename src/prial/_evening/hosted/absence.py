"""What is done for a player who does not answer."""

from random import Random

from prial._bots.safe import safe_action
from prial._evening.hosted import seating
from prial._evening.hosted.choosing import any_choice
from prial._evening.hosted.table import HostedTable

MISSES_ALLOWED = 1


def play_safe(table: HostedTable, seat: int) -> None:
    if table.state.chooser is not None:
        table.answer(seat, any_choice(table.state, Random()))
    else:
        table.answer(seat, str(safe_action(table.recent_view(seat))))


def run_out_of_time(table: HostedTable, number: int, connected: bool) -> None:
    seat = table.state.seats[number]
    table.notice(f"{seat.name} ran out of time.")
    play_safe(table, number)
    seat.missed += 1
    if seat.missed > MISSES_ALLOWED or not connected:
        seating.mark_away(table, number)
