"""The routes that read an evening's records: its ledger, its recipes and its proof."""

from contextlib import closing
from pathlib import Path

from fastapi import APIRouter, Request, Response

from prial._evening import ledger
from prial._evening.hosted.proof import write_proof
from prial._evening.hosted.records import State
from prial._evening.refusals import Conflict, Forbidden
from prial._web.http import models
from prial._web.http.auth import Anyone, registry_of
from prial._web.http.replies import Csv, download, json_reply
from prial._web.routes.analysis import analyse
from prial._web.tables.reader import Reader, checking

router = APIRouter(prefix="/api/tables/{table}", responses=models.REFUSALS)


@router.get("/ledger", response_model=models.Ledger, openapi_extra=models.TOKEN_OPTIONAL)
async def read_the_ledger(request: Request, caller: Anyone) -> Response:
    """As it stood after the last finished game. The nets total zero."""
    registry_of(request).rates.changes.take((caller.live.id, caller.seat))  # it reads every game
    live, table = caller.live, await caller.table()
    found = ledger.ledger(table.state, live.store.read.results(live.id, table))
    return json_reply(found | {"in_play": table.state.games if table.phase == "playing" else None})


@router.get("/recipes", openapi_extra=models.TOKEN_OPTIONAL)
async def read_the_recipes(caller: Anyone) -> models.Recipes:
    """The table's own games."""
    return models.Recipes(recipes=dict((await caller.table()).state.recipes))


class _Toml(Response):
    media_type = "application/toml"


@router.get(
    "/ledger.csv",
    response_class=Csv,
    responses=models.AS_JSON,
    openapi_extra=models.TOKEN_OPTIONAL,
)
async def download_the_ledger(caller: Anyone) -> Response:
    table = await caller.table()
    return Csv(ledger.as_csv(table.state), headers=download("prial-ledger.csv"))


@router.get(
    "/proof", response_class=_Toml, responses=models.AS_JSON, openapi_extra=models.TOKEN_OPTIONAL
)
async def download_the_proof(request: Request, caller: Anyone) -> Response:
    """For `prial verify`. Only once the table has closed, and if it was promised at the start."""
    state = (await caller.table()).state
    if not state.proof:
        raise Forbidden("The host chose, before play began, that hands stay secret for good.")
    if not state.closed:
        raise Conflict("The proof shows every hand, so it waits until the table closes.")
    text = await analyse(request, _proof, caller.live.store.path, caller.live.id, state)
    return _Toml(text, headers=download("prial-evening.toml"))


def _proof(path: Path, table_id: int, state: State) -> str:
    with closing(Reader(path)) as read, checking(table_id):
        stored = (read.game(table_id, state.secret, it + 1) for it in range(state.games))
        return write_proof(state, (game.replayed() for game in stored))
