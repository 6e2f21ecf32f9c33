"""The reply to `GET /api/tables/{table}`. It holds every event, so those are written only once."""

from functools import lru_cache

from pydantic_core import to_json

from prial._engine.events import Event, event_to_dict
from prial._engine.view import without_events
from prial._evening.hosted.latest import Latest
from prial._evening.hosted.table import HostedTable
from prial._web.data import Json
from prial._web.updates.settings import settings_of


class Snapshots:
    def __init__(self) -> None:
        self._game = 0
        self._events: dict[int | None, tuple[int, bytes]] = {}  # by player: how many, as JSON

    def reply(self, table: HostedTable, seat: int | None, version: int) -> bytes:
        latest = table.latest
        if latest and (latest.called_off or table.phase == "choosing"):
            latest = None
        members = settings_of(table) | {
            "version": version,
            "seat": seat,
            "seats": latest.start.seats if latest else (),
            "stacks": table.stacks(),
            "decision": None if seat is None else table.decisions().get(seat),
        }
        view = self._view(latest, seat) if latest else b"null"
        return b'{%s,"view":%s}' % (_members(members), view)

    def _view(self, latest: Latest, seat: int | None) -> bytes:
        """The JSON of `view.to_dict()`, for the cost of its new events alone."""
        if self._game != latest.start.number:
            self._game, self._events = latest.start.number, {}
        view = latest.view(seat)
        count, written = self._events.get(view.seat, (0, b""))
        written += b"".join(map(_written, view.events[count:]))
        self._events[view.seat] = len(view.events), written
        return b'{%s,"events":[%s]}' % (_members(without_events(view)), written[1:])


def _members(data: Json) -> bytes:
    """An object's JSON, without its braces."""
    return to_json(data)[1:-1]


@lru_cache(maxsize=4096)
def _written(event: Event) -> bytes:
    return b"," + to_json(event_to_dict(event))
