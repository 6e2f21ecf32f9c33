"""How far a game can go, for programs that must size their arrays before it starts."""

from typing import NamedTuple


class Bounds(NamedTuple):
    """What no play can exceed. Each is true, but need not be reached."""

    decisions: int = 0  # by all the players, in one deal
    loss: int = 0  # how far one player can be down, at any point of the whole game
    bet: int = 0  # the N of a bet or raise
    stake: int = 0
    named: int = 0  # the cards in one action
    score: int = 0

    def plus(self, decisions: int = 0, loss: int = 0, **at_least: int) -> "Bounds":
        """These bounds, with room for some more play."""
        larger = {name: max(getattr(self, name), size) for name, size in at_least.items()}
        return self._replace(decisions=self.decisions + decisions, loss=self.loss + loss, **larger)


class Field(NamedTuple):
    """Who is playing, as far as bounds depend on it."""

    players: int
    stack: int  # the most that anyone starts with
    richest: int  # the most that anyone can have when a deal starts
