"""Addresses to hand out. Like all under /page, these routes are private."""

import io

import segno
from fastapi import APIRouter, Request, Response

from prial._web.http.addresses import is_loopback
from prial._web.http.auth import Anyone, Link, registry_of
from prial._web.http.replies import json_reply

router = APIRouter(prefix="/page", include_in_schema=False)


def _front_page(request: Request) -> str:
    """A host at the server's own screen must hand out an address that phones can reach."""
    registry = registry_of(request)
    at_home = registry.lan_url if is_loopback(request.url.hostname or "") else None
    return str(registry.public_url or at_home or request.base_url)


def _invitation(request: Request, link: str) -> str:
    return f"{_front_page(request)}#/t/{link}"


@router.get("/address")
async def address(request: Request) -> Response:
    return json_reply({"url": _front_page(request)})


@router.get("/tables/{table}/invitation")
async def invitation(request: Request, table: Link, _: Anyone) -> Response:
    registry = registry_of(request)
    reachable = (
        registry.public_url or registry.lan_url or not is_loopback(request.url.hostname or "")
    )
    return json_reply({"url": _invitation(request, table), "reachable": bool(reachable)})


@router.get("/tables/{table}/invitation.svg")
async def invitation_code(request: Request, table: Link, _: Anyone) -> Response:
    picture = io.BytesIO()
    code = segno.make(_invitation(request, table)[:1000], error="m", micro=False)
    code.save(picture, kind="svg", omitsize=True, light="#fffdf6", dark="#14110c")
    return Response(picture.getvalue(), media_type="image/svg+xml")
