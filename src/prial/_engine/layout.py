"""Where the cards lie, worked out from one viewer's events and nothing else."""

from prial._cards import Card, Cards
from prial._engine.events import (
    CUT,
    OMNISCIENT,
    ROLLED,
    SHARED,
    SPENT,
    Event,
    Masked,
    Sighting,
    Viewer,
    known,
)
from prial._rankings.base import Board

Place = list[Card | None]
MOVES = frozenset({"deal", "draw", "lay", "put", "take", "show", "clear", "reshuffle"})


class Layout:
    """The cards of one deal. It follows the events whose kinds are in MOVES."""

    def __init__(self, seats: int) -> None:
        self.hands: list[Place] = [[] for _ in range(seats)]
        self.piles: dict[str, Place] = {}
        self.face_up: set[Card | None] = set()
        self.turned: Cards = ()  # dealt face up, to a player or to be shared
        self.upturned: Cards = ()  # players' own, dealt face up or rolled
        self.is_blank = True  # until a card has been seen
        self.given_up: list[tuple[int, Masked]] = []  # what each seat was seen to put down

    @property
    def shared(self) -> Masked:
        return tuple(self.piles.get(SHARED, ()))

    @property
    def board(self) -> Board:
        cut = known(tuple(self.piles.get(CUT, ())))
        return Board(known(self.shared), cut, self.turned, frozenset(self.upturned))

    def hand(self, seat: int) -> Masked:
        """The cards from which a seat makes its hand: its own, and then any that are shared."""
        return (*self.hands[seat], *self.shared)

    def showing(self, seat: int) -> Masked:
        return tuple(filter(self.face_up.__contains__, self.hands[seat]))

    def follow(self, event: Event) -> None:
        kind = event.kind
        if kind == "clear":
            self.face_up.difference_update(pile := self.piles[event.what])
            self.piles.setdefault(SPENT, []).extend(pile)
            pile.clear()
            return
        if kind == "reshuffle":
            pile = self.piles[event.what]
            self.face_up.difference_update(pile[: event.amount])
            del pile[: event.amount]
            return
        cards, seat = event.groups[0], event.seat
        place = self._pile(event) if seat is None else self.hands[seat]
        if hidden := None in cards:
            if kind == "show":
                return
        else:
            self.is_blank = False
            if event.seen_by is None:
                self._turn_up(event)
        if kind == "show":
            _reveal(place, cards)
        elif kind == "put":
            # Upturned cards go only with the whole hand. To others, any of the rest may have gone.
            staying = self.upturned if len(cards) < len(place) else ()
            if self.face_up and event.seen_by is not None:
                self.face_up.difference_update([card for card in place if card not in staying])
            _remove(place, cards, staying)
            self._pile(event).extend(cards)
            self.given_up += [] if hidden else [(seat or 0, cards)]
        else:
            place += cards
            if kind == "take":
                _remove(self._pile(event), cards)

    def _turn_up(self, event: Event) -> None:
        kind, what, cards = event.kind, event.what, event.groups[0]
        self.face_up.update(cards)
        if kind == "deal" or (kind == "lay" and what == SHARED):
            self.turned += known(cards)
        if kind == "deal" or (kind == "show" and what == ROLLED):
            self.upturned += known(cards)

    def _pile(self, event: Event) -> Place:
        return self.piles.setdefault(event.what, [])


class Layouts:
    """Each viewer's, made on demand from the sightings in `moves`."""

    __slots__ = ("_made", "_seats", "moves")

    def __init__(self, seats: int) -> None:
        self._seats = seats
        self.moves: list[Sighting] = []
        self._made: dict[Viewer, tuple[int, Layout]] = {}

    def seen_by(self, viewer: Viewer) -> Layout:
        kept = self._made.get(viewer)
        if kept and kept[0] == len(self.moves):
            return kept[1]
        # Taken out while it changes, so that no interrupt or other thread finds it half made.
        kept = self._made.pop(viewer, None)
        followed, layout = kept or (0, Layout(self._seats))
        for audience, seen, hidden in self.moves[followed:]:
            layout.follow(seen if viewer is OMNISCIENT or audience & viewer else hidden)
        self._made[viewer] = len(self.moves), layout
        return layout


def _reveal(place: Place, cards: Masked) -> None:
    for card in cards:
        if card not in place:
            place[place.index(None)] = card


def _remove(place: Place, cards: Masked, staying: Cards = ()) -> None:
    if None in cards:  # any of them may have gone
        left = [card for card in place if card in staying]
        place[:] = [None] * (len(place) - len(cards) - len(left)) + left
    else:
        for card in cards:
            place.remove(card if card in place else None)
