"""Where in the pack the cards that one viewer saw could have lain.

A slot is a place in a shuffle. Those of a deal's first pack count from 0, and each reshuffle adds
more. Following the events moves slots round the table, and pins to them the cards that were seen.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from prial._cards import Card, Cards
from prial._engine.events import ROLLED, SHARED, Event, Masked

Slots = tuple[int, ...]
# Whether a card that had been seen was among those of the hidden action at that index.
Hunches = dict[tuple[int, Card], bool]
DOUBT = 0.08  # the chance of dropping a blameless one, which may be crowding another out
T = TypeVar("T")


class DeadEndError(Exception):
    """The guesses made so far cannot lead to what the viewer saw."""


class Meeting(NamedTuple):
    """Hands that were compared out of sight, in the event at that index."""

    event: int
    ranking: str
    winners: list[Slots]
    losers: list[Slots]


def shuffled(items: Iterable[T], rng: Random) -> list[T]:
    random = rng.random
    return sorted(items, key=lambda _: random())  # quicker than rng.shuffle


class Trace:
    """One way, chosen at random, in which a deal's cards could have moved."""

    def __init__(
        self, events: Sequence[Event], size: int, rng: Random, as_held: bool, hunches: Hunches
    ) -> None:
        """`as_held` says that hands are shown in the order held, even those that look sorted.

        It adds to `hunches`, and at a dead end drops only those that may be to blame. Otherwise
        cards that are passed round a table would all have to go the right way by luck at once.
        """
        self._hunches = hunches
        self.pinned: dict[int, Card] = {}
        self.shuffles = [range(size)]
        self.chosen: dict[int, list[Slots]] = {}  # each hidden action's groups, by event
        self.rolled: dict[int, Cards] = {}  # the cards of those that were then turned up
        self.meetings: list[Meeting] = []
        self.passes: list[tuple[Slots, Slots]] = []  # a hand shown, and one that could not beat it

        self._events, self._rng, self._as_held = events, rng, as_held
        self._places: dict[int | str, list[int]] = {}
        self._last_at: dict[Card, int] = {}
        self._loose: list[list[int]] = []
        self._thrown: dict[int | None, list[int]] = {}  # what each seat last put down
        self._top = 0
        self._pools: list[list[int]] = [[]]  # what went into each shuffle, and has not come out
        self._shuffle_of = [0] * size
        self._source: dict[int, int] = {}  # the slot that a reshuffled card had before
        self._unplayed: dict[int | None, list[Slots]] = {}  # the rest of a seat's hidden action
        self._acted_at: dict[int | None, int] = {}  # and where that was
        self._showing: Slots = ()
        self._upturned: Slots = ()
        self._anywhere: set[int] = set()  # of rolled cards, whose place in the hand is a guess
        self._round: dict[int, Slots] = {}

        for at, event in enumerate(events):
            if follow := _FOLLOWERS.get(event.kind):
                try:
                    follow(self, at, event)
                except DeadEndError:
                    self._drop_hunches(event)
                    raise
        for slots, pool in zip(self.shuffles[1:], self._pools[1:], strict=True):
            unknown = [slot for slot in slots if slot not in self._source]
            self._source.update(zip(unknown, shuffled(pool, rng), strict=True))

    def _drop_hunches(self, event: Event) -> None:
        """Of the event's cards that are not where it finds them, or else of those in their way."""
        here = {self.pinned.get(slot) for slot in self._place(event)}
        blamed = {*event.cards}.intersection(self._last_at) - here or here - {*event.cards}
        for hunch in [it for it in self._hunches if it[1] in blamed or self._rng.random() < DOUBT]:
            del self._hunches[hunch]

    def loose(self) -> list[Slots]:
        """Slots of the first pack whose cards were shown sorted, and so may change places."""
        return [] if self._as_held else [*map(tuple, self._loose)]

    def in_pack(self, slots: Iterable[int]) -> Slots:
        """Where the cards of these slots lay in the first pack."""
        found = []
        for slot in slots:
            while slot in self._source:
                slot = self._source[slot]
            found.append(slot)
        return tuple(found)

    def _place(self, event: Event) -> list[int]:
        return self._places.setdefault(event.what if event.seat is None else event.seat, [])

    def _from_stock(self, count: int) -> Slots:
        start, self._top = self._top, self._top + count
        if self._top > self.shuffles[-1].stop:
            raise DeadEndError
        return tuple(range(start, self._top))

    def _receive(self, event: Event, slots: Slots) -> None:
        self._place(event).extend(slots)
        for slot, card in zip(slots, event.groups[0], strict=True):
            if card is not None:
                self._pin(card, (slot,))

    def _deal(self, at: int, event: Event) -> None:
        if at not in self._round:  # cards go one at a time, so the whole round places them
            seats: list[int | None] = []
            size = len(event.cards)
            for other in self._events[at:]:
                if other.kind != "deal" or other.seat in seats or len(other.cards) != size:
                    break
                seats.append(other.seat)
            slots = self._from_stock(len(seats) * size)
            self._round = {at + turn: slots[turn :: len(seats)] for turn in range(len(seats))}
        self._receive(event, self._round[at])
        self._upturned += self._round[at] if event.seen_by is None else ()

    def _draw(self, at: int, event: Event) -> None:
        self._receive(event, self._from_stock(len(event.groups[0])))

    def _act(self, at: int, event: Event) -> None:
        if not event.groups or None not in event.groups[0]:
            return
        hand = shuffled([it for it in self._place(event) if it not in self._upturned], self._rng)
        seen = {slot: (at, self.pinned[slot]) for slot in hand if slot in self.pinned}
        hunches = {slot: self._hunches[it] for slot, it in seen.items() if it in self._hunches}
        hand.sort(key=lambda slot: hunches.get(slot, 0.5))
        groups = [tuple([hand.pop() for _ in group]) for group in event.groups]
        self._hunches.update({it: slot not in hand for slot, it in seen.items()})
        self.chosen[at], self._unplayed[event.seat] = groups, groups[::-1]
        self._acted_at[event.seat] = at

    def _played(self, event: Event) -> Sequence[int]:
        """The slots that an event is about: a hidden action's next group, or any in the place."""
        groups = self._unplayed.get(event.seat)
        if groups and len(groups[-1]) == len(event.groups[0]):
            return groups.pop()
        return self._place(event)

    def _put(self, at: int, event: Event) -> None:
        cards, among, hand = event.groups[0], self._played(event), self._place(event)
        if None in cards:
            going = shuffled(among, self._rng)[: len(cards)]
        else:
            going = self._find(cards, shuffled(hand, self._rng))
            if among is not hand:  # they were handed to the viewer, so the action is no secret
                self.chosen[self._acted_at[event.seat]] = [tuple(going)]
        self._places.setdefault(event.what, []).extend([slot for slot in hand if slot in going])
        self._thrown[event.seat] = going
        hand[:] = [slot for slot in hand if slot not in going]

    def _take(self, at: int, event: Event) -> None:
        pile, cards = self._places[event.what], event.groups[0]
        hidden = None in cards  # and so the pile's oldest
        for slot in shuffled(pile[: len(cards)], self._rng) if hidden else self._find(cards, pile):
            pile.remove(slot)
            self._place(event).append(slot)

    def _show(self, at: int, event: Event) -> None:
        among = self._played(event)
        cards = [card for card in event.groups[0] if card is not None]
        if not cards:
            return
        looks_sorted = len(cards) > 1 and cards == sorted(cards, reverse=True)
        as_held, whole = self._as_held or not looks_sorted, len(cards) == len(self._place(event))
        if as_held and whole:
            self._forget_order(among)
        unknown = [slot for slot in among if slot not in self.pinned]
        if as_held:
            self._showing = tuple([self._pin(card, among) for card in cards])
        else:
            self._showing = tuple(self._find(cards, shuffled(among, self._rng)))
        if event.what == ROLLED:
            self._upturned += self._showing
            self._anywhere.update(it for it in unknown if it in self._showing)
            if among is not self._place(event):
                self.rolled[self._acted_at[event.seat]] = tuple(cards)
        elif looks_sorted and whole:
            self._loose.append([slot for slot in unknown if not self._shuffle_of[slot]])

    def _forget_order(self, hand: Sequence[int]) -> None:
        """A hand that was first seen sorted, or in part, is about to be seen as it is held."""
        for slot in self._anywhere.intersection(hand):
            if not self._shuffle_of[slot]:
                del self._last_at[self.pinned.pop(slot)]
        self._anywhere.difference_update(hand)
        for loose in self._loose:
            if set(loose).issubset(hand):
                while loose:
                    del self._last_at[self.pinned.pop(loose.pop())]

    def _reshuffle(self, at: int, event: Event) -> None:
        pile, self._top = self._places[event.what], self.shuffles[-1].stop
        pool = shuffled(pile[: event.amount], self._rng)
        del pile[: event.amount]
        self._shuffle_of += [len(self._pools)] * len(pool)
        self._pools.append(pool)
        self.shuffles.append(range(self._top, self._top + len(pool)))

    def _compare(self, at: int, event: Event) -> None:
        if None not in event.cards:
            for seat, cards in zip(event.seats, event.groups, strict=True):
                if seat in self._thrown:  # discards may be first seen here
                    new = tuple([card for card in cards if card not in self._last_at])
                    self._find(new, self._thrown[seat])
            return
        shared = self._places.get(SHARED, ())
        hands = {seat: (*self._places[seat], *shared) for seat in event.seats}
        if [*map(len, hands.values())] == [*map(len, event.groups)]:
            winners = [hands.pop(seat) for seat in event.winners]
            self.meetings.append(Meeting(at, event.what, winners, [*hands.values()]))

    def _announce(self, at: int, event: Event) -> None:
        if event.what == "cannot-beat" and (groups := self._unplayed.get(event.seat)):
            self.passes.append((self._showing, groups.pop()))

    def _find(self, cards: Masked | list[Card], among: Sequence[int]) -> list[int]:
        """Pins cards that came in no order. Those seen before have fewer places, so go first."""
        seen = [card for card in cards if card is not None]
        seen.sort(key=self._last_at.__contains__, reverse=True)
        return [self._pin(card, among) for card in seen]

    def _pin(self, card: Card, among: Sequence[int]) -> int:
        """Gives the card the first of these slots that it could have reached."""
        last = self._last_at.get(card)
        if last is not None and last in among:
            return last
        tried: set[int] = set()
        for slot in among:
            if self._reaches(card, slot, tried):
                return slot
        raise DeadEndError

    def _reaches(self, card: Card, slot: int, tried: set[int]) -> bool:
        """Pins the card to the slot, and to one in each shuffle on its way there, if it can."""
        shuffle, last = self._shuffle_of[slot], self._last_at.get(card)
        if slot in self.pinned or shuffle in tried:
            return False
        tried.add(shuffle)
        if shuffle:
            pool = self._pools[shuffle]
            if last is None or last not in pool:
                last = next((it for it in pool if self._reaches(card, it, tried)), None)
            if last is None:
                return False
            pool.remove(last)
            self._source[slot] = last
        elif last is not None:
            return False
        self.pinned[slot], self._last_at[card] = card, slot
        return True


_FOLLOWERS = {
    "act": Trace._act,
    "announce": Trace._announce,
    "compare": Trace._compare,
    "deal": Trace._deal,
    "draw": Trace._draw,
    "lay": Trace._draw,
    "put": Trace._put,
    "reshuffle": Trace._reshuffle,
    "show": Trace._show,
    "take": Trace._take,
}
