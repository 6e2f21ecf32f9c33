"""The routes that any player needs: opening, joining, looking and answering."""

import re
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from prial._errors import PrialError, quote
from prial._evening.hosted import seating
from prial._evening.hosted.secrets import new_link
from prial._evening.hosted.table import HostedTable
from prial._evening.refusals import Conflict
from prial._web.http import models
from prial._web.http.auth import Anyone, Seated, Stranger, address_of, registry_of
from prial._web.http.replies import JsonReply
from prial._web.routes.waiting import wait_until
from prial._web.tables.caller import Caller

router = APIRouter(prefix="/api/tables", responses=models.REFUSALS)
_DECISION = re.compile(r"([0-9]{1,9})-([0-9]{1,3})-(?:[0-9]{1,9}|choose)")


@router.post("/{table}/actions")
async def answer_a_decision(caller: Seated, reply: models.Reply) -> models.Version:
    """Succeeds once the action is on the disk. Repeating an accepted answer changes nothing."""
    async with caller.acting() as (table, seat):
        if reply.decision is None:
            raise Conflict("An answer must name its decision. While that is null, none is owed.")
        if table.decision_of(caller.holder) == reply.decision:
            table.answer(seat, reply.action)
            if not table.state.closed:
                seating.come_back(table, seat)
        elif not _was_accepted(caller, table, reply.decision, reply.action):
            raise Conflict(f"The decision {quote(reply.decision)} is not open to you now.")
    return models.Version(version=caller.live.version)


def _was_accepted(caller: Caller, table: HostedTable, decision: str, action: str) -> bool:
    # Another seat's answer is never looked up: guessing at it would show a sealed choice.
    parts = _DECISION.fullmatch(decision)
    if not parts or int(parts[2]) != caller.holder.seat_in(int(parts[1])):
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
    live = caller.live
    if after is not None and live.version <= after:
        registry_of(request).connections.check_room(caller.seat, live.presence.connected)
        with live.connection(caller.seat, page=False) as changed:
            await wait_until(request, changed, lambda: live.version > after)
    await live.snapshots.prepare(await caller.table(), caller.holder)
    table = await caller.table()
    return JsonReply(live.snapshots.reply(table, caller.holder, live.version))


@router.post("")
async def open_a_table(request: Request, wanted: models.NewTable) -> models.OpenedTable:
    """The caller is its host, in seat 0."""
    registry, address = registry_of(request), address_of(request)
    registry.rates.address.take(address)
    chips = 100 if wanted.chips is None else wanted.chips
    table, token = seating.open_table(wanted.name, wanted.game, wanted.options or {}, chips)
    await registry.add(table, address, link := new_link())
    return models.OpenedTable(table=link, token=token)


@router.post("/{table}/seats")
async def take_a_seat(caller: Stranger, wanted: models.NewSeat) -> models.TakenSeat:
    """The next seat, or the one that they left. A late joiner is dealt in from the next game."""
    async with caller.live.held() as table:
        seat, token = seating.join(table, wanted.name, wanted.token)
        caller.live.see(seat)
    return models.TakenSeat(seat=seat, token=token)
