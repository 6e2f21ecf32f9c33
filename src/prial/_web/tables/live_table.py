"""A table in memory. Every change to it goes through `held`: to the disk, and then to its pages."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from time import perf_counter

from prial._errors import PrialError
from prial._evening.hosted.latest import Latest
from prial._evening.hosted.records import Changes
from prial._evening.hosted.table import HostedTable
from prial._evening.refusals import NotFound
from prial._web.clock import Clock
from prial._web.http.limits import Timing
from prial._web.tables.presence import Presence
from prial._web.tables.reader import StoredGame, checking
from prial._web.tables.store import Store
from prial._web.updates.broadcast import Broadcast
from prial._web.updates.snapshots import Snapshots

_SLICE = 0.002  # seconds of replaying, before other tables have their turn
_PRESENTED = 200  # actions, which is enough to fill a page's log


class LiveTable:
    """Writers hold its lock, and readers wait them out: nobody sees what is not yet on the disk."""

    def __init__(
        self, store: Store, clock: Clock, timing: Timing, table_id: int, bots: tuple[str, ...]
    ) -> None:
        self.store, self.clock, self.timing, self.id = store, clock, timing, table_id
        self.bots = bots  # those that its host may seat
        self._table: HostedTable | None = None  # until it is needed, and after a failed write
        self._lock, self._saving, self._deleted = asyncio.Lock(), False, False
        self.version = 0  # rises with every stored change
        self.edition = 0  # rises with any change to the seats, the settings or the phase
        self.shown_at = clock.now()  # when the pages will have caught up with the game
        self._shown: object = ()  # the hands that were shown after the last game
        self.presence = Presence(clock, timing.absence)
        self.broadcast, self.snapshots = Broadcast(), Snapshots()
        self.on_change: Callable[[], None] = lambda: None
        self._watchers: set[asyncio.Event] = set()

    @property
    def committed(self) -> HostedTable | None:
        """The table, for those who cannot wait for the lock, if it is as on the disk."""
        return None if self._saving or self._deleted else self._table

    async def settled(self) -> HostedTable:
        """Waits out a write. The table is as on the disk until the caller next awaits."""
        if table := self.committed:
            return table
        async with self.held() as table:
            return table

    @asynccontextmanager
    async def held(self) -> AsyncIterator[HostedTable]:
        """The block must not await. Whatever it changes is then stored, and announced."""
        async with self._lock:
            if self._deleted:
                raise NotFound("This table has been deleted.")
            table = self._table or await self._load()
            try:
                yield table
            except BaseException as error:
                if table.take_changes() or not isinstance(error, PrialError):
                    self._forget()
                raise
            if changes := table.take_changes():
                await self._commit(table, changes)

    async def _commit(self, table: HostedTable, changes: Changes) -> None:
        self._saving = True
        try:
            await self.store.save(self.id, self.version + 1, changes)
        except BaseException:
            self._forget()
            raise
        finally:
            self._saving = False
        self.version += 1
        if changes.state and changes.state.shown != self._shown:  # there is more to look at
            self._shown, self.shown_at = changes.state.shown, max(self.shown_at, self.clock.now())
        self.edition += bool(changes.state or changes.results)
        if changes.starts:
            self.presence.ready.clear()
        if table.latest and (seconds := self.broadcast.follow(table.latest)):
            # Whoever has just acted had seen it all, so earlier pauses are over.
            self.shown_at = self.clock.now() + seconds * self.timing.pace
        self.announce()

    def _forget(self) -> None:
        """The disk is the truth, so the next to want the table reads it again."""
        self._table = None
        self.announce()

    def discard(self) -> None:
        self._deleted = True
        self.announce()

    async def _load(self) -> HostedTable:
        """Only the latest game is read, however long the evening."""
        read = self.store.read
        with checking(self.id):
            state, version, remarks = read.table(self.id)
            stored = read.game(self.id, state.secret, state.games) if state.games else None
            table = HostedTable(state, await self._replayed(stored) if stored else None, remarks)
            table.check_whole()
        self.broadcast.skip_to_present()
        self._table, self.version = table, version
        self.edition += 1
        self.on_change()
        return table

    async def _replayed(self, stored: StoredGame) -> Latest:
        latest, since, presenting = stored.dealt(), perf_counter(), False
        for answer in stored.answers:
            latest.replay(answer)
            # A presenter skips old deals, but takes in the latest all at once, however long it is.
            to_come = len(stored.answers) - latest.actions
            presenting |= to_come < _PRESENTED or latest.actions_in_deal > _PRESENTED
            if presenting:
                self.broadcast.follow(latest)
            if perf_counter() - since > _SLICE:
                await asyncio.sleep(0)
                since = perf_counter()
        latest.end_as(stored.result)
        self.broadcast.follow(latest)
        return latest

    def announce(self) -> None:
        self.on_change()
        for changed in self._watchers:
            changed.set()

    def announce_presence(self) -> None:
        self.edition += 1
        self.announce()

    def see(self, seat: int | None) -> None:
        was_here = self.presence.is_here(seat)
        self.presence.see(seat)
        if not was_here:
            self.on_change()

    @property
    def is_in_use(self) -> bool:
        recent = self.clock.now() - self.presence.last_seen < self.timing.absence
        return recent or bool(self._watchers) or self._lock.locked()

    @contextmanager
    def connection(self, seat: int | None, page: bool) -> Iterator[asyncio.Event]:
        """Gives an event that is set at every change."""
        changed = asyncio.Event()
        self._watchers.add(changed)
        self.presence.connect(seat, page)
        try:
            if page:
                self.announce_presence()
            yield changed
        finally:
            self._watchers.discard(changed)
            self.presence.disconnect(seat, page)
            if page:
                self.announce_presence()
            elif not (self._table and self._table.phase == "playing"):
                self.on_change()  # the next game may have been waiting for them
