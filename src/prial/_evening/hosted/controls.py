"""What the host may do. None of it reads a card or acts for a player."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from prial._engine.setup import MOST_CHIPS
from prial._errors import PrialError, quote, whole_number
from prial._evening.evening import check_buy_in
from prial._evening.hosted import menu
from prial._evening.hosted.recipes import game_at, keep
from prial._evening.hosted.stakes import check_recipe
from prial._evening.hosted.table import HostedTable
from prial._evening.refusals import Conflict, Forbidden
from prial._words import chips

SHORTEST_CLOCK, LONGEST_CLOCK = 10, 600
_FIXED_AT_THE_START = {"chips": "The buy-in", "proof": "Whether there is a proof of the deal"}
_SWITCHES = {
    "locked": ("The table is open to new players.", "The table is locked."),
    "paused": ("Play goes on.", "Play is paused."),
    "hints": ("Hints are off.", "Hints are allowed for everyone."),
    "proof": (
        "Unshown hands will stay secret for good.",
        "When the table closes, the proof of the deal will show every hand.",
    ),
}


def check_host(table: HostedTable, seat: int) -> None:
    if seat != table.state.host:
        raise Forbidden(f"Only the host, {table.state.seats[table.state.host].name}, can do that.")


def check_open(table: HostedTable) -> None:
    if table.state.closed:
        raise Conflict("This table is closed.")


def start(table: HostedTable) -> None:
    check_open(table)
    if table.state.started:
        return
    if not table.ready_to_play():
        raise Conflict("A game needs two players. Invite a friend, or add a bot.")
    table.state.started = True
    table.move_on()


def change(table: HostedTable, wanted: Mapping[str, Any]) -> None:
    """Applies all of the host's settings, or none."""
    _check(table, wanted)
    state = table.state
    if wanted.get("chips", state.chips) != state.chips:
        state.chips = wanted["chips"]
        for seat in state.seats:
            seat.stack = seat.bought = state.chips if seat.bought else 0
        table.notice(f"The buy-in is {chips(state.chips)}.")
    if wanted.keys() & menu.SETTINGS:
        for notice in menu.change(state, wanted):
            table.notice(notice)
    if wanted.get("top_up_cap", state.top_up_cap) != state.top_up_cap:
        state.top_up_cap = cap = wanted["top_up_cap"]
        table.notice(f"A top-up may be {f'at most {chips(cap)}' if cap else 'of any size'}.")
    for name, notices in _SWITCHES.items():
        if wanted.get(name, getattr(state, name)) != getattr(state, name):
            setattr(state, name, wanted[name])
            table.notice(notices[wanted[name]])
    if wanted.get("clock", state.clock) != state.clock:
        state.clock = wanted["clock"]
        table.notice(f"A turn may take {state.clock} seconds." if state.clock else "No turn clock.")
    if "last_round" in wanted:
        _call_last_round(table, wanted["last_round"])
    if wanted.get("host", state.host) != state.host:
        hand_over(table, wanted["host"])
    table.reconsider()


def _check(table: HostedTable, wanted: Mapping[str, Any]) -> None:
    check_open(table)
    state = table.state
    for name, words in _FIXED_AT_THE_START.items():
        if state.started and wanted.get(name, getattr(state, name)) != getattr(state, name):
            raise Conflict(f"{words} is fixed once play has started.")
    if wanted.get("last_round") and not state.started:
        raise Conflict("Play has not started, so there is no last round to call.")
    buy_in = check_buy_in(wanted.get("chips", state.chips))
    if wanted.keys() & menu.SETTINGS:
        menu.change(replace(state, chips=buy_in), wanted)
    if wanted.get("top_up_cap") is not None:
        whole_number("The largest top-up", wanted["top_up_cap"], 1, MOST_CHIPS)
    if wanted.get("clock"):
        whole_number("The clock, unless it is 0,", wanted["clock"], SHORTEST_CLOCK, LONGEST_CLOCK)
    host = wanted.get("host", state.host)
    if not (0 <= host < len(state.seats) and state.seats[host].is_person):
        raise Conflict(f"Only a person at the table can be host, and seat {quote(host)} has none.")


def add_recipe(table: HostedTable, seat: int, recipe: Mapping[str, Any]) -> str:
    """Also for a dealer who is choosing. Returns the game's id at this table."""
    check_open(table)
    state = table.state
    if seat not in (state.host, state.chooser):
        raise Forbidden("Only the host, or a dealer who is choosing, can add a game.")
    game, by_host = game_at(state, recipe), seat == state.host
    if not by_host:
        if state.menu and game.id not in state.menu:
            raise PrialError("The host has fixed the menu, so only they can add a game.")
        if game.id not in state.recipes:
            check_recipe(state, game)
    if keep(state, game, by_host):
        table.notice(f"{state.seats[seat].name} adds {game.name} to the table's games.")
    return game.id


def _call_last_round(table: HostedTable, called: bool) -> None:
    state = table.state
    if called and state.last_round is None:
        # Between rounds, it is the one about to begin.
        coming = table.ready_to_play() if table.phase != "playing" else []
        state.last_round = state.round_of(state.next_dealer(coming)) if coming else state.round
        table.notice("Last round: play ends when everyone has had their deal.")
    elif not called and (state.last_round is not None or state.closing):
        state.last_round, state.closing = None, False
        table.notice("The end is called off, and play goes on.")


def hand_over(table: HostedTable, seat: int) -> None:
    state = table.state
    state.host, state.absent_host, state.takeover_by = seat, None, None
    table.notice(f"{state.seats[seat].name} is now the host.")


def stand_in(table: HostedTable, seat: int) -> None:
    state = table.state
    absent = state.host if state.absent_host is None else state.absent_host
    hand_over(table, seat)
    state.absent_host = None if absent == seat else absent


def close(table: HostedTable) -> None:
    if table.state.closed or (table.phase == "playing" and table.state.closing):
        return
    if table.phase == "playing":
        table.state.closing = True
        table.notice("This is the last game.")
    else:
        table.close()
