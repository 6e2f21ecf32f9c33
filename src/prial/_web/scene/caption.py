"""The caption on the felt: the latest line, or a verdict with what follows from it."""

from prial._engine.events import Event
from prial._engine.position import Position
from prial._narration.sentences import Sentences
from prial._steps.declaring import Declaring

# Each line is one of the last caption's, by its place; or new words; or, as None, the beat's own.
# So the same caption serves a player who is "you" in it, and everyone else.
Caption = list[int | list[str] | None]

_CONSEQUENCES = "win", "mark", "announce", "status"
_LONGEST = 3


class Captions:
    def __init__(self, position: Position, sentences: Sentences) -> None:
        self._at, self._sentences, self._last = position, sentences, Event("new-deal")
        self._length = 0
        self.is_verdict = self.is_declaring = False

    def add(self, event: Event) -> Caption | None:
        """The caption after an event that has a line, or None if it stays as it is."""
        last, kind, step = self._last, event.kind, self._at.current
        if kind == "win" and last.what == "last-deal":  # which has said it all
            return None
        follows = kind in _CONSEQUENCES or (kind == "pay" and event.what != "bet")
        self._last, self.is_verdict = event, follows or kind == "compare"
        self.is_declaring = kind == "act" and isinstance(step, Declaring) and step.together
        caption: Caption = [None]
        if self.is_declaring:
            caption = self.declared(self._sentences)
        elif kind == "win" and last.kind == "act" and self._at.status[last.seat or 0] == "folded":
            caption = [[f"Everyone else has {self._at.rules.status_word('folded')}."], None]
        elif kind == "win" and (last.kind, last.what) == ("win", event.what):
            pot = self._at.rules.pot_word(event.what)
            caption = [*_kept(self._length - 1), [f"The {pot} is divided."]]
        elif follows and last.kind not in ("deal", "new-deal"):
            caption = [*_kept(self._length), None]
        self._length = len(caption)
        return caption

    def declared(self, sentences: Sentences) -> Caption:
        """Who is in so far, as sealed choices are told one after another."""
        at, latest = self._at, self._at.act
        order = at.live()
        said = at.acts[-1 - order.index(latest.seat or 0) :]
        if len(players_in := [seat for seat, verb, _ in said if verb == "in"]) > 1:
            return [[f"{sentences.several(players_in)} are in."]]
        return [[sentences.says(players_in[0], "are in alone.") if players_in else "Nobody is in."]]


def _kept(lines: int) -> list[int]:
    """The verdict, and the latest of what followed it."""
    places = [*range(lines)]
    return places[:1] + places[1:][2 - _LONGEST :]
