"""The record of one deal, and what is read from it, each kept so that only news costs anything."""

from collections.abc import Iterator

from prial._engine.events import Entry, Event, Sighting, Viewer, sightings, witnessed
from prial._engine.position import Position
from prial._engine.rules import Rules
from prial._engine.state import Standing


class Record:
    """Once its deal is over it never changes, and copies of a game share it."""

    __slots__ = ("_reading", "_through", "before", "log", "moves", "shuffles", "standing")

    def __init__(
        self, before: "Record | None", standing: Standing, shuffles: int, moves: int
    ) -> None:
        self.before, self.standing = before, standing
        self.shuffles, self.moves = shuffles, moves  # how many the game had had by its start
        self.log: list[Entry] = []
        self._reading: Reading | None = None  # a game that nobody views needs none
        self._through: dict[Viewer, tuple[Event, ...]] | None = None

    def afresh(self) -> "Record":
        return Record(self.before, self.standing, self.shuffles, self.moves)

    def close(self) -> None:
        self._reading = None

    def backwards(self) -> Iterator["Record"]:
        record: Record | None = self
        while record:
            yield record
            record = record.before

    def reading(self) -> "Reading":
        """For the deal in progress."""
        self._reading = self._reading or Reading(self)
        return self._reading

    def events_through(self, viewer: Viewer) -> tuple[Event, ...]:
        """For a finished deal: all that a viewer had seen of the game by its end."""
        unread, events = [], None
        for record in self.backwards():
            if record._through and (events := record._through.get(viewer)) is not None:
                if record is self:
                    return events
                record._through.pop(viewer, None)  # or each deal would keep a copy of the last's
                break
            unread.append(record)
        entries = [entry for record in reversed(unread) for entry in record.log]
        events = (events or ()) + tuple(witnessed(viewer, sightings(entries)))
        self._through = (self._through or {}) | {viewer: events}
        return events


class Reading:
    """Each part is replaced whole, so that no interrupt or other thread finds one half made."""

    __slots__ = ("_events", "_log", "_position", "_sightings", "_standing")

    def __init__(self, record: Record) -> None:
        self._log, self._standing = record.log, record.standing
        self._sightings: tuple[int, list[Sighting]] = 0, []  # with the entries read
        self._events: dict[Viewer, tuple[Event, ...]] = {}
        self._position: list[tuple[int, Position]] = []  # with the sightings followed

    def sightings(self) -> list[Sighting]:
        read, found = self._sightings
        if read < (size := len(self._log)):
            found = found + sightings(self._log[read:size])
            self._sightings = size, found
        return found

    def events(self, viewer: Viewer) -> tuple[Event, ...]:
        events, found = self._events.get(viewer, ()), self.sightings()
        if len(events) < len(found):
            events = self._events[viewer] = (*events, *witnessed(viewer, found[len(events) :]))
        return events

    def position(self, rules: Rules) -> Position:
        found = self.sightings()
        try:
            followed, position = self._position.pop()
        except IndexError:
            followed, position = 0, Position(rules, self._standing)
        position.follow(*found[followed:])
        self._position = [(len(found), position)]
        return position
