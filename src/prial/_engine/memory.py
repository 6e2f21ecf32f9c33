"""What each viewer has seen of a game so far, so that a view costs only what is new."""

from prial._engine.events import Event, Sighting, sightings, this_deal, witnessed
from prial._engine.layout import Layout
from prial._engine.table import Entry


class Memory:
    def __init__(self) -> None:
        self.seen: dict[int | None, tuple[int, tuple[Event, ...]]] = {}  # with the entries read
        self._layouts: dict[int | None, tuple[int, Layout]] = {}  # with the events followed
        self._news: tuple[int, int, list[Sighting]] = 0, 0, []  # which viewers in step all want

    def news(self, log: list[Entry], read: int) -> list[Sighting]:
        """What the log holds beyond that many entries."""
        if (kept := self._news)[:2] != (read, len(log)):
            kept = self._news = read, len(log), [*sightings(log[read:])]
        return kept[2]

    def events(self, log: list[Entry], viewer: int | None) -> tuple[Event, ...]:
        read, events = self.seen.get(viewer, (0, ()))
        if read < len(log):
            events += tuple(witnessed(viewer, self.news(log, read)))
            self.seen[viewer] = len(log), events
        return events

    def layout(self, seats: int, viewer: int | None, events: tuple[Event, ...]) -> Layout:
        # Taken out while it changes, so no interrupt or other thread finds it half made.
        followed, layout = self._layouts.pop(viewer, (0, None))
        news = events[followed:] if layout else this_deal(events)
        layout = layout or Layout(seats)
        for event in news:
            layout.follow(event)
        self._layouts[viewer] = len(events), layout
        return layout
