"""What one page has been told of a table, and so what it must be told next."""

from time import monotonic

from prial._engine.view import View
from prial._hosting.secrets import commitment
from prial._hosting.table import HostedTable, Latest
from prial._web.hall import Caller
from prial._web.prompts import prompt
from prial._web.room import Room
from prial._web.stage import Json, Stage

LOG_LINES = 150


def settings_of(table: HostedTable) -> Json:
    """What everyone may know of a table, apart from the game in play."""
    state = table.state
    return {
        "phase": table.phase,
        "players": [
            {
                "name": seat.name,
                "bot": seat.bot,
                "bought": seat.bought,
                "net": seat.net,
                "sitting_out": seat.sitting_out,
                "away": seat.away,
                "left": seat.left,
            }
            for seat in state.seats
        ],
        **{name: getattr(state, name) for name in _SETTINGS},
        "games_left": table.games_left(),
        "hash": commitment(state.secret),
    }


_SETTINGS = (
    *("host", "game", "options", "chips", "clock", "locked", "paused", "hints", "proof"),
    "games",
)


def hints_allowed(table: HostedTable) -> bool:
    return table.state.hints or sum(not seat.bot for seat in table.state.seats) == 1


class Feed:
    def __init__(self, caller: Caller) -> None:
        self._caller = caller
        self._edition = self._version = -1
        self._remark = 0
        self._stage: Stage | None = None
        self._game = 0  # the number of the one on the stage
        self._decision: str | None = None

    def news(self, table: HostedTable) -> Json:
        room, seat = self._caller.room, self._caller.seat
        decisions = table.decisions()
        message: Json = {"version": room.version, "timer": self._timer(table, decisions)}
        if self._edition != room.edition:
            self._edition = room.edition
            if room.company[0] != room.edition:
                room.company = room.edition, _with_company(room, table)
            message["table"] = room.company[1] | {"you": seat}
        if table.remarks and table.remarks[-1].number > self._remark:
            message["remarks"] = [it for it in table.remarks if it.number > self._remark]
            self._remark = table.remarks[-1].number
        decision = None if seat is None else decisions.get(seat)
        asked: Json = {"step": "choose", "choices": []}
        if (latest := table.latest) and self._version != room.version:
            message |= self._play(latest, seat)
            if decision and decision != self._decision and table.phase == "playing":
                asked = prompt(latest.game.legal_actions(latest.players[seat]), latest.rules)
        if decision != self._decision or self._version < 0:
            message["decision"] = decision and {"id": decision, **asked}
        self._version, self._decision = room.version, decision
        return message

    def _play(self, latest: Latest, seat: int | None) -> Json:
        if self._stage and self._game == latest.start.number:
            events, sealed = latest.events(seat), latest.sealed(seat)
            return {"beats": self._stage.beats_of(events, sealed, latest.public_view())}
        view, self._game = latest.view(seat), latest.start.number
        self._stage = stage = Stage(view)
        game = game_of(view) | {"number": latest.start.number, "seats": latest.start.seats}
        if self._version >= 0:
            return {"game": game, "scene": stage.snapshot(), "beats": stage.beats(view)}
        # A page that has just opened goes straight to the present.
        log = [beat["line"] for beat in stage.beats(view) if "line" in beat][-LOG_LINES:]
        return {"game": game, "scene": stage.snapshot(), "log": log}

    def _timer(self, table: HostedTable, decisions: dict[int, str]) -> Json | None:
        steward, now = self._caller.steward, monotonic()
        if not decisions:
            when = steward.next_game_at(table)
            return None if when is None else {"left": max(0, when - now), "of": 0, "seats": []}
        clocks = {seat: steward.deadline(table, seat, it) for seat, it in decisions.items()}
        running = {seat: clock for seat, clock in clocks.items() if clock}
        if not running:
            return None
        end, allowed = min(running.values())
        return {"left": round(end - now, 1), "of": allowed, "seats": [*running]}


def game_of(view: View) -> Json:
    rules = view._rules
    return {
        "id": rules.id,
        "name": rules.name,
        "options": view.options,
        "names": [player.name for player in view.players],
        "you": view.seat,
        "score": rules.score_name,
        "stake": "Bet" if "call" in rules.verbs else "Stake",
    }


def _with_company(room: Room, table: HostedTable) -> Json:
    data = settings_of(table)
    for number, (player, seat) in enumerate(zip(data["players"], table.state.seats, strict=True)):
        player |= {
            "stack": seat.stack,
            "here": bool(seat.bot or room.connected[number]),
            "ready": number in room.ready,
        }
    return data | {
        "chooser": table.state.chooser,
        "spectators": room.pages[None],
        "least": table.least_stack(),
        "stalled": not table.ready_to_play() and table.games_left() != 0,
        "called_off": bool(table.latest and table.latest.called_off),
        "hints_allowed": hints_allowed(table),
        "pace": room.timing.pace,
    }
