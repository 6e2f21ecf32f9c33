"""What one page has been told of a table, and so what it must be told next."""

from time import monotonic
from typing import NamedTuple

from prial._engine.view import View
from prial._evening.hosted.table import HostedTable, Latest
from prial._web.data import Json
from prial._web.scene.per_seat import Beats, Showing, scene_after
from prial._web.scene.prompts import prompt
from prial._web.tables.live_table import LiveTable
from prial._web.tables.scheduler import Scheduler
from prial._web.updates.settings import hints_allowed, settings_of

LOG_LINES = 150

Place = tuple[int, int]  # a game's number, and the actions taken in it
_NOWHERE = 0, -1


class _Step(NamedTuple):
    since: Place
    beats: Beats
    opening: tuple[Json, Json] | None  # the game and its first scene, if it has just been dealt


class SharedUpdates:
    """The parts of the news that a table's pages share."""

    def __init__(self, live: LiveTable, scheduler: Scheduler) -> None:
        self.live, self._scheduler = live, scheduler
        self._company: tuple[int, Json] = -1, {}  # by edition
        self._showing: Showing | None = None
        self._shown: Place = _NOWHERE
        self._timer: list[Json | None] = []
        self._step: _Step | None = None

    def close_round(self) -> None:
        """Every page that is ready has been told. Whatever is kept, the collector must search."""
        self._timer, self._step = [], None

    def company(self, table: HostedTable) -> Json:
        if self._company[0] != self.live.edition:
            self._company = self.live.edition, _with_company(self.live, table)
        return self._company[1]

    def timer(self, table: HostedTable) -> Json | None:
        self._timer = self._timer or [self._time_left(table)]
        return self._timer[0]

    def _time_left(self, table: HostedTable) -> Json | None:
        scheduler, decisions, now = self._scheduler, table.decisions(), monotonic()
        if not decisions:
            when = scheduler.next_game_at(table)
            return None if when is None else {"left": max(0, when - now), "of": 0, "seats": []}
        clocks = {seat: scheduler.deadline(table, seat, it) for seat, it in decisions.items()}
        running = {seat: clock for seat, clock in clocks.items() if clock}
        if not running:
            return None
        end, allowed = min(running.values())
        return {"left": round(end - now, 1), "of": allowed, "seats": [*running]}

    def play(self, latest: Latest, player: int | None, since: Place | None, now: Place) -> Json:
        """What takes a page from the one place to the other."""
        if self._shown != now:
            self._advance(latest, now)
        if (step := self._step) and since:
            if since == step.since:
                return {"beats": step.beats[player]}
            if step.opening:
                game, scene = step.opening
                return {"game": game | {"you": player}, "scene": scene, "beats": step.beats[player]}
        # A page that has just opened, or has fallen behind, goes straight to the present.
        view = latest.view(None)
        own = Showing(view, () if player is None else [player])
        beats = own.advance(latest.game, view)[player]
        return {
            "game": _game_at_table(latest, view) | {"you": player},
            "scene": scene_after(own.opening, beats),
            "log": [beat["line"] for beat in beats if "line" in beat][-LOG_LINES:],
        }

    def _advance(self, latest: Latest, now: Place) -> None:
        view, opening = latest.view(None), None
        if not self._showing or self._shown[0] != now[0]:
            self._showing, self._shown = Showing(view, range(len(view.players))), _NOWHERE
            opening = _game_at_table(latest, view), self._showing.opening
        self._step = _Step(self._shown, self._showing.advance(latest.game, view), opening)
        self._shown = now


class PageUpdates:
    def __init__(self, shared: SharedUpdates, seat: int | None) -> None:
        self._shared, self._seat = shared, seat
        self._edition = -1
        self._remark = 0
        self._place: Place | None = None
        self._decision: str | None = None

    def news(self, table: HostedTable) -> Json:
        shared, seat, live = self._shared, self._seat, self._shared.live
        message: Json = {"version": live.version, "timer": shared.timer(table)}
        if self._edition != live.edition:
            self._edition, message["table"] = live.edition, shared.company(table) | {"you": seat}
        if table.remarks and table.remarks[-1].number > self._remark:
            message["remarks"] = [it for it in table.remarks if it.number > self._remark]
            self._remark = table.remarks[-1].number
        latest, since = table.latest, self._place
        self._place = now = (latest.start.number, len(latest.game._moves)) if latest else (0, 0)
        if latest and since != now:
            message |= shared.play(latest, latest.players.get(seat), since, now)
        decision = None if seat is None else table.decisions().get(seat)
        if decision != self._decision or not since:
            message["decision"] = decision and {"id": decision, **_asked(table, seat)}
        self._decision = decision
        return message


def _asked(table: HostedTable, seat: int | None) -> Json:
    if (latest := table.latest) and table.phase == "playing":
        return prompt(latest.game.legal_actions(latest.players[seat]), latest.rules)
    return {"step": "choose", "choices": []}


def _game_at_table(latest: Latest, view: View) -> Json:
    return game_of(view) | {"number": latest.start.number, "seats": latest.start.seats}


def game_of(view: View) -> Json:
    rules = view._rules
    return {
        "id": rules.id,
        "name": rules.name,
        "options": view.options,
        "names": [player.name for player in view.players],
        "score": rules.score_name,
        "stake": "Bet" if "call" in rules.verbs else "Stake",
    }


def _with_company(live: LiveTable, table: HostedTable) -> Json:
    data = settings_of(table)
    for number, (player, seat) in enumerate(zip(data["players"], table.state.seats, strict=True)):
        player |= {
            "stack": seat.stack,
            "here": bool(seat.bot or live.connected[number]),
            "ready": number in live.ready,
        }
    return data | {
        "chooser": table.state.chooser,
        "spectators": live.pages[None],
        "least": table.least_stack(),
        "stalled": not table.ready_to_play() and table.games_left() != 0,
        "called_off": bool(table.latest and table.latest.called_off),
        "hints_allowed": hints_allowed(table),
        "pace": live.timing.pace,
    }
