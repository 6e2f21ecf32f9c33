"""Where the cards lie, worked out from one viewer's events and nothing else."""

from prial._cards import Card
from prial._engine.events import Event, Masked

Place = list[Card | None]
MOVES = frozenset({"deal", "draw", "lay", "put", "take", "show"})  # the events that place cards


class Layout:
    def __init__(self, seats: int) -> None:
        self.hands: list[Place] = [[] for _ in range(seats)]
        self.piles: dict[str, Place] = {}
        self.face_up: set[Card | None] = set()

    def follow(self, event: Event) -> None:
        kind = event.kind
        if kind not in MOVES:
            if kind == "new-deal":
                self.hands, self.piles, self.face_up = [[] for _ in self.hands], {}, set()
            elif kind == "reshuffle":
                pile = self.piles[event.what]
                self.face_up.difference_update(pile[: event.amount])
                del pile[: event.amount]
            return
        cards = event.groups[0]
        if event.seen_by is None:
            self.face_up.update(cards)
        place = self._pile(event) if event.seat is None else self.hands[event.seat]
        if kind == "show":
            _reveal(place, cards)
        elif kind == "put":
            _remove(place, cards)
            self._pile(event).extend(cards)
        else:
            place.extend(cards)
            if kind == "take":
                _remove(self._pile(event), cards)

    def _pile(self, event: Event) -> Place:
        return self.piles.setdefault(event.what, [])


def _reveal(place: Place, cards: Masked) -> None:
    for card in cards:
        if card is not None and card not in place:
            place[place.index(None)] = card


def _remove(place: Place, cards: Masked) -> None:
    if None in cards:  # any of them may have gone
        place[:] = [None] * (len(place) - len(cards))
    else:
        for card in cards:
            place.remove(card if card in place else None)
