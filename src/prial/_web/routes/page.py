"""Addresses to hand out, and whose a token is. Like all under /page, these routes are private."""

import io

import segno
from fastapi import APIRouter, Request, Response

from prial._evening.hosted.holders import seat_of
from prial._evening.hosted.secrets import group_link
from prial._web.http import models
from prial._web.http.addresses import is_loopback
from prial._web.http.auth import Anyone, Link, Stranger, registry_of
from prial._web.http.replies import json_reply
from prial._web.tables.caller import Caller

router = APIRouter(prefix="/page", include_in_schema=False)


def _front_page(request: Request) -> str:
    """A host at the server's own screen must hand out an address that phones can reach."""
    registry = registry_of(request)
    at_home = registry.lan_url if is_loopback(request.url.hostname or "") else None
    return str(registry.public_url or at_home or request.base_url)


async def _invitation(request: Request, link: str, caller: Caller) -> str:
    """A group's link leads to tonight's table, so it is the one to keep."""
    route = f"g/{group_link(link)}" if (await caller.table()).state.group else f"t/{link}"
    return f"{_front_page(request)}#/{route}"


@router.get("/address")
async def address(request: Request) -> Response:
    return json_reply({"url": _front_page(request)})


@router.get("/tables/{table}/invitation")
async def invitation(request: Request, table: Link, caller: Anyone) -> Response:
    registry = registry_of(request)
    reachable = (
        registry.public_url or registry.lan_url or not is_loopback(request.url.hostname or "")
    )
    url = await _invitation(request, table, caller)
    return json_reply({"url": url, "reachable": bool(reachable)})


@router.get("/tables/{table}/invitation.svg")
async def invitation_code(request: Request, table: Link, caller: Anyone) -> Response:
    picture = io.BytesIO()
    code = segno.make((await _invitation(request, table, caller))[:1000], error="m", micro=False)
    code.save(picture, kind="svg", omitsize=True, light="#fffdf6", dark="#14110c")
    return Response(picture.getvalue(), media_type="image/svg+xml")


class Token(models.Body):
    token: str


@router.post("/tables/{table}/whose")
async def whose(caller: Stranger, given: Token) -> Response:
    """The name that a token has here, even if it has left or has yet to sit down."""
    state = (await caller.table()).state
    state = caller.live.store.read.latest_of(caller.live.id, state)
    seat = seat_of(state, given.token)
    return json_reply({"name": "" if seat is None else state.seats[seat].name})
