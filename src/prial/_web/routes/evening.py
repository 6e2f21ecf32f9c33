"""The routes that run an evening: the host's controls, sitting out, top-ups and chat."""

from fastapi import APIRouter, Request

from prial._evening.hosted import controls, seating, showing, takeover, top_ups
from prial._evening.refusals import Forbidden
from prial._web.http import models
from prial._web.http.auth import Seated, as_host, as_player, registry_of
from prial._web.http.models import Version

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
    given = {name: it for name, it in wanted if name in wanted.model_fields_set}
    async with as_host(request, caller) as table:
        controls.change(table, given | ({"stakes": dict(wanted.stakes)} if wanted.stakes else {}))
    return Version(version=caller.live.version)


@router.post("/bots")
async def add_a_bot(request: Request, caller: Seated, wanted: models.NewBot) -> models.SeatNumber:
    """For the host."""
    async with as_host(request, caller) as table:
        seat = seating.add_bot(table, wanted.level, caller.live.bots)
    return models.SeatNumber(seat=seat)


@router.post("/recipes")
async def add_a_recipe(
    request: Request, caller: Seated, wanted: models.NewRecipe
) -> models.AddedRecipe:
    """For the host, or a dealer who is choosing. One that the table has already keeps its id."""
    async with as_player(request, caller) as (table, seat):
        game = controls.add_recipe(table, seat, wanted.recipe)
    return models.AddedRecipe(game=game, version=caller.live.version)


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
        elif wanted.sitting_out and not caller.live.presence.connected[seat]:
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
async def top_up(request: Request, caller: Seated, wanted: models.TopUp | None = None) -> Version:
    """The chips play from the next game."""
    async with as_player(request, caller) as (table, seat):
        top_ups.top_up(table, seat, wanted.chips if wanted else None)
    return Version(version=caller.live.version)


@router.put("/seats/{seat}/top-ups")
async def correct_top_ups(
    request: Request, caller: Seated, seat: int, wanted: models.Correction
) -> Version:
    """For the host, between games. It changes the chips bought and held, and never a net."""
    async with as_host(request, caller) as table:
        top_ups.correct(table, seat, wanted.chips)
    return Version(version=caller.live.version)


@router.post("/show")
async def show_your_cards(
    request: Request, caller: Seated, wanted: models.Showing | None = None
) -> Version:
    """Those that you have seen, from the end of a game until the next deal."""
    async with as_player(request, caller) as (table, _):
        showing.show(table, caller.holder, wanted.game if wanted else None)
    return Version(version=caller.live.version)


@router.post("/takeover")
async def ask_for_the_controls(request: Request, caller: Seated) -> Version:
    """Unless the host does something first, the caller becomes host, and the host is away."""
    async with as_player(request, caller) as (table, seat):
        takeover.ask(table, seat)
    return Version(version=caller.live.version)


@router.delete("/takeover")
async def keep_the_controls(request: Request, caller: Seated) -> Version:
    """For the host, or for whoever asked."""
    async with as_player(request, caller) as (table, seat):
        takeover.withdraw(table, seat)
    return Version(version=caller.live.version)


@router.post("/ready")
async def be_ready(caller: Seated) -> Version:
    """The next game starts without the usual pause, once all who are connected have said this."""
    live = caller.live
    async with caller.acting() as (table, seat):
        if table.phase == "between" and seat not in live.presence.ready:
            live.presence.ready.add(seat)
            live.announce_presence()
    return Version(version=live.version)


@router.post("/chat")
async def say_something(request: Request, caller: Seated, remark: models.Chat) -> Version:
    registry_of(request).rates.remarks.take((caller.live.id, caller.seat))
    async with as_player(request, caller) as (table, seat):
        seating.say(table, seat, remark.text)
    return Version(version=caller.live.version)
