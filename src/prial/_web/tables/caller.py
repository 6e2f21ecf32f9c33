"""Who is asking, and at which table."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from prial._evening.hosted import seating, takeover
from prial._evening.hosted.holders import Holder, still_holds
from prial._evening.hosted.table import HostedTable
from prial._web.http.errors import Unauthorized
from prial._web.tables.live_table import LiveTable
from prial._web.tables.scheduler import Scheduler


@dataclass(frozen=True)
class Caller:
    address: str
    live: LiveTable
    scheduler: Scheduler
    holder: Holder

    @property
    def seat(self) -> int | None:
        """None is a spectator. To decide which cards they see, ask `holder`."""
        return self.holder.seat

    def check_still_seated(self, table: HostedTable) -> None:
        """They may have been removed while they waited, or their seat claimed."""
        if not still_holds(table.state, self.holder):
            raise Unauthorized("You are no longer seated at this table.")

    async def table(self) -> HostedTable:
        """For reading, until the caller next awaits."""
        table = await self.live.settled()
        self.check_still_seated(table)
        return table

    @asynccontextmanager
    async def acting(self) -> AsyncIterator[tuple[HostedTable, int]]:
        """The table, held for a change by the caller's seat."""
        assert self.seat is not None
        async with self.live.held() as table:
            self.check_still_seated(table)
            yield table, self.seat
            self.live.presence.see_acting(self.seat)
            if self.seat == table.state.host:  # who is plainly here
                takeover.withdraw(table, self.seat)

    async def welcome_back(self) -> None:
        """Deals in again a player who was absent, and gives a host back the controls."""
        if self.seat is not None and seating.is_missed(await self.live.settled(), self.seat):
            async with self.live.held() as table:
                if seating.is_missed(table, self.seat):
                    seating.come_back(table, self.seat)
