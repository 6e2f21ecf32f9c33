"""A hand as its player tells it, and whether a deal has turned up the cards that were told."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile

from prial._cards import Card, Cards, distinct, write_cards
from prial._engine.events import CUT, ROLLED, SHARED, Event, known
from prial._engine.setup import Setup
from prial._engine.view import View
from prial._errors import PrialError
from prial._steps.discarding import PASSED, Give
from prial._words import count

Source = str | int  # a pile or a seat whose cards are told, or SHOWING for all the rest
SHOWING = "showing"


@dataclass(frozen=True)
class Story:
    setup: Setup
    cards: Cards  # the player's own, in the order received
    showing: (
        Cards  # all other cards seen, in the order seen, unless an action or a field names them
    )
    actions: tuple[str, ...]
    step: str | None  # a later kind of decision, reached by everyone playing quietly
    shared: Cards = ()
    cut: Cards = ()
    up: Mapping[int, Cards] = field(default_factory=dict)  # by seat, as dealt face up or rolled

    def sources(self, seat: int) -> dict[Source, Cards]:
        """The cards that are told besides that seat's own, none of which may be told twice."""
        told: dict[Source, Cards] = {SHOWING: self.showing, SHARED: self.shared, CUT: self.cut}
        told |= {at: cards for at, cards in self.up.items() if at != seat or not self.cards}
        distinct(others := [card for cards in told.values() for card in cards])
        if self.setup.rules.step_of(Give):  # a card that was passed on may be rolled by another
            others = [*self.showing, *self.shared, *self.cut]
        distinct([*self.cards, *others])
        if strangers := [it for it in self.up.get(seat, ()) if it not in self.cards] * bool(
            self.cards
        ):
            raise PrialError(f"Your cards do not include {write_cards(strangers, ' ')}.")
        return told


class Misplaced(Exception):
    def __init__(self, wanted: Card, found: Card) -> None:
        self.wanted, self.found = wanted, found


def first_deal(view: View) -> list[Event]:
    return [*takewhile(lambda event: event.kind != "new-deal", view.events[1:])]


def _match(wanted: Sequence[Card], found: Sequence[Card], in_order: bool) -> list[Card]:
    """Raises unless the wanted cards are among those found, and returns the others."""
    if not in_order:
        found = sorted(found, key=lambda card: card not in wanted)
        wanted = sorted(wanted, key=lambda card: found.index(card) if card in found else len(found))
    for one, other in zip(wanted, found, strict=False):
        if one != other:
            raise Misplaced(one, other)
    return [*found[len(wanted) :]]


class Tally:
    """The cards that one seat has seen so far. It raises `Misplaced` at any that is not as told."""

    def __init__(self, story: Story, seat: int) -> None:
        self.story, self.seat, self.told = story, seat, story.sources(seat)
        self.passed: set[Card] = set()  # named by another's action, in passing them on
        self.received = 0
        self.shown: Counter[Source] = Counter()
        self.unnamed: dict[Card, Source] = {}  # seen, but not told

    def check(self, everything: View, view: View, blind: bool) -> None:
        mine = self._own(first_deal(everything))
        events = first_deal(view)
        seen = {card for event in events for card in event.cards}
        self.received = sum(blind or card in seen for card in mine)  # a blind player could look
        self._others(events, {*self.passed, *(mine if self.story.cards else ())})

    def _own(self, events: list[Event]) -> list[Card]:
        cards, mine = self.story.cards, list[Card]()
        for event in events:
            passed = (event.kind, event.what) == ("take", PASSED)
            if event.seat == self.seat and (passed or event.kind in ("deal", "draw")):
                told = self.passed.difference(cards) if passed else ()
                new = [it for it in known(event.cards) if it not in mine and it not in told]
                _match(cards[len(mine) : len(mine) + len(new)], new, not passed)
                mine += new
                self._check_face_up(event)
        return mine

    def _check_face_up(self, event: Event) -> None:
        """The order of the player's own cards says which are face up, and `up` must agree."""
        if self._place(event) == self.seat and (up := self.story.up.get(self.seat)):
            for card in known(event.cards):
                if card in self.story.cards and card not in up:
                    raise PrialError(f"By the order of your cards, you were dealt {card} face up.")

    def _others(self, events: list[Event], seen: set[Card]) -> None:
        self.shown, self.unnamed = Counter(), {}
        for event in events:
            new, place = [it for it in known(event.cards) if it not in seen], self._place(event)
            seen.update(new)
            if event.kind == "act":
                continue
            if event.what == ROLLED and place in self.told:  # its action has shown them already
                new = [*known(event.cards)]
            source = place if self.told.get(place) else SHOWING
            wanted = self.told[source][self.shown[source] :][: len(new)]
            in_order = source != SHOWING and event.kind != "show"
            self.unnamed |= dict.fromkeys(_match(wanted, new, in_order), place)
            self.shown[source] += len(wanted)

    @staticmethod
    def _place(event: Event) -> Source:
        if event.kind == "lay" and event.what in (SHARED, CUT):
            return event.what
        dealt_up = event.kind == "deal" and event.seen_by is None
        face_up = dealt_up or (event.kind, event.what) == ("show", ROLLED)
        return event.seat if face_up and event.seat is not None else SHOWING

    def surplus(self) -> PrialError | None:
        """What is wrong, if some of the cards that were told have not been seen."""
        if self.received < len(self.story.cards):
            seen = f"only {count(self.received, 'card')}" if self.received else "none"
            others = "" if self.received else " Name any others with --showing."
            return PrialError(
                f"Too many cards are given: you have seen {seen} of your own.{others}"
            )
        for source, cards in self.told.items():
            if (shown := self.shown[source]) >= len(cards):
                continue
            if source == SHOWING:
                seen = f"only {count(shown, 'other')}" if shown else "no others"
                return PrialError(f"Too many cards are showing: you have seen {seen}.")
            if isinstance(source, int):
                source = f"face up for {self.story.setup.name(source)}"
            seen = f"only {shown}" if shown else "none"
            return PrialError(f"Too many cards are {source}: you have seen {seen}.")
        return None

    def lack(self) -> PrialError:
        """Asks for the first kind of card that was seen, but not told."""
        source = next(iter(self.unnamed.values()))
        seen = self.shown[source] + [*self.unnamed.values()].count(source)
        if isinstance(source, int):
            name = self.story.setup.name(source)
            return PrialError(
                f"{name} has {count(seen, 'card')} face up. Name each player's, in the order"
                f" dealt, as in --up '{name} Kh 9c'."
            )
        if source == SHOWING:
            others = count(seen, "other card")
            return PrialError(
                f"You have seen {others}. Name each, in the order seen, with --showing."
            )
        return PrialError(
            f"You have seen {count(seen, f'{source} card')}. Name each, in the order dealt, with"
            f" --{source}."
        )
