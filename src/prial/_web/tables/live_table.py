"""A table in memory: its lock, its version, and who is connected to it."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from time import monotonic

from prial._errors import PrialError
from prial._evening.hosted import seating
from prial._evening.hosted.records import Changes
from prial._evening.hosted.table import HostedTable
from prial._web.http.errors import Unauthorized
from prial._web.http.limits import Timing
from prial._web.tables.store import Store
from prial._web.updates.snapshots import Snapshots

Bell = Callable[[], None]


class LiveTable:
    """Writers hold its lock, and readers wait them out: nobody sees what is not yet on the disk."""

    def __init__(self, store: Store, timing: Timing, table_id: int) -> None:
        self.store, self.timing, self.id = store, timing, table_id
        self._table: HostedTable | None
        self._table, self.version = store.read.load(table_id)
        self._lock, self._saving = asyncio.Lock(), False
        self.edition = 0  # rises with any change to who is here, or to the settings
        self.snapshots = Snapshots()
        self.on_change: Callable[[], None] = lambda: None
        self.bells: set[Bell] = set()
        self.connected: Counter[int | None] = Counter()  # by seat; None is spectators
        self.pages: Counter[int | None] = Counter()  # those connections that are browsers
        self.ready: set[int] = set()  # for the next game
        # After a restart, everyone has the usual time to come back.
        self._opened = self.touched = monotonic()
        self._seen: dict[int | None, float] = {}
        self._gone: set[int | None] = set()  # whose page has closed

    @property
    def table(self) -> HostedTable:
        if self._table is None:
            self._table, self.version = self.store.read.load(self.id)
            self.edition += 1
        return self._table

    @property
    def is_changing(self) -> bool:
        return self._saving or bool(self._table and self._table.changes)

    @property
    def committed(self) -> HostedTable | None:
        """The table, for those who cannot wait for the lock, if it is as on the disk."""
        return None if self.is_changing else self._table

    @asynccontextmanager
    async def held(self) -> AsyncIterator[HostedTable]:
        """Whatever is changed inside is stored, and announced, on the way out."""
        async with self._lock:
            table = self.table
            try:
                yield table
            except BaseException as error:
                if table.changes or not isinstance(error, PrialError):
                    self._table = None
                    self._ring_bells()
                raise
            if table.changes:
                await self._commit(table)

    async def settled(self) -> HostedTable:
        """Waits out a write. The table is as on the disk until the caller next awaits."""
        async with self.held() as table:
            return table

    async def _commit(self, table: HostedTable) -> None:
        changes, table.changes, self._saving = table.changes, Changes(), True
        try:
            await self.store.save(self.id, self.version + 1, table.state, changes)
        except BaseException:
            self._table = None  # the disk is the truth, so the next look reads it again
            self.on_change()
            self._ring_bells()
            raise
        finally:
            self._saving = False
        self.version += 1
        self.edition += changes.state
        if changes.starts:
            self.ready.clear()
        self.ring()

    def ring(self) -> None:
        self.on_change()
        self._ring_bells()

    def _ring_bells(self) -> None:
        for bell in self.bells:
            bell()

    def stir(self) -> None:
        """Announces a change that is not stored, such as a connection."""
        self.edition += 1
        self.ring()

    async def admit(self, token: str | None, fresh_page: bool = False) -> int | None:
        """The token's seat, or None for a spectator. A player who was absent is welcomed back."""
        table = self.committed or await self.settled()
        seat = None if token is None else self.seat_of(token)
        if seat is not None and _is_missed(table, seat):
            async with self.held() as table:
                returning = fresh_page or not self.is_present(seat)
                if returning and _is_missed(table, seat) and not table.state.closed:
                    seating.come_back(table, seat)
                self.see(seat)
        else:
            self.see(seat)
        return seat

    def seat_of(self, token: str) -> int:
        seat = seating.seat_of(self.table, token)
        if seat is None:
            raise Unauthorized("That token belongs to no seat at this table.")
        return seat

    def see(self, seat: int | None) -> None:
        was_here = self.is_here(seat)
        self._seen[seat] = self.touched = monotonic()
        self._gone.discard(seat)
        if not was_here:
            self.on_change()

    def is_here(self, seat: int | None) -> bool:
        """A page is here while it is connected, and a script for a while after each request."""
        if self.connected[seat]:
            return True
        heard_of = seat is not None and seat in self._seen and seat not in self._gone
        return heard_of and self.is_present(seat)

    def absent_from(self, seat: int | None) -> float:
        """Whoever has gone has a while to come back, before they lose anything by it."""
        last = monotonic() if self.connected[seat] else self._seen.get(seat, self._opened)
        return last + self.timing.absence

    def is_present(self, seat: int | None) -> bool:
        return bool(self.connected[seat]) or self.absent_from(seat) > monotonic()

    def is_attended(self, besides: int = -1) -> bool:
        return any(seat != besides and self.is_here(seat) for seat in self._seen)

    @property
    def is_in_use(self) -> bool:
        recent = monotonic() - self.touched < self.timing.absence
        return recent or bool(self.bells) or self._lock.locked()

    @contextmanager
    def connection(self, seat: int | None, bell: Bell, page: bool) -> Iterator[None]:
        """The bell rings at every change. It holds nothing, however far behind its reader is."""
        self.bells.add(bell)
        self.connected[seat] += 1
        self.pages[seat] += page
        try:
            if page:
                self.stir()
            yield
        finally:
            self.see(seat)
            self.bells.discard(bell)
            self.connected[seat] -= 1
            self.pages[seat] -= page
            if page:
                self._gone.add(seat)
                self.stir()
            elif not (self._table and self._table.phase == "playing"):
                self.on_change()  # the next game may have been waiting for them


def _is_missed(table: HostedTable, seat: int) -> bool:
    return table.state.seats[seat].away or seat == table.state.absent_host
