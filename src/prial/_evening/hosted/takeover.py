"""The way past a host who has walked off and left their page open."""

from prial._evening.hosted import controls, seating
from prial._evening.hosted.table import HostedTable
from prial._evening.refusals import Forbidden


def ask(table: HostedTable, seat: int) -> None:
    state = table.state
    seating.come_back(table, seat)
    if seat != state.host and state.takeover_by is None:
        state.takeover_by = seat
        asker, host = state.seats[seat].name, state.seats[state.host].name
        table.notice(f"{asker} asks for the controls, and will have them unless {host} is here.")


def withdraw(table: HostedTable, seat: int) -> None:
    state = table.state
    if state.takeover_by is None:
        return
    if seat not in (state.host, state.takeover_by):
        raise Forbidden("Only the host, or whoever asked for the controls, can do that.")
    state.takeover_by = None
    table.notice(f"{state.seats[state.host].name} keeps the controls.")


def grant(table: HostedTable) -> None:
    """The old host is away, so nothing waits for them. They have the controls back on returning."""
    host, asker = table.state.host, table.state.takeover_by
    assert asker is not None
    controls.stand_in(table, asker)
    seating.mark_away(table, host)
