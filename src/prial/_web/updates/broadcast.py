"""Presents each action at a table once, and leaves the beats for each of its open pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from prial._evening.hosted.holders import Holder
from prial._evening.hosted.latest import Latest
from prial._web.data import Json
from prial._web.scene.presenter import Presenter

MOST_UNSENT = 200  # beats, for a page that is still behind when the next action comes


@dataclass(eq=False)
class Outbox:
    """What one page has yet to be told of the game."""

    holder: Holder
    beats: list[Json] | None = None  # None if it must go straight to the present
    is_new_game: bool = False


class Broadcast:
    def __init__(self) -> None:
        self._outboxes: set[Outbox] = set()
        self._latest: Latest | None = None
        self._presenter: Presenter
        self._game: Json = {}
        self._actions, self._called_off = 0, False  # as presented so far

    @contextmanager
    def outbox(self, holder: Holder) -> Iterator[Outbox]:
        self._outboxes.add(outbox := Outbox(holder))
        try:
            yield outbox
        finally:
            self._outboxes.discard(outbox)

    def follow(self, latest: Latest) -> float:
        """Call after each stored change. Returns the seconds that it takes to watch."""
        if latest is not self._latest:
            self._begin(latest)
        if latest.called_off != self._called_off:
            self._called_off = latest.called_off
            self.skip_to_present()
        if latest.actions == self._actions:
            return 0
        beats, self._actions = self._presenter.advance(), latest.actions
        for outbox in self._outboxes:
            if outbox.beats is None or len(outbox.beats) > MOST_UNSENT:
                outbox.beats = None
            else:
                outbox.beats += beats[latest.player(outbox.holder)]
        return float(sum(beat["pause"] for beat in beats[None]) / 1000)

    def _begin(self, latest: Latest) -> None:
        self._latest, self._presenter = latest, Presenter(latest.game)
        self._actions, self._called_off, start = -1, False, latest.start
        self._game = self._presenter.about | {
            "number": start.number,
            "recipe": start.recipe,
            "seats": start.seats,
            "chosen_by": start.names[start.dealer] if latest.chosen else None,
        }
        for outbox in self._outboxes:
            outbox.beats, outbox.is_new_game = [], True

    def skip_to_present(self) -> None:
        for outbox in self._outboxes:
            outbox.beats = None

    def take(self, outbox: Outbox) -> Json:
        """Empties the outbox, into part of a message."""
        latest, beats, is_new_game = self._latest, outbox.beats, outbox.is_new_game
        outbox.beats, outbox.is_new_game = [], False
        if not latest:
            return {}
        if beats is not None and not is_new_game:
            return {"beats": beats} if beats else {}
        player = latest.player(outbox.holder)
        opening = {"game": self._game | {"you": player}, "scene": self._presenter.opening}
        if beats is not None:
            return opening | {"beats": beats}
        present = self._presenter.present(player)
        # Once a game is called off, the felt is as it was before the deal.
        return opening | ({"log": present["log"]} if latest.called_off else present)
