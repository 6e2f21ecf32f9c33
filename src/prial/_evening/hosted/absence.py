"""What is done for a player who does not answer."""

from random import Random

from prial._bots import bot
from prial._engine.view import View
from prial._evening.hosted import seating
from prial._evening.hosted.choosing import any_choice
from prial._evening.hosted.table import HostedTable

_FREE = "check", "pass", "stand", "out", "refuse", "cover", "fold", "draw"
MISSES_ALLOWED = 1


def safe_action(view: View) -> str:
    """Never pays a chip. Where cards must be chosen, it chooses as the easy bot would."""
    legal = view.legal_actions
    free = (verb for verb in _FREE if verb in legal and not legal.cost(verb))
    return next(free, None) or str(bot("easy", seed=0).act(view))


def play_safe(table: HostedTable, seat: int) -> None:
    if table.state.chooser is not None:
        table.answer(seat, any_choice(table.state, Random()))
    else:
        assert table.latest
        table.answer(seat, safe_action(table.latest.view(seat)))


def run_out_of_time(table: HostedTable, number: int, connected: bool) -> None:
    seat = table.state.seats[number]
    table.notice(f"{seat.name} ran out of time.")
    play_safe(table, number)
    seat.missed += 1
    if seat.missed > MISSES_ALLOWED or not connected:
        seating.mark_away(table, number)
