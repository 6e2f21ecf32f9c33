"""Who can see which cards of the current deal, kept up as the game goes on.

A `View` for each step would cost several times as much as the step. This reads the same
audiences from the log, once for all seats, and the tests require it to agree with the views.
"""

from itertools import cycle

from prial._cards import Card, Cards
from prial._engine.events import Masked
from prial._engine.game import Game
from prial._engine.table import NOBODY, Entry

Act = tuple[int, str, int]  # a seat, a verb, and its amount or how many cards it named
_CARDS_MOVE = frozenset({"deal", "draw", "lay", "put", "take", "show", "show-hand", "reshuffle"})
REFEREE = 1 << 30  # the bit of a viewer who sees every card


class Sight:
    __slots__ = ("_read", "acts", "given_up", "onlookers", "piles", "seen_by")

    def __init__(self) -> None:
        self._read = 0

    def follow(self, game: Game) -> "Sight":
        """Catches up with the game, which must be the same one each time."""
        log, read = game._table.log, self._read
        if read <= game._start[2]:
            read = game._start[2]
            self.acts: list[Act] = []
            self.given_up: list[tuple[int, Cards, int]] = []  # by whom, and before what audience
            self.seen_by: dict[Card, int] = {}  # who knows where each card lies
            # The table's own piles would give away where each card had lain in a hand.
            self.piles: dict[str, Cards] = {}
            self.onlookers = NOBODY  # nobody else has seen any card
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
        kind, seen_by = entry[0], self.seen_by
        if kind == "deal":
            _, seats, cards, (own, others) = entry
            for card, seat in zip(cards, cycle(seats)):
                seen_by[card] = (1 << seat & own) ^ others | REFEREE
            self.onlookers |= own | others | REFEREE
            return
        if kind == "reshuffle":
            self.piles[entry[2]] = self.piles[entry[2]][entry[3] :]
            return
        _, seat, pile, _, (cards,), audience = entry
        audience |= REFEREE
        self.onlookers |= audience
        if kind in ("show", "show-hand"):
            for card in cards:
                seen_by[card] |= audience
            return
        for card in cards:
            seen_by[card] = audience
        if kind == "take":
            self.piles[pile] = tuple([card for card in self.piles[pile] if card not in cards])
        elif kind != "draw":
            self.piles[pile] = self.piles.get(pile, ()) + cards
        if kind == "put":
            self._give_up(seat, cards, hands[seat], audience)

    def _give_up(self, seat: int, cards: Cards, kept: Cards, audience: int) -> None:
        self.given_up.append((seat, cards, audience))
        for card in kept:  # to anyone else, any of these may have gone
            self.seen_by[card] = self.seen_by.get(card, NOBODY) & audience

    def masked(self, cards: Cards, viewer: int) -> Masked:
        return tuple([card if self.seen_by[card] & viewer else None for card in cards])
