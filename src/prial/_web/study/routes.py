"""The routes of the study pages. Like all under /page, they are private."""

from fastapi import APIRouter, Request, Response
from pydantic import Field

from prial._coach.frequencies import all_frequencies, dealt_in_words
from prial._engine.rules import Rules, rules_for
from prial._evening.refusals import Conflict, Forbidden
from prial._rankings.examples import ladder_of
from prial._web.data import Json
from prial._web.http import models
from prial._web.http.auth import Anyone, Seated
from prial._web.http.replies import json_reply
from prial._web.routes.analysis import analyse
from prial._web.study import asking, coaching, drills, reviewing, worked
from prial._web.tables.workers import view_for_worker
from prial._web.updates.settings import hints_allowed

router = APIRouter(prefix="/page", include_in_schema=False)


class Hand(models.Game):
    players: int
    cards: str = Field("", max_length=200)
    shared: str = Field("", max_length=200)
    cut: str = Field("", max_length=200)
    own: str | None = None

    @property
    def asked(self) -> asking.Asked:
        return asking.Asked(self.cards, self.shared, self.cut)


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
async def how_often(request: Request, wanted: models.Game) -> Response:
    return json_reply(await analyse(request, _frequencies, rules_for(wanted.game, wanted.options)))


@router.post("/worked")
async def worked_deal(request: Request, wanted: models.Game) -> Response:
    rules = rules_for(wanted.game, wanted.options)
    return json_reply({"history": await analyse(request, worked.history, rules)})


@router.post("/ask")
async def ask(request: Request, hand: Hand) -> Response:
    rules = rules_for(hand.game, hand.options)
    return json_reply(await analyse(request, asking.ask, rules, hand.players, hand.asked, hand.own))


@router.post("/drill")
async def drill(request: Request, hand: Hand) -> Response:
    rules = rules_for(hand.game, hand.options)
    return json_reply(await analyse(request, drills.drill, rules, hand.players, hand.asked))


@router.post("/history")
async def history(request: Request, seat: int, game: int = 1, move: int | None = None) -> Response:
    data = await request.body()
    return json_reply(await analyse(request, reviewing.review_file, data, game, seat, move))


@router.get("/tables/{table}/games/{number}")
async def played(
    request: Request, caller: Anyone, number: int, move: int | None = None
) -> Response:
    """Only ever from the caller's own seat."""
    live, table = caller.live, await caller.table()
    if not 1 <= number <= table.finished:
        raise Conflict("Only a finished game can be looked over.")
    stored = live.store.read.game(live.id, table.state.secret, number)
    seat = caller.holder.seat_in(number)
    return json_reply(await analyse(request, reviewing.review_played, stored, seat, move))


@router.get("/tables/{table}/hint")
async def hint(request: Request, caller: Seated) -> Response:
    table, seat = await caller.table(), caller.seat
    if not hints_allowed(table):
        raise Forbidden("With other people at the table, hints need the host's leave.")
    if seat is None or table.phase != "playing" or not table.decision_of(caller.holder):
        raise Conflict("It is not your turn, so there is nothing to ask.")
    view = view_for_worker(table, seat)
    return json_reply(await analyse(request, coaching.hint, view))
