"""The routes of the study pages. Like all under /page, they are private."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import Field

from prial._coach.frequencies import all_frequencies, dealt_in_words
from prial._coach.questions import Question
from prial._engine.rules import Rules, rules_for
from prial._errors import PrialError
from prial._evening.hosted.recipes import game_at
from prial._evening.hosted.records import State
from prial._evening.refusals import Conflict, Forbidden
from prial._rankings.examples import ladder_of
from prial._web.data import Json
from prial._web.http import models
from prial._web.http.auth import Anyone, Seated
from prial._web.http.replies import json_reply
from prial._web.routes.analysis import analyse, study
from prial._web.study import asking, coaching, drills, reviewing, worked
from prial._web.tables.caller import Caller
from prial._web.tables.reader import StoredGame
from prial._web.tables.workers import view_for_worker
from prial._web.updates.settings import hints_allowed

router = APIRouter(prefix="/page", include_in_schema=False)
Whole = Annotated[int, models.or_else("Chips, seats and scores must be whole numbers.")]


class Played(models.Game):
    @property
    def rules(self) -> Rules:
        return rules_for(self.game, self.options)


class Spot(Played):
    stacks: list[Whole] = Field(min_length=1)
    seat: Whole
    taps: list[str]
    pot: Whole | None = None
    scores: list[Whole] | None = None
    told: str | None = None  # in place of the taps
    own: str | None = None

    @property
    def question(self) -> Question:
        return Question(self.rules, self.stacks, self.seat, self.taps, self.pot, self.scores)


class Drill(Played):
    players: int
    kind: str
    told: str = ""


class Line(Played):
    players: int
    actions: list[str] = Field([], max_length=200)
    seed: int = 0


def _point(rules: Rules, players: int, line: list[str] | None) -> Json:
    from prial._web.study import exploring  # and so NumPy, which only a worker needs

    return (
        exploring.guide(rules, players) if line is None else exploring.point(rules, players, line)
    )


def _frequencies(rules: Rules) -> list[Json]:
    """A second half has a ladder that the game's description leaves out."""
    return [
        table
        | {"words": dealt_in_words(rules, table)}
        | {"ladder": [it._asdict() | {"label": it.kind} for it in ladder_of(ranking)]}
        for table in all_frequencies(rules, None, 0)
        for ranking in [rules.rankings[table["contest"]]]
    ]


@router.post("/frequencies")
async def how_often(request: Request, wanted: Played) -> Response:
    return json_reply(await study(request, _frequencies, wanted.rules))


@router.post("/worked")
async def worked_deal(request: Request, wanted: Played) -> Response:
    history = await study(request, worked.history, wanted.rules)
    return json_reply({"history": history, "name": worked.BEGINNER})


@router.post("/spot")
async def spot(request: Request, asked: Spot) -> Response:
    return json_reply(await analyse(request, asking.spot, asked.question, asked.told))


@router.post("/spot/advice")
async def advice(request: Request, asked: Spot) -> Response:
    return json_reply(await study(request, asking.advice, asked.question, asked.own))


@router.post("/spot/odds")
async def odds(request: Request, asked: Spot) -> Response:
    return json_reply(await study(request, asking.odds, asked.question))


@router.post("/spot/drill")
async def drill_again(request: Request, asked: Spot) -> Response:
    return json_reply(await study(request, drills.again, asked.question))


@router.post("/drill")
async def drill(request: Request, it: Drill) -> Response:
    return json_reply(await study(request, drills.drill, it.rules, it.players, it.kind, it.told))


@router.post("/hand")
async def hand(request: Request, it: Line) -> Response:
    return json_reply(await study(request, drills.hand, it.rules, it.players, it.seed, it.actions))


@router.post("/explore")
async def explore(request: Request, it: Line) -> Response:
    return json_reply(await study(request, _point, it.rules, it.players, it.actions))


@router.post("/guide")
async def guide(request: Request, it: Line) -> Response:
    return json_reply(await study(request, _point, it.rules, it.players, None))


@router.post("/history")
async def history(
    request: Request, name: str | None = None, game: int = 1, move: int | None = None
) -> Response:
    data = await request.body()
    return json_reply(await study(request, reviewing.review_file, data, game, name, move))


@router.post("/history/games")
async def games_in_a_file(request: Request) -> Response:
    return json_reply(await study(request, reviewing.games_in_file, await request.body()))


@router.post("/history/marks")
async def marks_in_a_file(request: Request, name: str, game: int, first: int = 0) -> Response:
    data = await request.body()
    return json_reply(await study(request, reviewing.marks_in_file, data, game, name, first))


@router.get("/tables/{table}/games")
async def games_played(caller: Anyone) -> Response:
    """Those of the caller's own that have finished, and how many more a claim keeps from them."""
    live, table, games, barred = caller.live, await caller.table(), [], 0
    for it in live.store.read.results(live.id, table):
        if (seat := caller.holder.seat_in(it.number)) is not None and seat in it.seats:
            game = {"number": it.number, "name": _name_of(table.state, it.game)}
            games.append(game | {"won": it.won[it.seats.index(seat)], "is_over": not it.called_off})
        else:
            barred += caller.holder.seat in it.seats
    return json_reply({"games": games, "barred": barred})


def _name_of(state: State, game: str) -> str:
    with suppress(PrialError):  # the table keeps only its latest recipes
        return game_at(state, game).name
    return game


async def _finished(caller: Caller, number: int) -> tuple[StoredGame, int | None]:
    """A game is only ever seen from the caller's own seat."""
    live, table = caller.live, await caller.table()
    if not 1 <= number <= table.finished:
        raise Conflict("Only a finished game can be looked over.")
    return live.store.read.game(live.id, table.state.secret, number), caller.holder.seat_in(number)


@router.get("/tables/{table}/games/{number}")
async def played(
    request: Request, caller: Anyone, number: int, move: int | None = None
) -> Response:
    stored, seat = await _finished(caller, number)
    return json_reply(await study(request, reviewing.review_played, stored, seat, move))


@router.get("/tables/{table}/games/{number}/marks")
async def marks(request: Request, caller: Anyone, number: int, first: int = 0) -> Response:
    stored, seat = await _finished(caller, number)
    return json_reply(await study(request, reviewing.marks_played, stored, seat, first))


@router.get("/tables/{table}/hint")
async def hint(request: Request, caller: Seated) -> Response:
    table, seat = await caller.table(), caller.seat
    if not hints_allowed(table):
        raise Forbidden("With other people at the table, hints need the host's leave.")
    if seat is None or table.phase != "playing" or not table.decision_of(caller.holder):
        raise Conflict("It is not your turn, so there is nothing to ask.")
    view = view_for_worker(table, seat)
    return json_reply(await analyse(request, coaching.hint, view))
