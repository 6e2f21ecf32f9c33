"""Keeps a table moving: the bots' turns, the clock, the next deal, and a host who has gone."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Iterator
from functools import partial
from random import Random
from typing import Any

from prial._errors import PrialError
from prial._evening.hosted import absence, claims, controls, seating, takeover
from prial._evening.hosted.holders import holder_at
from prial._evening.hosted.table import HostedTable
from prial._web.data import Json
from prial._web.tables.bots import Bots
from prial._web.tables.live_table import LiveTable
from prial._web.tables.workers import view_for_worker

log = logging.getLogger("prial")
Duty = tuple[float, Callable[[HostedTable], None]]  # when, and what
_WHIMS = Random()  # how long a bot pauses
_TO_TOP_UP = 3  # times the usual pause between games
_RETRY = 2  # seconds after a failed write
_EARLY = 0.002  # seconds by which a timer may be


class Scheduler:
    """One timer, set for the next thing that the state makes due, so a restart loses nothing."""

    def __init__(self, live: LiveTable, bots: Bots) -> None:
        self._live, self._bots = live, bots
        self._clock, self._timing, self._presence = live.clock, live.timing, live.presence
        self._timer: asyncio.Handle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._tending = self._stopped = False
        self._thinking: set[str] = set()
        self._owed: dict[str, tuple[float, float]] = {}  # since when, and a bot's pause
        self._turn_clock = 0  # the setting under which those are owed
        self._asked_at: float | None = None  # for the controls
        self._rest_until = 0.0
        live.on_change = self.plan

    def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()
        for task in self._tasks:
            task.cancel()

    def plan(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._stopped:
            return
        if not (table := self._live.committed):
            # A write is under way, and will bring this back here, or it has failed.
            if self._presence.is_attended():
                self._timer = self._clock.call_later(_RETRY, self._wake)
        elif duty := self._next_duty(table):
            delay = max(duty[0], self._rest_until) - self._clock.now()
            self._timer = self._clock.call_later(delay, self._wake)

    def _next_duty(self, table: HostedTable) -> Duty | None:
        self._start_clocks(table)
        return min(self._duties(table), key=lambda duty: duty[0], default=None)

    def _start_clocks(self, table: HostedTable) -> None:
        now, state = self._clock.now(), table.state
        if state.takeover_by is None:
            self._asked_at = None
        elif self._asked_at is None:
            self._asked_at = now
        if state.clock != self._turn_clock:  # a shorter clock must not run out at once
            self._turn_clock, self._owed = state.clock, {}
        # A person's time runs only while someone else is there to be kept waiting.
        self._owed = {
            decision: self._owed.get(decision)
            or (max(now, self._live.shown_at), _WHIMS.uniform(0.5, 1.5))
            for seat, decision in table.decisions().items()
            if not state.paused and self._presence.is_attended(besides=seat)
        }

    def deadlines(self, table: HostedTable) -> dict[int, float]:
        """When the time runs out, for each person who is on the clock."""
        if not (table.state.clock and (allowed := table.seconds_allowed())):
            return {}
        return {
            seat: max(self._owed[decision][0], self._clock.awake_since()) + allowed
            for seat, decision in table.decisions().items()
            if decision in self._owed and table.state.seats[seat].is_person
        }

    def takeover_at(self, table: HostedTable) -> float | None:
        """When whoever has asked for the controls will have them."""
        if self._asked_at is None:
            return None
        unanswered = max(self._asked_at, self._clock.awake_since()) + self._timing.takeover
        return max(unanswered, self._presence.idle_from(table.state.host))

    def next_game_at(self, table: HostedTable) -> float | None:
        if not table.can_move_on():
            return None
        presence, seats = self._presence, table.state.seats
        people = [at for at, seat in enumerate(seats) if seat.is_person]
        waited_for = {at for at in people if presence.connected[at] and seats[at].is_willing}
        if not table.latest or (presence.ready and presence.ready >= waited_for):
            return 0
        if len(people) == 1 and presence.pages[people[0]] and waited_for:
            return None  # alone with bots, a player looks for as long as they like
        least = table.least_stack()
        short = any(seats[at].stack < least for at in waited_for)
        linger = self._timing.linger * (_TO_TOP_UP if short else 1)
        return max(self._live.shown_at, self._clock.awake_since()) + linger * self._timing.pace

    def _duties(self, table: HostedTable) -> Iterator[Duty]:
        if table.state.closed or not self._presence.is_attended():
            return
        if succession := self._succession(table):
            yield succession
        if (when := self.takeover_at(table)) is not None:
            yield when, takeover.grant
        if (when := self.next_game_at(table)) is not None:
            yield when, self._move_on
        if table.state.claims:
            first = min(claim.expires for claim in table.state.claims)
            yield self._clock.now() + first - self._clock.wall(), partial(claims.expire, now=first)
        yield from self._turns(table)

    def _turns(self, table: HostedTable) -> Iterator[Duty]:
        state, deadlines = table.state, self.deadlines(table)
        for number, decision in table.decisions().items():
            if decision not in self._owed:
                continue
            seat, (since, pause) = state.seats[number], self._owed[decision]
            if seat.bot and not seat.left and state.chooser is None:
                if decision not in self._thinking:
                    yield 0, partial(self._start_thinking, seat=number, decision=decision)
            elif (
                seat.bot
                or seat.away
                or seat.left
                or not table.decision_of(holder_at(state, number))
            ):
                yield since + pause * self._timing.pace, partial(absence.play_safe, seat=number)
            elif number in deadlines:
                there = bool(self._presence.connected[number])
                run_out = partial(absence.run_out_of_time, number=number, connected=there)
                yield deadlines[number], run_out

    def _succession(self, table: HostedTable) -> Duty | None:
        """An absent host's controls go to a person who is here."""
        presence, state = self._presence, table.state
        is_away = state.seats[state.host].away
        if presence.pages[state.host] and not is_away:  # until that page closes, which replans
            return None
        due = 0 if is_away else presence.absent_from(state.host)
        for at, seat in enumerate(state.seats):
            if seat.is_person and not seat.away and at != state.host and presence.is_here(at):
                return due, partial(controls.stand_in, seat=at)
        return None

    def _move_on(self, table: HostedTable) -> None:
        for number, seat in enumerate(table.state.seats):
            if seat.is_person and seat.is_willing and self._presence.is_absent(number):
                seating.mark_away(table, number)
        table.move_on()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _wake(self) -> None:
        if not self._tending:
            self._tending = True
            self._spawn(self._tend())

    async def _tend(self) -> None:
        try:
            async with self._live.held() as table:
                if (duty := self._next_duty(table)) and duty[0] <= self._clock.now() + _EARLY:
                    duty[1](table)
        except Exception as error:
            self._rest(error)
        finally:
            self._tending = False
            self.plan()

    def _rest(self, error: Exception) -> None:
        self._rest_until = self._clock.now() + _RETRY
        if not isinstance(error, PrialError):
            log.exception("Table %d could not move on", self._live.id)

    def _start_thinking(self, table: HostedTable, seat: int, decision: str) -> None:
        self._thinking.add(decision)
        level, view = table.state.seats[seat].bot, view_for_worker(table, seat)
        self._spawn(self._think(level, view, seat, decision))

    async def _think(self, level: str | None, view: Json, seat: int, decision: str) -> None:
        """The thinking is done during the pause, and outside the lock."""
        since, pause = self._owed.get(decision, (0, 0))
        try:
            try:
                action = await self._bots.think(level, view)
            except Exception as error:
                log.error("A bot failed, so it plays safe: %r", error)
                action = None
            await self._clock.sleep(since + pause * self._timing.pace - self._clock.now())
            async with self._live.held() as table:
                if table.decisions().get(seat) == decision and not table.state.paused:
                    if action:
                        table.answer(seat, action)
                    else:
                        absence.play_safe(table, seat)
        except Exception as error:
            self._rest(error)
        finally:
            self._thinking.discard(decision)
            self.plan()
