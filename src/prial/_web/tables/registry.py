"""All of a server's tables, and what they share."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from prial._errors import PrialError
from prial._evening.hosted.holders import Holder, holder_of
from prial._evening.hosted.secrets import hashed
from prial._evening.hosted.table import HostedTable
from prial._evening.refusals import NotFound, TooMany
from prial._web.clock import TICK, Clock
from prial._web.http.errors import Unauthorized
from prial._web.http.limits import Connections, Limits, Rates, Timing
from prial._web.tables.bots import Bots
from prial._web.tables.caller import Caller
from prial._web.tables.live_table import LiveTable
from prial._web.tables.scheduler import Scheduler
from prial._web.tables.store import Store
from prial._web.tables.workers import Workers


class Registry:
    def __init__(
        self,
        data: Path,
        limits: Limits | None = None,
        timing: Timing | None = None,
        public_url: str | None = None,
        lan_url: str | None = None,
        clock: Clock | None = None,
        own_bots: Collection[str] = (),
    ) -> None:
        self.bots = Bots(own_bots)
        self.limits, self.timing = limits or Limits(), timing or Timing()
        self.public_url, self.lan_url, self.clock = public_url, lan_url, clock or Clock()
        self.rates, self.connections = Rates(self.limits, self.clock), Connections(self.limits)
        self.store = Store(data, self.clock)
        self.coach = Workers(1, niceness=6, patience=60)
        self.study = Workers(1, niceness=10, patience=60)  # so that no hint waits for a review
        self.loaded: dict[str, tuple[LiveTable, Scheduler]] = {}  # by the hash of the link
        self.closing = False
        self._tables = self.store.read.count()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        chores = [asyncio.create_task(chore) for chore in (self._tick(), self._sweep())]
        try:
            yield
        finally:
            for chore in chores:
                chore.cancel()
            for _, scheduler in self.loaded.values():
                scheduler.stop()
            await asyncio.gather(self.bots.close(), self.coach.close(), self.study.close())
            self.store.close()

    def release_waiters(self) -> None:
        """Answers every waiting request, so that the server can stop."""
        self.closing = True
        self.coach.refuse_work()
        self.study.refuse_work()
        for live, _ in self.loaded.values():
            live.announce()

    async def add(
        self, table: HostedTable, address: str, link: str, group_id: int | None = None
    ) -> None:
        self.rates.tables.take(address)
        if self._tables >= self.limits.tables:
            raise TooMany(f"This server holds {self.limits.tables:,} tables, which is its limit.")
        self._tables += 1
        try:
            await self.store.add(hashed(link), table, group_id)
        except PrialError:
            self._tables -= 1
            raise

    async def caller(self, address: str, link: str, token: str | None) -> Caller:
        """A seat spends its own allowance, so nobody at the same address can use it up."""
        try:
            live, scheduler = self.find(link)
            holder = self._holder(live, await live.settled(), token)
        except PrialError:
            self.rates.address.take(address)
            raise
        if (seat := holder.seat) is None:
            self.rates.address.take(address)
        else:
            self.rates.seat.take((live.id, seat))
        caller = Caller(address, live, scheduler, holder)
        was_absent = live.presence.is_absent(seat)
        live.see(seat)
        if was_absent:
            await caller.welcome_back()
        return caller

    def _holder(self, live: LiveTable, table: HostedTable, token: str | None) -> Holder:
        if token is None:
            return Holder()
        if holder := holder_of(table.state, token, self.store.read.latest_of(live.id, table.state)):
            return holder
        raise Unauthorized("That token belongs to no seat at this table.")

    def find(self, link: str) -> tuple[LiveTable, Scheduler]:
        key = hashed(link)
        if key not in self.loaded:
            table_id = self.store.read.find(key)
            if table_id is None:
                raise NotFound("There is no such table. Check the link, or ask the host for it.")
            if len(self.loaded) >= self.limits.tables_in_memory and not self._unload(0):
                raise TooMany("This server has all the tables in play that it can hold.")
            live = LiveTable(self.store, self.clock, self.timing, table_id, self.bots.labels)
            self.loaded[key] = live, Scheduler(live, self.bots)
        return self.loaded[key]

    def discard(self, tables: Collection[int]) -> None:
        """Tells anyone at these that they have been deleted."""
        for key in [key for key, (live, _) in self.loaded.items() if live.id in tables]:
            live, scheduler = self.loaded.pop(key)
            scheduler.stop()
            live.discard()

    def _unload(self, idle: float) -> int:
        since = self.clock.now() - idle
        unused = [
            key
            for key, (live, _) in self.loaded.items()
            if live.presence.last_seen < since and not live.is_in_use
        ]
        for key in unused:
            self.loaded.pop(key)[1].stop()
        return len(unused)

    async def _tick(self) -> None:
        while True:
            self.clock.awake_since()
            await self.clock.sleep(TICK)

    async def _sweep(self) -> None:
        timing = self.timing
        while True:
            await self.clock.sleep(timing.sweep)
            self._unload(timing.idle)
            self.rates.sweep()
            with suppress(PrialError):  # the store has logged it
                self.discard(await self.store.expire_groups(timing.keep_group))
                loaded = {live.id for live, _ in self.loaded.values()}
                gone = await self.store.expire(timing.keep_played, timing.keep_unplayed, loaded)
                self._tables -= len(gone)
                self.discard(gone)  # one may have been opened while it was being deleted
