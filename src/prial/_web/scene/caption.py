"""The caption on the felt: the latest line, or a verdict with what follows from it."""

from prial._engine.events import Event
from prial._narration.narrator import Narrator
from prial._narration.phrases import spaced

# Each line is one of the last caption's, by its place; or new words; or, as None, the beat's own.
# So the same caption serves a player who is "you" in it, and everyone else.
Caption = list[int | list[str] | None]

_CONSEQUENCES = "win", "mark", "announce", "status"
_LONGEST = 3


class Story:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self._last = narrator, Event("new-deal")
        self._together = narrator.view.options.get("declare") == "together"
        self._length = 0
        self._players_in: list[int] = []
        self.is_verdict = self.is_declaring = False

    def add(self, event: Event) -> Caption | None:
        """The caption after an event that has a line, or None if it stays as it is."""
        last, kind = self._last, event.kind
        if kind == "win" and last.what == "last-deal":  # which has said it all
            return None
        follows = kind in _CONSEQUENCES or (kind == "pay" and event.what != "bet")
        self._last, self.is_verdict = event, follows or kind == "compare"
        self.is_declaring = self._together and _declares(event)
        caption: Caption = [None]
        if self.is_declaring:
            assert event.seat is not None
            self._players_in = self._players_in if _declares(last) else []
            self._players_in += [event.seat] * (event.what == "in")
            caption = self.declared(self._narrator)
        elif kind == "win" and last.kind == "act" and last.what == "fold":
            caption = [["Everyone else has folded."], None]
        elif kind == "win" and (last.kind, last.what) == ("win", event.what):
            caption = [*_kept(self._length - 1), [f"The {spaced(event.what)} is divided."]]
        elif follows and last.kind not in ("deal", "new-deal"):
            caption = [*_kept(self._length), None]
        self._length = len(caption)
        return caption

    def declared(self, narrator: Narrator) -> Caption:
        players_in = self._players_in
        if len(players_in) > 1:
            return [[f"{narrator.several(tuple(players_in))} are in."]]
        return [[narrator.says(players_in[0], "are in alone.") if players_in else "Nobody is in."]]


def _kept(lines: int) -> list[int]:
    """The verdict, and the latest of what followed it."""
    places = [*range(lines)]
    return places[:1] + places[1:][2 - _LONGEST :]


def _declares(event: Event) -> bool:
    return event.kind == "act" and event.what in ("in", "out")
