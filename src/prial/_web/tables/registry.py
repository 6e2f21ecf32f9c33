"""All of a server's tables, and what they share."""

import asyncio
import os
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from time import monotonic

from prial._errors import PrialError
from prial._evening.hosted.secrets import hashed, new_link
from prial._evening.hosted.table import HostedTable
from prial._web.http.errors import NotFound, TooMany, Unauthorized
from prial._web.http.limits import Limits, Rates, Timing
from prial._web.tables.live_table import LiveTable
from prial._web.tables.scheduler import Scheduler
from prial._web.tables.store import Store
from prial._web.tables.workers import Workers


@dataclass(frozen=True)
class Caller:
    """Who is asking, and at which table. With no seat, it is a spectator."""

    address: str
    live: LiveTable
    scheduler: Scheduler
    token: str | None
    seat: int | None

    def check_still_seated(self) -> None:
        """For use under the lock, since the host may have removed them meanwhile."""
        if self.seat is not None and self.live.table.state.seats[self.seat].left:
            raise Unauthorized("You are no longer seated at this table.")


class Registry:
    def __init__(
        self,
        data: Path,
        limits: Limits | None = None,
        timing: Timing | None = None,
        public_url: str | None = None,
        lan_url: str | None = None,
    ) -> None:
        self.limits, self.timing = limits or Limits(), timing or Timing()
        self.public_url, self.lan_url = public_url, lan_url
        self.store, self.rates = Store(data), Rates(self.limits)
        self.bots = Workers(max(1, min(4, (os.cpu_count() or 2) - 1)), niceness=1, patience=20)
        self.coach = Workers(1, niceness=6, patience=60)
        self.loaded: dict[str, tuple[LiveTable, Scheduler]] = {}
        self.closing = False
        self._tables = self.store.read.count()
        self._connections: Counter[str] = Counter()
        self._in_all = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        sweeper = asyncio.create_task(self._sweep())
        try:
            yield
        finally:
            sweeper.cancel()
            for _, scheduler in self.loaded.values():
                scheduler.stop()
            self.bots.close()
            self.coach.close()
            self.store.close()

    def release_waiters(self) -> None:
        """Answers every waiting request, so that the server can stop."""
        self.closing = True
        self.coach.close()
        for live, _ in self.loaded.values():
            live.ring()

    async def add(self, table: HostedTable, address: str) -> str:
        """Returns the new table's link."""
        self.rates.tables.take(address)
        if self._tables >= self.limits.tables:
            raise TooMany(f"This server holds {self.limits.tables:,} tables, which is its limit.")
        link = new_link()
        self._tables += 1
        try:
            await self.store.add(hashed(link), table)
        except PrialError:
            self._tables -= 1
            raise
        return link

    async def caller(
        self, address: str, link: str, token: str | None, fresh_page: bool = False
    ) -> Caller:
        """A seat spends its own allowance, so nobody at the same address can use it up."""
        try:
            live, scheduler = self._live(link)
            if token is None:
                self.rates.address.take(address)
            seat = await live.admit(token, fresh_page)
        except PrialError:
            self.rates.address.take(address)
            raise
        if seat is not None:
            self.rates.seat.take((live.id, seat))
        return Caller(address, live, scheduler, token, seat)

    def _live(self, link: str) -> tuple[LiveTable, Scheduler]:
        key = hashed(link)
        if key not in self.loaded:
            table_id = self.store.read.find(key)
            if table_id is None:
                raise NotFound("There is no such table. Check the link, or ask the host for it.")
            if len(self.loaded) >= self.limits.tables_in_memory and not self._unload(0):
                raise TooMany("This server has all the tables in play that it can hold.")
            live = LiveTable(self.store, self.timing, table_id)
            self.loaded[key] = live, Scheduler(live, self.bots)
        return self.loaded[key]

    def _unload(self, idle: float) -> int:
        since = monotonic() - idle
        unused = [
            key
            for key, (live, _) in self.loaded.items()
            if live.touched < since and not live.is_in_use
        ]
        for key in unused:
            self.loaded.pop(key)[1].stop()
        return len(unused)

    async def _sweep(self) -> None:
        timing = self.timing
        while True:
            await asyncio.sleep(timing.sweep)
            self._unload(timing.idle)
            self.rates.sweep()
            with suppress(PrialError):  # the store has logged it
                loaded = {live.id for live, _ in self.loaded.values()}
                gone = await self.store.expire(timing.keep_played, timing.keep_unplayed, loaded)
                self._tables -= len(gone)
                for key in [key for key, (live, _) in self.loaded.items() if live.id in gone]:
                    self.loaded.pop(key)[1].stop()  # it was opened while being deleted

    @contextmanager
    def line_from(self, address: str) -> Iterator[None]:
        """Counts a socket, or a request that waits."""
        limits = self.limits
        if self._in_all >= limits.connections:
            raise TooMany("This server has all the connections that it can hold.")
        if self._connections[address] >= limits.connections_per_address:
            raise TooMany("Your address has too many connections open.")
        self._connections[address] += 1
        self._in_all += 1
        try:
            yield
        finally:
            self._in_all -= 1
            self._connections[address] -= 1
            if not self._connections[address]:
                del self._connections[address]

    def check_room_for(self, caller: Caller) -> None:
        open_now, limits = caller.live.connected[caller.seat], self.limits
        if caller.seat is None and open_now >= limits.spectators:
            raise TooMany(f"This table has {limits.spectators} spectators, which is its limit.")
        if caller.seat is not None and open_now >= limits.connections_per_seat:
            raise TooMany("This seat is open in too many places. Close a tab.")
