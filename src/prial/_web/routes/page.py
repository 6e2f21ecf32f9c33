"""What the page alone asks for. These routes are private, and may change in any release."""

import io
from functools import cache
from typing import Any

import segno
from fastapi import APIRouter, Request, Response

from prial._catalogue import GAMES, game_data, rules_data
from prial._engine.rules import rules_for
from prial._engine.setup import MOST_CHIPS
from prial._evening.hosted.choosing import table_rules
from prial._web.http import models
from prial._web.http.addresses import is_loopback
from prial._web.http.auth import Anyone, Link, address_of, registry_of
from prial._web.http.replies import json_reply
from prial._web.study.asking import question_of

router = APIRouter(prefix="/page", include_in_schema=False)


@cache
def _games() -> list[dict[str, Any]]:
    return [
        game_data(info)
        | {"usual": rules.values, "ranked": bool(rules.rankings), "question": question_of(rules)}
        for info in GAMES.values()
        for rules in [table_rules(info.id, {}, MOST_CHIPS)]
    ]


@router.get("/games")
async def games() -> Response:
    return json_reply(_games())


@router.post("/rules")
async def rules(request: Request, wanted: models.Game) -> Response:
    registry_of(request).rates.address.take(address_of(request))
    return json_reply(rules_data(rules_for(wanted.game, wanted.options)))


def _invitation(request: Request, link: str) -> str:
    """A host at the server's own screen must hand out an address that phones can reach."""
    registry = registry_of(request)
    at_home = registry.lan_url if is_loopback(request.url.hostname or "") else None
    return f"{registry.public_url or at_home or request.base_url}#/t/{link}"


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
