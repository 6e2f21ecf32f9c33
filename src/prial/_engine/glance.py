"""A quick reading of a deal in play, for observations, which are taken at every step.

Chips and statuses are public, so whoever has the referee can read them from its table. This follows
only the actions and the cards, and the cards only for a viewer who may have seen one.
"""

from prial._engine.events import EVERYONE, FACE_DOWN, NOBODY, Entry, Viewer, sightings
from prial._engine.layout import MOVES, Layout, Layouts
from prial._engine.position import Act
from prial._engine.record import Record

_OF_CARDS = MOVES | {"show-hand"}


class Glance:
    __slots__ = ("_layouts", "_moves", "_onlookers", "_read", "acts", "record")

    def __init__(self, record: Record) -> None:
        self.record, self._read, self._onlookers = record, 0, NOBODY
        self.acts: list[Act] = []
        self._moves: list[Entry] = []  # of cards, and not yet followed
        self._layouts = Layouts(len(record.standing.stacks))

    def cards(self, viewer: Viewer) -> Layout | None:
        """Brings `acts` up to date too. None if the viewer has seen no card."""
        log = self.record.log
        for entry in log[self._read :]:
            if type(kind := entry[0]) is int:
                action = entry[1]
                size = sum(map(len, action._groups)) if action._groups else action._amount or 0
                self.acts.append((kind, action._verb, size))
            elif kind in _OF_CARDS:
                self._moves.append(entry)
                if kind == "deal":
                    self._onlookers |= NOBODY if entry[3] == FACE_DOWN else EVERYONE
                elif len(entry) > 5:
                    self._onlookers |= entry[5]
        self._read = len(log)
        if viewer is not None and not self._onlookers & viewer:
            return None
        if self._moves:
            self._layouts.moves += sightings(self._moves)
            self._moves = []
        return self._layouts.seen_by(viewer)
