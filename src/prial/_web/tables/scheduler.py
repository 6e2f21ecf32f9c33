"""Keeps a table moving: the bots' turns, the clock, the next deal, and a host who has gone."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from time import monotonic

from prial._engine.view import View
from prial._errors import PrialError
from prial._evening.hosted import absence, controls, seating
from prial._evening.hosted.table import HostedTable
from prial._web.scene.pacing import pauses
from prial._web.tables.live_table import LiveTable
from prial._web.tables.workers import Workers, think

log = logging.getLogger("prial")
Duty = tuple[float, Callable[[HostedTable], None]]  # when, and what
_WHIMS = Random()  # how long a bot pauses
_TO_TOP_UP = 3  # times the usual pause between games
_RETRY = 2  # seconds after a failed write


class Scheduler:
    def __init__(self, live: LiveTable, bots: Workers) -> None:
        self._live, self._bots, self._timing = live, bots, live.timing
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._tending = self._stopped = False
        self._thinking: set[str] = set()
        self._told = 0, 0  # the game, and how many of its events have been shown
        self._shown_at = monotonic()  # when the pages will have caught up
        self._owed: dict[str, tuple[float, float]] = {}  # since when, and a bot's pause
        self._rest_until = 0.0
        self._clock = live.table.state.clock
        if latest := live.table.latest:
            self._told = latest.start.number, len(latest.events())
        live.on_change = self.plan
        self.plan()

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
            if self._live.is_attended():
                self._timer = asyncio.get_running_loop().call_later(_RETRY, self._wake)
            return
        self._keep_up(table)
        if (when := min((duty[0] for duty in self._duties(table)), default=None)) is not None:
            delay = max(when, self._rest_until) - monotonic()
            self._timer = asyncio.get_running_loop().call_later(delay, self._wake)

    def _keep_up(self, table: HostedTable) -> None:
        now, latest = monotonic(), table.latest
        if latest:
            events, (number, told) = latest.events(), self._told
            news = events[told if number == latest.start.number else 0 :]
            if news:
                self._told = latest.start.number, len(events)
                # Whoever has just acted had seen it all, so earlier pauses are over.
                self._shown_at = now + sum(pauses(news)) / 1000 * self._timing.pace
        if table.state.clock != self._clock:  # a shorter clock must not run out at once
            self._clock, self._owed = table.state.clock, {}
        # A person's time runs only while someone else is there to be kept waiting.
        decisions = [
            decision
            for seat, decision in table.decisions().items()
            if not table.state.paused and self._live.is_attended(besides=seat)
        ]
        self._owed = {
            decision: self._owed.get(decision)
            or (max(now, self._shown_at), _WHIMS.uniform(0.5, 1.5))
            for decision in decisions
        }

    def deadline(self, table: HostedTable, seat: int, decision: str) -> tuple[float, float] | None:
        """When a person's time runs out, and how long it is in all."""
        state, latest = table.state, table.latest
        # With only bots to keep waiting, there is no hurry.
        if not state.clock or sum(it.is_person for it in state.seats) < 2:
            return None
        if decision not in self._owed or not state.seats[seat].is_person:
            return None
        slow = state.chooser is not None or (latest and "set" in latest.rules.verbs)
        allowed = state.clock * (2 if slow else 1) * self._timing.second
        return self._owed[decision][0] + allowed, allowed

    def next_game_at(self, table: HostedTable) -> float | None:
        if not table.can_move_on():
            return None
        live, seats = self._live, table.state.seats
        people = [at for at, seat in enumerate(seats) if seat.is_person]
        waited_for = {at for at in people if live.connected[at] and seats[at].is_willing}
        if not table.latest or (live.ready and live.ready >= waited_for):
            return 0
        if len(people) == 1 and live.pages[people[0]] and waited_for:
            return None  # alone with bots, a player looks for as long as they like
        short = any(seats[at].stack < table.least_stack() for at in waited_for)
        linger = self._timing.linger * (_TO_TOP_UP if short else 1)
        return self._shown_at + linger * self._timing.pace

    def _duties(self, table: HostedTable) -> Iterator[Duty]:
        live, state = self._live, table.state
        if state.closed or not live.is_attended():
            return
        if succession := self._succession(table):
            yield succession
        if (when := self.next_game_at(table)) is not None:
            yield when, self._move_on
        for seat, decision in table.decisions().items():
            if decision not in self._owed:
                continue
            guest, (since, pause) = state.seats[seat], self._owed[decision]
            if guest.bot and not guest.left and state.chooser is None:
                if decision not in self._thinking:
                    yield 0, partial(self._start_thinking, seat=seat, decision=decision)
            elif guest.bot or guest.away or guest.left:
                yield since + pause * self._timing.pace, partial(absence.play_safe, seat=seat)
            elif clock := self.deadline(table, seat, decision):
                there = bool(live.connected[seat])
                yield clock[0], partial(absence.run_out_of_time, number=seat, connected=there)

    def _succession(self, table: HostedTable) -> Duty | None:
        """An absent host's controls go to a person who is here."""
        live, state = self._live, table.state
        due = 0 if state.seats[state.host].away else live.absent_from(state.host)
        for number, seat in enumerate(state.seats):
            if seat.is_person and not seat.away and number != state.host and live.is_here(number):
                return due, partial(controls.stand_in, seat=number)
        return None

    def _move_on(self, table: HostedTable) -> None:
        for number, seat in enumerate(table.state.seats):
            if seat.is_person and seat.is_willing and not self._live.is_present(number):
                seating.mark_away(table, number)
        table.move_on()

    def _spawn(self, task: "asyncio.Task[None]") -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _wake(self) -> None:
        if not self._tending:
            self._tending = True
            self._spawn(asyncio.create_task(self._tend()))

    async def _tend(self) -> None:
        try:
            async with self._live.held() as table:
                self._keep_up(table)
                due = min(self._duties(table), key=lambda duty: duty[0], default=None)
                if due and due[0] <= monotonic() + 0.002:
                    due[1](table)
        except Exception as error:
            self._rest(error)
        finally:
            self._tending = False
            self.plan()

    def _rest(self, error: Exception) -> None:
        self._rest_until = monotonic() + _RETRY
        if not isinstance(error, PrialError):
            log.exception("Table %d could not move on", self._live.id)

    def _start_thinking(self, table: HostedTable, seat: int, decision: str) -> None:
        assert table.latest
        self._thinking.add(decision)
        level, view = table.state.seats[seat].bot, table.latest.view(seat)
        self._spawn(asyncio.create_task(self._think(level, view, seat, decision)))

    async def _think(self, level: str | None, view: View, seat: int, decision: str) -> None:
        """The thinking is done during the pause, and outside the lock."""
        since, pause = self._owed.get(decision, (0, 0))
        try:
            try:
                action = await self._bots.run(think, level, view.to_dict())
            except Exception as error:
                log.error("A bot failed, so it plays safe: %r", error)
                action = None
            await asyncio.sleep(since + pause * self._timing.pace - monotonic())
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
