"""The routes that any player needs: opening, joining, looking and answering."""

import asyncio
import re
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from prial._errors import PrialError, quote
from prial._evening.hosted import seating
from prial._evening.hosted.refusals import Conflict
from prial._evening.hosted.table import HostedTable
from prial._web.http import models
from prial._web.http.auth import Anyone, Seated, Stranger, address_of, registry_of
from prial._web.http.protocols import HttpLine
from prial._web.http.replies import JsonReply, json_reply
from prial._web.tables.registry import Caller, Registry

router = APIRouter(prefix="/api/tables", responses=models.REFUSALS)
_DECISION = re.compile(r"([0-9]{1,9})-([0-9]{1,3})-(?:[0-9]{1,9}|choose)")


@router.post("/{table}/actions", response_model=models.Version)
async def answer_a_decision(caller: Seated, reply: models.Reply) -> Response:
    """Succeeds once the action is on the disk. Repeating an accepted answer changes nothing."""
    live, seat = caller.live, caller.seat
    assert seat is not None
    async with live.held() as table:
        caller.check_still_seated()
        if reply.decision is None:
            raise Conflict("An answer must name its decision. While that is null, none is owed.")
        if table.decisions().get(seat) == reply.decision:
            table.answer(seat, reply.action)
            if not table.state.closed:
                seating.come_back(table, seat)
        elif not _was_accepted(caller, table, reply.decision, reply.action):
            raise Conflict(f"The decision {quote(reply.decision)} is not open to you now.")
    return json_reply({"version": live.version})


def _was_accepted(caller: Caller, table: HostedTable, decision: str, action: str) -> bool:
    # Another seat's answer is never looked up: guessing at it would show a sealed choice.
    parts = _DECISION.fullmatch(decision)
    if not parts or int(parts[2]) != caller.seat:
        return False
    accepted = caller.live.store.read.answer(caller.live.id, int(parts[1]), decision)
    try:
        return accepted == table.plain_answer(decision, action)
    except PrialError:
        return False


@router.get("/{table}", response_model=models.TableState, openapi_extra=models.TOKEN_OPTIONAL)
async def look_at_a_table(
    request: Request,
    caller: Anyone,
    after: Annotated[
        int | None, Query(description="Wait, for up to 25 seconds, for a later version.")
    ] = None,
) -> Response:
    """The table from the caller's seat or, with no token, as a spectator sees it."""
    return await look(registry_of(request), request.state.line, caller, after)


async def look(registry: Registry, line: HttpLine, caller: Caller, after: int | None) -> Response:
    live = caller.live
    if after is not None and live.version <= after:
        await _wait(registry, line, caller, after)
    table = live.committed or await live.settled()
    caller.check_still_seated()
    return JsonReply(live.snapshots.reply(table, caller.seat, live.version, live.edition))


async def _wait(registry: Registry, line: HttpLine, caller: Caller, after: int) -> None:
    live, loop = caller.live, asyncio.get_running_loop()
    registry.check_room_for(caller)
    woken = loop.create_future()

    def wake() -> None:
        if not woken.done():
            woken.set_result(None)

    def bell() -> None:
        if live.version > after or registry.closing:
            wake()

    with registry.line_from(caller.address), live.connection(caller.seat, bell, page=False):
        timer, line.on_lost = loop.call_later(registry.timing.long_poll, wake), wake
        try:
            if not (registry.closing or line.transport.is_closing()):
                await woken
        finally:
            timer.cancel()
            line.on_lost = None


@router.post("")
async def open_a_table(request: Request, wanted: models.NewTable) -> models.OpenedTable:
    """The caller is its host, in seat 0."""
    registry, address = registry_of(request), address_of(request)
    registry.rates.address.take(address)
    chips = 100 if wanted.chips is None else wanted.chips
    table, token = seating.open_table(wanted.name, wanted.game, wanted.options or {}, chips)
    return models.OpenedTable(table=await registry.add(table, address), token=token)


@router.post("/{table}/seats")
async def take_a_seat(caller: Stranger, wanted: models.NewSeat) -> models.TakenSeat:
    """The next seat. Someone who joins late is dealt in from the next game."""
    async with caller.live.held() as table:
        seat, token = seating.join(table, wanted.name)
        caller.live.see(seat)
    return models.TakenSeat(seat=seat, token=token)
