"""What one viewer can see of the current deal, kept up as the game goes on.

It holds part of what a `View` does, for a fraction of the cost. Like a view, it learns of cards
only from `as_seen`.
"""

from prial._cards import Card
from prial._engine.events import as_seen, known
from prial._engine.game import Game
from prial._engine.layout import Layout

Act = tuple[int, str, int]  # a seat, a verb, and its amount or how many cards it named
_CARDS_MOVE = frozenset({"deal", "draw", "lay", "put", "take", "show", "show-hand", "reshuffle"})


class Sight:
    def __init__(self, viewer: int | None) -> None:
        """`viewer` is as for `as_seen`."""
        self._viewer, self._read = viewer, 0

    def follow(self, game: Game) -> bool:
        """Catches up with the game, and says whether any cards may have moved."""
        log, start = game._table.log, game._start[2]
        moved = self._read <= start
        if moved:
            seats = len(game._table.stacks)
            self._read, self.layout = start, Layout(seats, ())
            self.acts: list[Act] = []
            self.given_up: list[set[Card]] = [set() for _ in range(seats)]
        for entry in log[self._read :]:
            if type(entry[0]) is int:
                seat, action, _ = entry
                size = action._amount or sum(map(len, action._groups))
                self.acts.append((seat, action._verb, size))
            elif entry[0] in _CARDS_MOVE:
                moved = True
                for event in as_seen((entry,), self._viewer):
                    self.layout.follow(event)
                    if event.kind == "put" and event.seat is not None:
                        self.given_up[event.seat].update(known(event.groups[0]))
        self._read = len(log)
        return moved
