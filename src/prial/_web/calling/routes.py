"""The routes for calling and building a game. Like all under /page, they are private.

A game that will not do is no mistake while someone is still making it, so those that judge one
answer with a `fault` in words, and do not refuse.
"""

from functools import cache
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from pydantic_core import to_json

from prial._catalogue import rules_data
from prial._engine.rules import find_game, rules_for
from prial._errors import PrialError
from prial._web.calling import drafts, labels, listing, shelf, wilds
from prial._web.calling.nights import NIGHTS
from prial._web.calling.twists import Call, twists
from prial._web.data import Json
from prial._web.http import models
from prial._web.http.auth import Anyone, address_of, registry_of
from prial._web.http.replies import json_reply
from prial._web.routes.files import File, packed, served


async def _spend(request: Request) -> None:
    registry_of(request).rates.address.take(address_of(request))


async def _spend_on_judging(request: Request) -> None:
    registry_of(request).rates.drafts.take(address_of(request))


router = APIRouter(prefix="/page", include_in_schema=False)
_READING, _JUDGING = [Depends(_spend)], [Depends(_spend_on_judging)]


class Called(models.Game):
    wins: str = ""
    tap: str | None = None


class Wild(models.Body):
    game: models.NameOrRecipe
    typed: str
    tap: str | None = None


class Draft(models.Body):
    recipe: dict[str, Any]


@cache
def _catalogue() -> File:
    return packed(to_json(listing.catalogue()), "application/json")


@router.get("/games")
async def games(request: Request) -> Response:
    return served(request, _catalogue())


@router.post("/game", dependencies=_READING)
async def game(wanted: models.Game) -> Response:
    return json_reply(listing.described(find_game(wanted.game)))


@router.post("/rules", dependencies=_READING)
async def rules(wanted: models.Game) -> Response:
    found = find_game(wanted.game)
    try:
        return json_reply(rules_data(rules_for(wanted.game, wanted.options)))
    except PrialError as error:
        raise PrialError(labels.by_label(str(error), found.options)) from None


@router.get("/nights")
async def nights() -> Response:
    return json_reply(NIGHTS)


@router.get("/tables/{table}/shelf")
async def on_the_shelf(caller: Anyone, dealing: bool = False) -> Response:
    return json_reply(shelf.shelf((await caller.table()).state, dealing))


@router.post("/tables/{table}/game", dependencies=_READING)
async def game_at_a_table(caller: Anyone, wanted: models.Game, dealing: bool = False) -> Response:
    return json_reply(shelf.described_at((await caller.table()).state, wanted.game, dealing))


@router.post("/call", dependencies=_JUDGING)
async def call_a_game(wanted: Called) -> Response:
    """What would be dealt, after any tap on a twist, and the twists that are then on offer."""
    call, found = Call(wanted.game, wanted.options, wanted.wins), Json()
    try:
        if wanted.tap:
            call = next((it.tapped for it in twists(call) if it.label == wanted.tap), call)
        found = {"options": rules_for(call.game, call.options).values, "wins": call.wins}
        found["twists"] = [
            {"label": it.label, "on": it.on, "renames": it.tapped.wins != call.wins}
            for it in twists(call)
        ]
        dealt = call.rules()
        found |= {"game": listing.described(type(dealt)), "rules": rules_data(dealt)}
    except PrialError as error:
        found["fault"] = drafts.fault_in(error, find_game(call.game))
    return json_reply(found)


@router.post("/wild", dependencies=_JUDGING)
async def read_wild_cards(wanted: Wild) -> Response:
    try:
        return json_reply(wilds.reading(wanted.game, wanted.typed, wanted.tap))
    except PrialError as error:
        return json_reply({"fault": drafts.fault_in(error)})


@router.get("/recipes/language")
async def language() -> Response:
    return json_reply(labels.language())


@router.post("/recipes/judge", dependencies=_JUDGING)
async def judge(draft: Draft) -> Response:
    return json_reply(drafts.judged(draft.recipe))


@router.post("/recipes/open", dependencies=_JUDGING)
async def open_a_recipe(request: Request) -> Response:
    return json_reply(drafts.opened(await request.body()))
