"""Who can see which cards of the current deal, kept up as the game goes on.

A `View` for each step would cost several times as much as the step. This reads the same
audiences from the log, once for all seats, and the tests require it to agree with the views.
"""

from itertools import cycle

from prial._cards import Card, Cards
from prial._engine.events import Masked
from prial._engine.game import Game
from prial._engine.table import EVERYONE, NOBODY, Entry

Act = tuple[int, str, int]  # a seat, a verb, and its amount or how many cards it named
_FROM_ELSEWHERE = frozenset({"draw", "lay", "take"})
_CARDS_MOVE = _FROM_ELSEWHERE | {"deal", "put", "show", "show-hand"}
REFEREE = 1 << 30  # the bit of a viewer who sees every card


class Sight:
    __slots__ = ("_read", "acts", "given_up", "seen_by")

    def __init__(self) -> None:
        self._read = 0

    def follow(self, game: Game) -> "Sight":
        """Catches up with the game, which must be the same one each time."""
        log, read = game._table.log, self._read
        if read <= game._start[2]:
            read = game._start[2]
            self.acts: list[Act] = []
            self.given_up: list[tuple[int, Card, int]] = []  # by whom, and before what audience
            self.seen_by: dict[Card, int] = {}  # who knows where each card lies
        for entry in log[read:]:
            kind = entry[0]
            if type(kind) is int:
                action = entry[1]
                size = sum(map(len, action._groups)) if action._groups else action._amount or 0
                self.acts.append((kind, action._verb, size))
            elif kind in _CARDS_MOVE:
                self._move(entry, game._table.hands)
        self._read = len(log)
        return self

    def _move(self, entry: Entry, hands: list[Cards]) -> None:
        seen_by = self.seen_by
        if entry[0] == "deal":
            _, seats, cards, (own, others) = entry
            for card, seat in zip(cards, cycle(seats)):
                seen_by[card] = (1 << seat & own) ^ others | REFEREE
            return
        kind, seat, _, _, (cards,), audience = entry
        audience |= REFEREE
        if kind == "put":
            for card in hands[seat] if audience != EVERYONE else ():
                seen_by[card] = seen_by.get(card, NOBODY) & audience  # any may have gone
            for card in cards:
                seen_by[card] = audience
                self.given_up.append((seat, card, audience))
        elif kind in _FROM_ELSEWHERE:
            for card in cards:
                seen_by[card] = audience
        else:
            for card in cards:
                seen_by[card] |= audience

    def masked(self, cards: Cards, viewer: int) -> Masked:
        return tuple([card if self.seen_by[card] & viewer else None for card in cards])
