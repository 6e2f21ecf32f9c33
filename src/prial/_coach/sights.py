"""What one player sees of a deal, and so must tell when they describe it."""

from collections.abc import Sequence
from dataclasses import dataclass

from prial._cards import Card
from prial._engine.events import CUT, SHARED, Event, known
from prial._errors import PrialError, quote
from prial._steps.discarding import PASSED

# Cards turn up in one of these places, in SHARED or CUT, or at another's seat.
OWN, SHOWING = "me", "showing"


def seat_called(text: str, players: int) -> int:
    seats = {f"{p}{at + 1}": at for at in range(players) for p in ("", "p")}
    seats |= {"eldest": 0, "dealer": players - 1}
    if text.strip().lower() not in seats:
        raise PrialError(
            f"The seat must be p1 (eldest) to p{players} (the dealer), not {quote(text)}."
        )
    return seats[text.strip().lower()]


def seat_name(seat: int) -> str:
    return f"p{seat + 1}"


@dataclass
class Sight:
    """Cards that have turned up or, with none, others' hands that met unseen."""

    event: Event
    place: str
    cards: list[Card]

    @property
    def is_in_order(self) -> bool:
        return self.event.kind in ("deal", "lay")

    @property
    def is_dealt_face_up(self) -> bool:
        return self.event.kind == "deal" and self.event.seen_by is None

    @property
    def is_passed(self) -> bool:
        return self.event.what == PASSED


class Onlooker:
    """Follows one seat's events. It names the seats by their places in `order`."""

    def __init__(self, seat: int, order: Sequence[int]) -> None:
        self._seat, self._order = seat, order
        self.seen: set[Card] = set()

    def sight_in(self, event: Event) -> Sight | None:
        if event.kind == "compare" and None in event.cards:
            return Sight(event, SHOWING, [])
        # A card that the player passed on may come round again.
        is_passed = (event.kind, event.what) == ("put", PASSED) and event.seat != self._seat
        new = [card for card in known(event.cards) if is_passed or card not in self.seen]
        self.seen.update(new)
        if not new or event.kind == "act":  # which names its own cards
            return None
        if is_passed or event.seat == self._seat:
            return Sight(event, OWN, new)
        if event.seat is not None:
            return Sight(event, seat_name(self._order.index(event.seat)), new)
        return Sight(event, event.what if event.what in (SHARED, CUT) else SHOWING, new)
