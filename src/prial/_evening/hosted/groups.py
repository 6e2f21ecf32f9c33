"""A table that is kept: each evening takes its members and settings over from the last."""

from dataclasses import replace
from typing import Any

from prial._evening.hosted import seating
from prial._evening.hosted.holders import reissue, seat_of
from prial._evening.hosted.records import Group, State
from prial._evening.hosted.secrets import hashed, new_shuffle_secret
from prial._evening.hosted.table import HostedTable
from prial._evening.refusals import Conflict
from prial._evening.seats import Seat

MOST_EVENINGS = 2000
_KEPT = (
    *("chips", "game", "options", "recipes", "dealers_recipes", "menu", "stakes", "house_rules"),
    *("lately", "least", "top_up_cap", "clock", "proof", "hints"),
)


def group_of(state: State) -> Group:
    assert state.group
    return state.group


def is_owner(state: State, member: int | None) -> bool:
    group = group_of(state)
    return member == group.owner and state.seats[group.owner].token_hash == group.owner_token


def keep(table: HostedTable, name: str, key: str) -> None:
    """The host becomes its owner."""
    state = table.state
    if state.group:
        raise Conflict(f"This table belongs to a group already: {state.group.name}.")
    state.group = Group(seating.tidy_name(name), 1, state.host, state.seats[state.host].token_hash)
    table.found_group(hashed(key))
    table.notice(f"This table is kept as a group: {state.group.name}.")


def rename(table: HostedTable, name: str) -> None:
    state, name = table.state, seating.tidy_name(name)
    if name != group_of(state).name:
        state.group = replace(group_of(state), name=name)
        table.notice(f"The group is now called {name}.")


def next_evening(last: State, host: int) -> HostedTable:
    """Whoever starts it sits down as its host, with any bots that the last one ended with."""
    group = group_of(last)
    if group.evening >= MOST_EVENINGS:
        raise Conflict(f"This group has had {MOST_EVENINGS:,} evenings, which is its limit.")
    state = State(
        secret=new_shuffle_secret(),
        seats=[_carried(last, seat) for seat in last.seats],
        group=replace(group, evening=group.evening + 1),
        host=host,
        **{name: getattr(last, name) for name in _KEPT},
    )
    table = HostedTable(state)
    for number in host, *[at for at, it in enumerate(last.seats) if it.bot and not it.left]:
        if not seating.is_full(state):
            seating.sit_again(table, number)
    return table


def _carried(last: State, seat: Seat) -> Seat:
    return Seat(
        *(seat.name, seat.bot, 0, 0),
        token_hash=seat.token_hash,
        since=seat.since,
        left=True,
        carried=seat.carried + seat.net,
        evenings=evenings_of(last, seat),
    )


def evenings_of(state: State, seat: Seat) -> int:
    return seat.evenings + bool(seat.bought and state.games)


def abandon(table: HostedTable) -> None:
    """Ends an evening that nobody closed."""
    if table.phase == "playing":
        table.call_off()
    table.close()


def remove_member(table: HostedTable, number: int) -> None:
    """Their token stops working, at past evenings too. Their results stay in the season."""
    state = table.state
    if not 0 <= number < len(state.seats) or state.seats[number].bot:
        raise Conflict("That is not one of the group's people.")
    if number == group_of(state).owner:
        raise Conflict("The owner cannot be removed. Give the owner's link to another first.")
    if not (state.closed or state.seats[number].left):
        seating.leave(table, number, removed=True)
    reissue(state, number, "")


def become_owner(table: HostedTable, token: str) -> int:
    """For whoever has the owner's key. A token that is no member's takes the owner's seat."""
    state, group = table.state, group_of(table.state)
    if (number := seat_of(state, token)) is None:
        reissue(state, number := group.owner, hashed(token))
        table.notice(f"{state.seats[number].name} is back on another browser, by the owner's link.")
    elif number != group.owner:
        table.notice(f"{state.seats[number].name} now owns the group.")
    state.group = replace(group, owner=number, owner_token=hashed(token))
    return number


def members(state: State) -> list[dict[str, Any]]:
    """With their totals, up to the last game that has finished."""
    return [
        {
            "seat": number,
            "name": seat.name,
            "bot": seat.bot,
            "removed": not (seat.bot or seat.token_hash),
            "evenings": evenings_of(state, seat),
            "total": seat.carried + seat.net,
        }
        for number, seat in enumerate(state.seats)
    ]
