"""How one reader is told of the players, and of their hands."""

from collections.abc import Sequence

from prial._engine.events import OMNISCIENT, Event, Masked, Viewer
from prial._engine.layout import Layout
from prial._engine.position import Position
from prial._narration.hands import both_names
from prial._narration.phrases import says
from prial._words import all_of, capital

# Words, and cards for a screen to draw in its own way.
Line = list[str | Masked]
_MOST_NAMED = 3


class Voice:
    """It reads the position, which must just have followed the event that is to be told."""

    def __init__(
        self,
        position: Position,
        names: Sequence[str],
        seat: int | None,
        viewer: Viewer = OMNISCIENT,
    ) -> None:
        self._at, self._names, self.seat, self._viewer = position, names, seat, viewer
        self._rules, self._words = position.rules, position.rules.words
        self.named: set[int] = set()  # by the latest line

    def name(self, seat: int | None, subject: bool = False) -> str:
        if seat is None:
            return ""
        self.named.add(seat)
        name = self._names[seat]
        if seat == self.seat or (name == "You" and self.seat is None):
            return "You" if subject else "you"
        return '"You"' if name == "You" else name  # somebody else, who goes by that name

    def says(self, seat: int | None, phrase: str) -> str:
        return says(self.name(seat, subject=True), phrase)

    def several(self, seats: Sequence[int]) -> str:
        return all_of(self.name(seat, subject=not at) for at, seat in enumerate(seats))

    def _few(self, seats: Sequence[int], subject: bool = True) -> str:
        """By name, unless they are too many to take in."""
        names = [self.name(seat, subject and not at) for at, seat in enumerate(seats)]
        if len(seats) <= _MOST_NAMED:
            return all_of(names)
        others = len(seats) - (self.seat in seats)
        words = f"you and {others} others" if self.seat in seats else f"{others} players"
        return capital(words) if subject else words

    @property
    def _layout(self) -> Layout:
        return self._at.cards(self._viewer)

    def _phrase(self, event: Event, otherwise: str = "") -> str:
        return self._words.get((event.kind, event.what), otherwise)

    def _action(self) -> str:
        """The phrase for the latest action."""
        at, act = self._at, self._at.act
        return at.current.verb_for(act.what, at.blind[act.seat or 0]).told or act.what

    def _named(self, held: Masked, before: str = ": ") -> str:
        name = both_names(self._at, held)
        return f"{before}{name}." if name else "."
