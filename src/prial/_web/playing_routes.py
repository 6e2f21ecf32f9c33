"""The routes that any player needs: opening, joining, looking and answering."""

import asyncio
import re
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from prial._errors import PrialError, quote
from prial._hosting import seating
from prial._hosting.refusals import Conflict
from prial._hosting.table import HostedTable
from prial._web import bodies
from prial._web.calling import Anyone, Seated, Stranger, address_of, hall_of
from prial._web.hall import Caller, Hall
from prial._web.lines import HttpLine
from prial._web.replies import JsonReply, json_reply

router = APIRouter(prefix="/api/tables", responses=bodies.REFUSALS)
_DECISION = re.compile(r"([0-9]{1,9})-([0-9]{1,3})-(?:[0-9]{1,9}|choose)")


@router.post("/{table}/actions", response_model=bodies.Version)
async def answer_a_decision(caller: Seated, reply: bodies.Reply) -> Response:
    """Succeeds once the action is on the disk. Repeating an accepted answer changes nothing."""
    room, seat = caller.room, caller.seat
    assert seat is not None
    async with room.held() as table:
        caller.check_still_seated()
        if reply.decision is None:
            raise Conflict("An answer must name its decision. While that is null, none is owed.")
        if table.decisions().get(seat) == reply.decision:
            table.answer(seat, reply.action)
            if not table.state.closed:
                seating.come_back(table, seat)
        elif not _was_accepted(caller, table, reply.decision, reply.action):
            raise Conflict(f"The decision {quote(reply.decision)} is not open to you now.")
    return json_reply({"version": room.version})


def _was_accepted(caller: Caller, table: HostedTable, decision: str, action: str) -> bool:
    # Another seat's answer is never looked up: guessing at it would show a sealed choice.
    parts = _DECISION.fullmatch(decision)
    if not parts or int(parts[2]) != caller.seat:
        return False
    accepted = caller.room.store.read.answer(caller.room.id, int(parts[1]), decision)
    try:
        return accepted == table.plain_answer(decision, action)
    except PrialError:
        return False


@router.get("/{table}", response_model=bodies.TableState, openapi_extra=bodies.TOKEN_OPTIONAL)
async def look_at_a_table(
    request: Request,
    caller: Anyone,
    after: Annotated[
        int | None, Query(description="Wait, for up to 25 seconds, for a later version.")
    ] = None,
) -> Response:
    """The table from the caller's seat or, with no token, as a spectator sees it."""
    return await look(hall_of(request), request.state.line, caller, after)


async def look(hall: Hall, line: HttpLine, caller: Caller, after: int | None) -> Response:
    room = caller.room
    if after is not None and room.version <= after:
        await _wait(hall, line, caller, after)
    table = room.committed or await room.settled()
    caller.check_still_seated()
    return JsonReply(room.looks.reply(table, caller.seat, room.version, room.edition))


async def _wait(hall: Hall, line: HttpLine, caller: Caller, after: int) -> None:
    room, loop = caller.room, asyncio.get_running_loop()
    hall.check_room_for(caller)
    woken = loop.create_future()

    def wake() -> None:
        if not woken.done():
            woken.set_result(None)

    def bell() -> None:
        if room.version > after or hall.closing:
            wake()

    with hall.line_from(caller.address), room.connection(caller.seat, bell, page=False):
        timer, line.on_lost = loop.call_later(hall.timing.long_poll, wake), wake
        try:
            if not (hall.closing or line.transport.is_closing()):
                await woken
        finally:
            timer.cancel()
            line.on_lost = None


@router.post("")
async def open_a_table(request: Request, wanted: bodies.NewTable) -> bodies.OpenedTable:
    """The caller is its host, in seat 0."""
    hall, address = hall_of(request), address_of(request)
    hall.rates.address.take(address)
    chips = 100 if wanted.chips is None else wanted.chips
    table, token = seating.open_table(wanted.name, wanted.game, wanted.options or {}, chips)
    return bodies.OpenedTable(table=await hall.add(table, address), token=token)


@router.post("/{table}/seats")
async def take_a_seat(caller: Stranger, wanted: bodies.NewSeat) -> bodies.TakenSeat:
    """The next seat. Someone who joins late is dealt in from the next game."""
    async with caller.room.held() as table:
        seat, token = seating.join(table, wanted.name)
        caller.room.see(seat)
    return bodies.TakenSeat(seat=seat, token=token)
