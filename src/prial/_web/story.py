"""The caption on the felt: the latest line, or a verdict with what follows from it."""

from typing import Any

from prial._account.narrator import Narrator
from prial._account.phrases import spaced
from prial._engine.events import Event

_CONSEQUENCES = "win", "mark", "announce", "status"
_LONGEST = 3


class Story:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self._last = narrator, Event("new-deal")
        self._lines: list[list[Any]] = []
        self._players_in: list[int] = []
        self.is_verdict = False

    def add(self, event: Event, line: list[Any]) -> list[list[Any]]:
        if event.kind == "deal" and self._narrator.view.seat not in (None, event.seat):
            return self._lines
        if event.kind == "win" and self._last.what == "last-deal":  # which has said it all
            return self._lines
        last, self._last = self._last, event
        follows = event.kind in _CONSEQUENCES or (event.kind == "pay" and event.what != "bet")
        lines = [*self._lines] if follows and last.kind not in ("deal", "new-deal") else []
        if _declares(event) and self._narrator.view.options.get("declare") == "together":
            line = [self._declared(event, afresh=not _declares(last))]
        elif event.kind == "win" and last.kind == "act" and last.what == "fold":
            lines = [["Everyone else has folded."]]
        elif event.kind == "win" and (last.kind, last.what) == ("win", event.what):
            lines, line = lines[:-1], [f"The {spaced(event.what)} is divided."]
        self._lines = [*lines[:1], *lines[1:][2 - _LONGEST :], line]
        self.is_verdict = follows or event.kind == "compare"
        return self._lines

    def _declared(self, event: Event, afresh: bool) -> str:
        assert event.seat is not None
        players_in = self._players_in = [] if afresh else self._players_in
        players_in += [event.seat] * (event.what == "in")
        if len(players_in) > 1:
            return f"{self._narrator.several(tuple(players_in))} are in."
        return (
            self._narrator.says(players_in[0], "are in alone.") if players_in else "Nobody is in."
        )


def _declares(event: Event) -> bool:
    return event.kind == "act" and event.what in ("in", "out")
