"""A server's groups. One is read from the disk each time, and changed through its latest table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple
from weakref import WeakValueDictionary

from prial._evening.hosted import groups
from prial._evening.hosted.holders import seat_of
from prial._evening.hosted.records import State
from prial._evening.hosted.secrets import evening_link, group_link, hashed
from prial._evening.hosted.table import HostedTable
from prial._evening.refusals import Forbidden, NotFound
from prial._web.http.errors import Unauthorized
from prial._web.tables.reader import StoredGroup
from prial._web.tables.registry import Registry


class Visit(NamedTuple):
    """One request's sight of a group."""

    link: str
    stored: StoredGroup
    state: State  # of its latest evening
    member: int | None
    has_key: bool

    @property
    def is_owner(self) -> bool:
        return self.has_key or groups.is_owner(self.state, self.member)

    def check_owner(self) -> None:
        if self.member is None and not self.has_key:
            raise Unauthorized("This needs the owner's key, or the owner's own token.")
        if not self.is_owner:
            name = self.state.seats[groups.group_of(self.state).owner].name
            raise Forbidden(f"Only the group's owner, {name}, can do that.")


class Groups:
    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def visit(self, link: str, token: str | None) -> Visit:
        """`link` may be that of any of its evenings."""
        read = self._registry.store.read
        if not (stored := read.group(hashed(link))):
            raise NotFound("There is no such group. Check the link, or ask a member for it.")
        state = read.state(stored.table_id)
        member = None if token is None else seat_of(state, token)
        has_key = token is not None and hashed(token) == stored.owner_hash
        if token is not None and member is None and not has_key:
            raise Unauthorized("That token belongs to no member of this group.")
        return Visit(group_link(link), stored, state, member, has_key)

    @asynccontextmanager
    async def changing(self, link: str, token: str | None) -> AsyncIterator[Visit]:
        """No new evening begins meanwhile, which would leave the change behind."""
        async with self._locks.setdefault(group_link(link), asyncio.Lock()):
            visit = self.visit(link, token)
            self._registry.rates.changes.take((visit.link, visit.member, visit.has_key))
            yield visit

    @asynccontextmanager
    async def latest(self, visit: Visit) -> AsyncIterator[HostedTable]:
        live, _ = self._registry.find(evening_link(visit.link, visit.state.evening))
        async with live.held() as table:
            yield table

    def tonight(self, visit: Visit) -> str | None:
        """The link of the evening that is on. One that was left unclosed is over by the morning."""
        registry, state = self._registry, visit.state
        untouched = registry.clock.wall() - visit.stored.touched
        if state.closed or (state.started and untouched > registry.timing.overnight):
            return None
        return evening_link(visit.link, state.evening)

    async def play_again(self, visit: Visit, address: str) -> str:
        if visit.member is None:
            raise Unauthorized("Only a member can start an evening, so this needs their token.")
        if link := self.tonight(visit):
            return link
        async with self.latest(visit) as last:
            if not last.state.closed:
                groups.abandon(last)
        table = groups.next_evening(last.state, visit.member)
        link = evening_link(visit.link, table.state.evening)
        await self._registry.add(table, address, link, visit.stored.id)
        return link

    async def delete(self, visit: Visit) -> None:
        self._registry.discard(await self._registry.store.dissolve(visit.stored.id))
