"""What has happened, as one viewer saw it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from prial._cards import WITH_JOKER, Card, Cards, high_first
from prial._engine.actions import Action
from prial._engine.legal import LegalActions, choice_for

Masked = tuple[Card | None, ...]

# An audience is a bit for each seat. Spectators are part of EVERYONE alone.
NOBODY, EVERYONE = 0, -1
SPECTATOR = 1 << 29  # the bit of no seat
OMNISCIENT = None  # a viewer who sees whatever anyone did, or nobody
Viewer = int | None

# How cards are dealt: a seat's own bit is masked by the first number and flipped by the second.
Face = tuple[int, int]
FACE_DOWN: Face = (0, NOBODY)
TO_HOLDER: Face = (-1, NOBODY)
FACE_UP: Face = (0, EVERYONE)

SPENT = "spent"  # the pile to which others are cleared
SHARED = "shared"  # the pile whose cards count in every hand
CUT = "cut"  # the pile whose cards are in no hand, but may make others wild or bust
ROLLED = "rolled"  # a show after which cards count as if they had been dealt face up

# An entry in the log is the fields of an Event, as far as they are needed, with any cards unmasked
# and their audience. The commonest are left for `sightings` to spell out: a Move, and a deal.
Entry = tuple[Any, ...]
Move = tuple[int, Action, LegalActions]

# These only keep the books. They are never told, and are no part of an information state.
SILENT = frozenset(
    {"step", "becomes", "blind", "seen", "contest", "round", "stake", "round-over", "set-aside"}
    | {"turn"}
)
_WRITTEN = {None: None} | {card: str(card) for card in WITH_JOKER}


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened. A card that the viewer did not see is None.

    `kind` is such as "deal", "act", "pay" or "win", and `what` a verb, pile or pot. `seen_by` lists
    who saw its cards, and is None if they were face up. docs/library.md has every kind.
    """

    kind: str
    seat: int | None = None
    what: str = ""
    amount: int = 0
    groups: tuple[Masked, ...] = ()
    seen_by: tuple[int, ...] | None = None
    seats: tuple[int, ...] = ()
    winners: tuple[int, ...] = ()

    @property
    def cards(self) -> Masked:
        """Its groups of cards, run together."""
        return self.groups[0] if len(self.groups) == 1 else sum(self.groups, ())


Sighting = tuple[int, Event, Event]  # an audience, what it saw, and what the others did


def audience(seats: Iterable[int]) -> int:
    return sum(1 << seat for seat in seats)


def viewer_at(seat: int | None) -> int:
    return SPECTATOR if seat is None else 1 << seat


def plainly(event: Event) -> Sighting:
    """An event from a view, in which cards have been hidden already."""
    return EVERYONE, event, event


def told(events: Iterable[Event]) -> tuple[Event, ...]:
    return tuple([event for event in events if event.kind not in SILENT])


def witnessed(viewer: Viewer, found: Iterable[Sighting]) -> list[Event]:
    if viewer is OMNISCIENT:
        return [seen for _, seen, _ in found]
    return [seen if audience & viewer else hidden for audience, seen, hidden in found]


def sightings(entries: Iterable[Entry]) -> list[Sighting]:
    """Each event is made once, however many viewers there are."""
    found = []
    for entry in entries:
        kind = entry[0]
        if type(kind) is int:
            seat, action, legal = entry
            verb, amount, groups = action._verb, action._amount or 0, action._groups
            if groups:
                audience = EVERYONE if choice_for(legal, verb).face_up else 1 << seat
                found.append(_masked("act", seat, verb, amount, groups, audience))
            else:
                found.append(_cardless("act", seat, verb, amount))
        elif kind == "deal":
            _, seats, cards, (own, others) = entry
            for at, seat in enumerate(seats):
                audience = (1 << seat & own) ^ others
                found.append(_masked(kind, seat, "", 0, (cards[at :: len(seats)],), audience))
        elif len(entry) <= 4 or not entry[4]:
            found.append(_cardless(*entry))
        elif kind in ("show-hand", "compare"):  # the order of a hand is its holder's business
            groups = tuple(map(high_first, entry[4]))
            found.append(_masked(kind.removesuffix("-hand"), *entry[1:4], groups, *entry[5:]))
        else:
            found.append(_masked(*entry))
    return found


@lru_cache(maxsize=4096)
def _cardless(*fields: Any) -> Sighting:
    """These are the same for every viewer, and come round again and again."""
    event = Event(*fields)
    return EVERYONE, event, event


def _masked(
    kind: str, seat: int | None, what: str, amount: int, groups: Any, audience: int, *rest: Any
) -> Sighting:
    """The one place where cards are hidden."""
    if audience == EVERYONE:
        event = Event(kind, seat, what, amount, groups, None, *rest)
        return EVERYONE, event, event
    hidden = _face_down(kind, seat, what, amount, (*map(len, groups),), audience, *rest)
    return audience, Event(kind, seat, what, amount, groups, hidden.seen_by, *rest), hidden


@lru_cache(maxsize=4096)
def _face_down(*fields: Any) -> Event:
    kind, seat, what, amount, sizes, audience, *rest = fields
    watchers = tuple([at for at in range(audience.bit_length()) if audience >> at & 1])
    return Event(kind, seat, what, amount, (*[(None,) * it for it in sizes],), watchers, *rest)


def this_deal(events: Sequence[Event]) -> Sequence[Event]:
    start = len(events) - 1
    while events[start].kind != "new-deal":
        start -= 1
    return events[start:]


def chips_moved(event: Event) -> list[tuple[int, int]]:
    """What the event adds to each stack that it touches."""
    if event.kind == "ante":
        return [(seat, -event.amount) for seat in event.seats]
    if event.seat is None or event.kind not in ("pay", "win"):
        return []
    if event.kind == "win":
        return [(event.seat, event.amount)]
    return [(event.seat, -event.amount), *[(payee, event.amount) for payee in event.seats]]


def known(cards: Masked) -> Cards:
    return tuple([card for card in cards if card is not None])


def write_masked(cards: Masked) -> list[str | None]:
    return [*map(_WRITTEN.__getitem__, cards)]


def read_masked(cards: list[str | None]) -> Masked:
    return tuple([None if card is None else Card(card) for card in cards])


def event_to_dict(event: Event) -> dict[str, Any]:
    """Leaves out the fields that say nothing."""
    data: dict[str, Any] = {"kind": event.kind}
    if event.seat is not None:
        data["seat"] = event.seat
    if event.what:
        data["what"] = event.what
    if event.amount:
        data["amount"] = event.amount
    if event.groups:
        data["groups"] = [write_masked(group) for group in event.groups]
    if event.seen_by is not None:
        data["seen_by"] = list(event.seen_by)
    if event.seats:
        data["seats"] = list(event.seats)
    if event.winners:
        data["winners"] = list(event.winners)
    return data


def event_from_dict(data: Mapping[str, Any]) -> Event:
    return Event(
        data["kind"],
        data.get("seat"),
        data.get("what", ""),
        data.get("amount", 0),
        tuple(map(read_masked, data.get("groups", ()))),
        tuple(data["seen_by"]) if "seen_by" in data else None,
        tuple(data.get("seats", ())),
        tuple(data.get("winners", ())),
    )
