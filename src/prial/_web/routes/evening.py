"""The routes that run an evening: the host's controls, sitting out, chat and the ledger."""

from contextlib import closing
from pathlib import Path

from fastapi import APIRouter, Request, Response

from prial._evening.hosted import controls, ledger, seating
from prial._evening.hosted.proof import write_proof
from prial._evening.hosted.records import State
from prial._evening.hosted.refusals import Conflict, Forbidden
from prial._web.http import models
from prial._web.http.auth import Anyone, Seated, as_host, as_player, registry_of
from prial._web.http.models import Version
from prial._web.http.replies import json_reply
from prial._web.routes.analysis import analyse
from prial._web.tables.store import Reader

router = APIRouter(prefix="/api/tables/{table}", responses=models.REFUSALS)


@router.post("/start")
async def start_play(request: Request, caller: Seated) -> Version:
    """For the host."""
    async with as_host(request, caller) as table:
        controls.start(table)
    return Version(version=caller.live.version)


@router.patch("")
async def change_settings(request: Request, caller: Seated, wanted: models.Settings) -> Version:
    """For the host. A new game or new options take effect at the next deal."""
    async with as_host(request, caller) as table:
        controls.change(table, wanted.model_dump(exclude_unset=True))
    return Version(version=caller.live.version)


@router.post("/bots")
async def add_a_bot(request: Request, caller: Seated, wanted: models.NewBot) -> models.SeatNumber:
    """For the host."""
    async with as_host(request, caller) as table:
        seat = seating.add_bot(table, wanted.level)
    return models.SeatNumber(seat=seat)


@router.post("/call-off")
async def call_off_the_game(request: Request, caller: Seated) -> Version:
    """For the host. Everyone has back the chips that they started the game with."""
    async with as_host(request, caller) as table:
        table.call_off()
    return Version(version=caller.live.version)


@router.post("/close")
async def close_the_table(request: Request, caller: Seated) -> Version:
    """For the host. A game in play is finished first."""
    async with as_host(request, caller) as table:
        controls.close(table)
    return Version(version=caller.live.version)


@router.patch("/seats/{seat}")
async def sit_out_or_in(
    request: Request, caller: Seated, seat: int, wanted: models.Sitting
) -> Version:
    """For your own seat. The host may also sit out a bot, or a player who has no connection."""
    async with as_player(request, caller) as (table, own):
        if seat != own:
            controls.check_host(table, own)
        if seat == own or seating.seated(table, seat).bot:
            if wanted.sitting_out:
                seating.sit_out(table, seat)
            else:
                seating.come_back(table, seat, sit_in=True)
        elif wanted.sitting_out and not caller.live.connected[seat]:
            seating.mark_away(table, seat)
        else:
            raise Forbidden("A player who is here decides for themselves whether to sit out.")
    return Version(version=caller.live.version)


@router.delete("/seats/{seat}")
async def leave_or_remove(request: Request, caller: Seated, seat: int) -> Version:
    """For your own seat, or for the host. Its token stops working, and the ledger keeps it."""
    async with as_player(request, caller) as (table, own):
        if seat != own:
            controls.check_host(table, own)
        seating.leave(table, seat, removed=seat != own)
    return Version(version=caller.live.version)


@router.post("/top-ups")
async def top_up(request: Request, caller: Seated) -> Version:
    """One more buy-in, or as many as clear a debt. The chips play from the next game."""
    async with as_player(request, caller) as (table, seat):
        seating.top_up(table, seat)
    return Version(version=caller.live.version)


@router.post("/ready")
async def be_ready(caller: Seated) -> Version:
    """The next game starts without the usual pause, once all who are connected have said this."""
    async with caller.live.held() as table:
        if table.phase == "between" and caller.seat not in (None, *caller.live.ready):
            assert caller.seat is not None
            caller.live.ready.add(caller.seat)
            caller.live.stir()
    return Version(version=caller.live.version)


@router.post("/chat")
async def say_something(request: Request, caller: Seated, remark: models.Chat) -> Version:
    registry_of(request).rates.remarks.take((caller.live.id, caller.seat))
    async with as_player(request, caller) as (table, seat):
        seating.say(table, seat, remark.text)
    return Version(version=caller.live.version)


@router.get("/ledger", response_model=models.Ledger, openapi_extra=models.TOKEN_OPTIONAL)
async def read_the_ledger(request: Request, caller: Anyone) -> Response:
    """As it stood after the last finished game. The nets total zero."""
    registry_of(request).rates.changes.take((caller.live.id, caller.seat))  # it reads every game
    live = caller.live
    async with live.held() as table:
        return json_reply(ledger.ledger(table.state, live.store.read.results(live.id)))


class _Csv(Response):
    media_type = "text/csv"


class _Toml(Response):
    media_type = "application/toml"


def _download(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


@router.get(
    "/ledger.csv",
    response_class=_Csv,
    responses=models.AS_JSON,
    openapi_extra=models.TOKEN_OPTIONAL,
)
async def download_the_ledger(caller: Anyone) -> Response:
    async with caller.live.held() as table:
        return _Csv(ledger.as_csv(table.state), headers=_download("prial-ledger.csv"))


@router.get(
    "/proof", response_class=_Toml, responses=models.AS_JSON, openapi_extra=models.TOKEN_OPTIONAL
)
async def download_the_proof(request: Request, caller: Anyone) -> Response:
    """For `prial verify`. Only once the table has closed, and if it was promised at the start."""
    async with caller.live.held() as table:
        state = table.state
        if not state.proof:
            raise Forbidden("The host chose, before play began, that hands stay secret for good.")
        if not state.closed:
            raise Conflict("The proof shows every hand, so it waits until the table closes.")
    text = await analyse(request, _proof, caller.live.store.path, caller.live.id, state)
    return _Toml(text, headers=_download("prial-evening.toml"))


def _proof(path: Path, table_id: int, state: State) -> str:
    with closing(Reader(path)) as read:
        return write_proof(state, read.games(table_id, state.games))
