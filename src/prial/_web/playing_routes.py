"""The routes that any player needs: opening, joining, looking and answering."""

import asyncio
import re
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic_core import to_json

from prial._errors import PrialError, quote
from prial._hosting import seating
from prial._hosting.refusals import Conflict
from prial._hosting.table import HostedTable
from prial._web import bodies
from prial._web.calling import Anyone, Seated, Stranger, address_of, hall_of
from prial._web.feed import settings_of
from prial._web.hall import Caller, Hall

router = APIRouter(prefix="/api/tables", responses=bodies.REFUSALS)
_DECISION = re.compile(r"([0-9]{1,9})-([0-9]{1,3})-(?:[0-9]{1,9}|choose)")


def json_reply(data: object) -> Response:
    return Response(to_json(data), media_type="application/json")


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
    return await look(hall_of(request), request, caller, after)


async def look(hall: Hall, request: Request, caller: Caller, after: int | None) -> Response:
    room, seat = caller.room, caller.seat
    if after is not None and room.version <= after:
        await _wait(request, hall, caller, after)
    async with room.held() as table:
        caller.check_still_seated()
        latest = None if table.phase == "choosing" else table.latest
        if latest and latest.called_off:
            latest = None
        return json_reply(
            {
                "version": room.version,
                "seat": seat,
                "view": latest and latest.view(seat).to_dict(),
                "seats": latest.start.seats if latest else [],
                "stacks": table.stacks(),
                "decision": None if seat is None else table.decisions().get(seat),
                **settings_of(table),
            }
        )


async def _wait(request: Request, hall: Hall, caller: Caller, after: int) -> None:
    room = caller.room
    hall.check_room_for(caller)
    with hall.line_from(caller.address), room.connection(caller.seat, page=False) as bell:
        gone = asyncio.create_task(_hung_up(request))
        gone.add_done_callback(lambda _: bell.set())
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(hall.timing.long_poll):
                    while room.version <= after and not (gone.done() or hall.closing):
                        await bell.wait()
                        bell.clear()
        finally:
            gone.cancel()


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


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
