"""One open page: what it has been told, and so its next message, whether by socket or by poll."""

from contextlib import ExitStack
from weakref import WeakKeyDictionary

from prial._engine.game import referee_of
from prial._evening.hosted.seating import is_full
from prial._evening.hosted.showing import unshown
from prial._evening.hosted.table import HostedTable
from prial._web.data import Json
from prial._web.scene.prompts import prompt
from prial._web.tables.caller import Caller
from prial._web.tables.live_table import LiveTable
from prial._web.updates.settings import hints_allowed, settings_of

_SUMMARIES: WeakKeyDictionary[LiveTable, tuple[int, Json]] = WeakKeyDictionary()  # by edition


class OpenPage:
    """Its seat counts as connected until this is closed."""

    def __init__(self, caller: Caller) -> None:
        self.caller, live = caller, caller.live
        with ExitStack() as opening:
            self._outbox = opening.enter_context(live.broadcast.outbox(caller.holder))
            self.changed = opening.enter_context(live.connection(caller.seat, page=True))
            self.close = opening.pop_all().close
        self.sending_since: float | None = None  # while a socket has yet to take a message
        self._is_new = True
        self._edition = self._remark = 0
        self._decision: str | None = None

    async def message(self) -> Json:
        """All that is new, so a slow reader gets one message for all that it has missed."""
        caller, live, seat = self.caller, self.caller.live, self.caller.seat
        if self._is_new:
            await caller.welcome_back()
        table = await caller.table()
        self.changed.clear()
        message: Json = {"version": live.version, "timer": _timer(caller, table)}
        if self._edition != live.edition:
            own: Json = {"you": seat, "takeover": _takeover(caller, table)}
            own["can_show"] = bool(unshown(table, caller.holder))
            self._edition, message["table"] = live.edition, _summary(live, table) | own
        if table.remarks and table.remarks[-1].number > self._remark:
            message["remarks"] = [it for it in table.remarks if it.number > self._remark]
            self._remark = table.remarks[-1].number
        message |= live.broadcast.take(self._outbox)
        decision = table.decision_of(caller.holder)
        if decision != self._decision or self._is_new:
            message["decision"] = decision and {"id": decision, **_asked(table, seat)}
        self._decision, self._is_new = decision, False
        return message


def _timer(caller: Caller, table: HostedTable) -> Json | None:
    scheduler, now = caller.scheduler, caller.live.clock.now()
    if not table.decisions():
        when = scheduler.next_game_at(table)
        return None if when is None else {"left": max(0, when - now), "of": 0, "seats": []}
    if not (deadlines := scheduler.deadlines(table)):
        return None
    left = round(min(deadlines.values()) - now, 1)
    return {"left": left, "of": table.seconds_allowed(), "seats": [*deadlines]}


def _takeover(caller: Caller, table: HostedTable) -> Json | None:
    if (when := caller.scheduler.takeover_at(table)) is None:
        return None
    return {"by": table.state.takeover_by, "left": round(when - caller.live.clock.now(), 1)}


def _asked(table: HostedTable, seat: int | None) -> Json:
    if (latest := table.latest) and table.phase == "playing":
        referee, player = referee_of(latest.game), latest.players[seat]
        return prompt(referee.legal_actions(player), referee.position(), player)
    return {"step": "choose", "choices": []}


def _summary(live: LiveTable, table: HostedTable) -> Json:
    """The seats and settings, worked out once for all of a table's pages."""
    edition, summary = _SUMMARIES.get(live, (0, {}))
    if edition == live.edition:
        return summary
    state, presence, summary = table.state, live.presence, settings_of(table)
    for number, (player, seat) in enumerate(zip(summary["players"], state.seats, strict=True)):
        player |= {
            "stack": seat.stack,
            "here": bool(seat.bot or presence.connected[number]),
            "ready": number in presence.ready,
        }
    summary |= {
        "recipe": state.recipes.get(state.game or ""),
        "full": is_full(state),
        "chooser": state.chooser,
        "spectators": presence.pages[None],
        "bots": live.bots,
        "least": table.least_stack(),
        "stalled": not table.ready_to_play() and table.games_left() != 0,
        "called_off": bool(table.latest and table.latest.called_off),
        "hints_allowed": hints_allowed(table),
        "pace": live.timing.pace,
    }
    _SUMMARIES[live] = live.edition, summary
    return summary
