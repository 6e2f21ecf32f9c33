"""Tells a game's events as sentences, from one view."""

from collections.abc import Iterator
from functools import cache, lru_cache

from prial._cards import rank_plural
from prial._engine.events import Event, Masked, known
from prial._engine.layout import Layout
from prial._engine.view import View
from prial._narration.course import Course
from prial._narration.phrases import (
    ACTS,
    ANNOUNCEMENTS,
    PAYMENTS,
    STATUSES,
    TURNED_UP,
    VERDICTS,
    WAGERS,
    says,
    spaced,
)
from prial._rankings.base import Ranking
from prial._words import all_of, capital, count, spelt

# Words, and cards for a screen to draw in its own way.
Line = list[str | Masked]


def hand_name(view: View, cards: Masked, contest: str = "hand") -> str:
    """The name of some cards, if they are all known and make a hand."""
    ranking = view._rules.rankings.get(contest)
    if ranking is None or None in cards or len(cards) not in ranking.counts:
        return ""
    return _name_of(ranking, cards)


@lru_cache(maxsize=1024)
def _name_of(ranking: Ranking, cards: Masked) -> str:
    """Every seat is told of the same hands."""
    return ranking.name_of(known(cards))


class Narrator:
    """Give it one seat's views as a game goes on, and it tells what is new in each."""

    def __init__(self, view: View, course: Course | None = None) -> None:
        self.view, self.seat, self.told = view, view.seat, 0
        self.course, self.layout = course or Course(view), Layout(len(view.players))
        self.named: set[int] = set()  # by the latest line

    def for_seat(self, seat: int) -> "Narrator":
        """One who can put into that seat's words an event that this one has just told."""
        other = Narrator(self.view, self.course)
        other.seat = seat
        return other

    def news(self, view: View) -> Iterator[tuple[Event, Line]]:
        for event in view.events[self.told :]:
            if line := self.follow(event):
                yield event, line

    def follow(self, event: Event) -> Line:
        """The next event's line, which is empty if it goes without saying."""
        self.told += 1
        self.layout.follow(event)
        self.course.follow(event)
        self.named.clear()
        return self.line(event)

    def line(self, event: Event) -> Line:
        line: Line = getattr(self, method_for(event.kind))(event)
        return line

    def name(self, seat: int | None, subject: bool = False) -> str:
        if seat is None:
            return ""
        self.named.add(seat)
        if seat == self.seat or (name := self.view.players[seat].name) == "You":
            return "You" if subject else "you"
        return name

    def says(self, seat: int | None, phrase: str) -> str:
        return says(self.name(seat, subject=True), phrase)

    def several(self, seats: tuple[int, ...]) -> str:
        return all_of(self.name(seat, subject=not at) for at, seat in enumerate(seats))

    def _named(self, cards: Masked) -> str:
        name = hand_name(self.view, cards, self.course.contest)
        return f": {name}." if name else "."

    def _holding(self, event: Event) -> str:
        assert event.seat is not None
        name = hand_name(self.view, tuple(self.layout.hands[event.seat]), self.course.contest)
        return f": now {name}." if name not in ("", "bust") else "."

    def _new_deal(self, event: Event) -> Line:
        number = f"Deal {event.amount}. " * (event.amount > 1)
        return [f"{number}{self.says(event.seat, 'deal')}."]

    def _ante(self, event: Event) -> Line:
        if len(event.seats) == 1:
            return [f"{self.says(event.seats[0], f'ante {event.amount:,}')}."]
        return [f"Everyone antes {event.amount:,}."]

    def _deal(self, event: Event) -> Line:
        dealt, cards = self.says(event.seat, "are dealt "), event.cards
        if None not in cards:
            up = " face up" * (event.seen_by is None)
            return [dealt, cards, up + "."]
        if event.seat == self.seat:
            way = "facing outwards" if event.seen_by else "face down"
            return [f"{dealt}{_some(cards)}, {way}."]
        first = self.course.before.kind != "deal" and self.seat is None
        return [f"Everyone is dealt {_some(cards)}."] if first else []

    def _draw(self, event: Event) -> Line:
        if None in event.cards:
            return [f"{self.says(event.seat, 'draw')} {_some(event.cards)}."]
        return [self.says(event.seat, "draw "), event.cards, self._holding(event)]

    def _lay(self, event: Event) -> Line:
        if None in event.cards:
            return [f"The {spaced(event.what)} is dealt {_some(event.cards)}."]
        return [TURNED_UP.get(event.what, "Turned up: "), event.cards, "."]

    def _put(self, event: Event) -> Line:
        return []

    def _take(self, event: Event) -> Line:
        if self.course.act.what != "take":
            return []
        given: Line = [", giving up ", self.course.act.cards] if self.course.act.groups else []
        return [self.says(event.seat, "take "), event.cards, *given, "."]

    def _reshuffle(self, event: Event) -> Line:
        return [f"The stock is empty, so {event.amount} cards are shuffled into a new one."]

    def _act(self, event: Event) -> Line:
        if (verb := event.what) in WAGERS or verb in ("take", "draw"):
            return []  # told with the chips or the cards that move
        if verb == "swap":
            return [self.says(event.seat, "swap "), event.groups[0], " for ", event.groups[1], "."]
        hidden = None in event.cards
        if verb == "set" and hidden:
            return [self.says(event.seat, f"set {spelt(len(event.groups))} hands.")]
        line: Line = [self.says(event.seat, ACTS.get(verb, verb))]
        if verb == "knock" and event.groups:
            line.append(", discarding")
        for at, group in enumerate(event.groups):
            line += [", " if at else " ", _some(group) if hidden else group]
        return [*line, "."]

    def _show(self, event: Event) -> Line:
        seat, cards = event.seat, event.cards
        if seat is None:
            return [f"The {spaced(event.what)} holds ", cards, self._named(cards)]
        if event.seen_by == (seat,):
            return [] if None in cards else [self.says(seat, "hold "), cards, self._named(cards)]
        to = [other for other in event.seen_by or () if other != seat]
        private = f" to {all_of(map(self.name, to))}" if to else ""
        if None in cards:
            return [self.says(seat, f"show a hand{private}.")]
        if event.what == "turn":
            showing = tuple(
                [card for card in self.layout.hands[seat] if card in self.layout.face_up]
            )
            return [self.says(seat, "turn "), cards, self._named(showing)]
        if event.what == "fours":
            return [self.says(seat, "show "), cards, ": four of a rank, which win at once."]
        which = f"a {spaced(event.what)} of " if event.what.endswith("-hand") else ""
        return [self.says(seat, f"show {which}"), cards, private + self._named(cards)]

    def _compare(self, event: Event) -> Line:
        verdict, winners = VERDICTS.get(event.what, f"the best {spaced(event.what)}"), event.winners
        if len(winners) > 1:
            opening = f"{self.several(winners)} tie for {verdict}"
        else:
            opening = self.says(winners[0], f"have {verdict}")
        if None in event.cards:
            return [f"{opening}, of those compared."]
        ranking = self.view._rules.rankings[event.what]
        scores = {
            seat: ranking.score(known(cards))
            for seat, cards in zip(event.seats, event.groups, strict=True)
        }
        best = scores[winners[0]]
        losers = [seat for seat in scores if seat not in winners]
        if len(winners) > 1:
            return [f"{opening}, with {ranking.name(best)}."]
        second = max(losers, key=scores.__getitem__)
        if scores[second] == best and event.what == "upcard":
            return [f"{opening}: a tie goes to the elder hand."]
        if scores[second] == best:
            return [f"The hands tie. {self.says(second, 'lose')}, as the challenger does on a tie."]
        why = (
            ranking.name(best)
            if event.what in ("worst", "low")
            else ranking.why(best, scores[second])
        )
        return [f"{opening}: {why}."]

    def _pay(self, event: Event) -> Line:
        chips = f"{event.amount:,}"
        if event.what != "bet":
            payee = f"{self.name(event.seats[0])} " if event.seats else ""
            return [self.says(event.seat, f"pay {payee}{chips}{PAYMENTS.get(event.what, '')}.")]
        assert event.seat is not None
        phrase = WAGERS[self.course.act.what].format(chips=chips, to=f"{self.course.act.amount:,}")
        if self.course.act.what == "cover" and not event.amount:
            phrase = "cover the kitty, with no chips left"
        blind = ", blind" * (event.seat in self.course.blind)
        all_in = ", all in" * (
            not self.course.stacks[event.seat] and self.course.act.what != "cover"
        )
        return [self.says(event.seat, f"{phrase}{blind}{all_in}.")]

    def _win(self, event: Event) -> Line:
        if not event.amount:
            return []
        return [self.says(event.seat, f"win {event.amount:,} from the {spaced(event.what)}.")]

    def _mark(self, event: Event) -> Line:
        return [self.says(event.seat, "mark a point." if event.amount > 0 else "lose a life.")]

    def _status(self, event: Event) -> Line:
        return [self.says(event.seat, STATUSES.get(event.what, f"are {spaced(event.what)}") + ".")]

    def _announce(self, event: Event) -> Line:
        phrase = ANNOUNCEMENTS.get(event.what, capital(spaced(event.what)) + ".").format(
            chips=f"{event.amount:,}",
            rounds=count(event.amount, "round"),
            deals=count(event.amount, "deal"),
            rank=rank_plural(event.amount % 15).capitalize(),
        )
        return [phrase if event.seat is None else self.says(event.seat, phrase)]


@cache
def method_for(kind: str) -> str:
    return "_" + kind.replace("-", "_")


def _some(cards: Masked) -> str:
    return "a card" if len(cards) == 1 else f"{spelt(len(cards))} cards"
