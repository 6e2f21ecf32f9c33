"""The reply to `GET /api/tables/{table}`. It holds every event, so each is written only once."""

import asyncio
from collections import defaultdict
from collections.abc import Sequence

from pydantic_core import to_json

from prial._engine.events import Event, event_to_dict
from prial._engine.view import without_events
from prial._evening.hosted.holders import Holder
from prial._evening.hosted.latest import Latest
from prial._evening.hosted.table import HostedTable
from prial._web.data import Json
from prial._web.updates.settings import settings_of

_SLICE = 500  # events, before other tables have their turn
_FEW_ACTIONS = 100


class _Written:
    """One viewer's events so far, as JSON without its brackets."""

    def __init__(self) -> None:
        self.count, self.json = 0, bytearray()

    def extend(self, events: Sequence[Event], end: int) -> None:
        if news := [*map(event_to_dict, events[self.count : end])]:
            self.json += b"," * bool(self.count) + _inside(news)
            self.count += len(news)


class Snapshots:
    def __init__(self) -> None:
        self._game = 0
        self._written: defaultdict[int | None, _Written] = defaultdict(_Written)  # by player

    async def prepare(self, table: HostedTable, holder: Holder) -> None:
        """Does most of the work of a first reply in a long game, a little at a time."""
        if (latest := _shown(table)) and latest.actions > _FEW_ACTIONS:
            written = self._of(latest, holder)
            events = latest.game.view(latest.player(holder)).events
            while len(events) - written.count > _SLICE:
                written.extend(events, written.count + _SLICE)
                await asyncio.sleep(0)

    def reply(self, table: HostedTable, holder: Holder, version: int) -> bytes:
        latest = _shown(table)
        members = settings_of(table) | {
            "version": version,
            "seat": holder.seat,
            "seats": latest.start.seats if latest else (),
            "stacks": table.stacks(),
            "decision": table.decision_of(holder),
        }
        view = self._view(latest, holder) if latest else b"null"
        return b'{%s,"view":%s}' % (_inside(members), view)

    def _view(self, latest: Latest, holder: Holder) -> bytes:
        """The JSON of `view.to_dict()`."""
        view, written = latest.game.view(latest.player(holder)), self._of(latest, holder)
        written.extend(view.events, len(view.events))
        return b'{%s,"events":[%s]}' % (_inside(without_events(view)), written.json)

    def _of(self, latest: Latest, holder: Holder) -> _Written:
        if self._game != latest.start.number:
            self._game = latest.start.number
            self._written.clear()
        return self._written[latest.player(holder)]


def _shown(table: HostedTable) -> Latest | None:
    latest = table.latest
    return None if not latest or latest.called_off or table.phase == "choosing" else latest


def _inside(data: Json | list[Json]) -> bytes:
    """JSON without its outermost braces or brackets."""
    return to_json(data)[1:-1]
