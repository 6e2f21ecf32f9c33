"""What the telling of a game must remember."""

from prial._engine.events import Event, chips_moved
from prial._engine.view import View


class Course:
    """Everyone knows all of this, so the narrators of one game can share it."""

    def __init__(self, view: View) -> None:
        self.before = self._latest = Event("new-deal")  # the event before the one being told
        self.act = Event("act")  # the latest, which later events may complete
        self.blind: set[int | None] = set()
        self.contest, self._rules = "hand", view._rules
        self.moves: list[tuple[int, int]] = []  # the chips that the latest event moved
        self.stacks = list(view.stacks)
        for event in view.events:
            for seat, chips in chips_moved(event):
                self.stacks[seat] -= chips

    def follow(self, event: Event) -> None:
        self.before, self._latest, self.moves = self._latest, event, chips_moved(event)
        for seat, chips in self.moves:
            self.stacks[seat] += chips
        if (kind := event.kind) == "act":
            self.act = event
            if event.what == "look":
                self.blind.discard(event.seat)
        elif kind == "deal" and event.seen_by == () and "look" in self._rules.verbs:
            self.blind.add(event.seat)
        elif kind == "show" and event.what in self._rules.rankings:
            self.contest = event.what
        elif kind == "new-deal":
            self.blind.clear()
