"""An event as a sentence, for one reader. The words that are particular to a game are its own."""

from collections.abc import Sequence
from functools import cache

from prial._cards import rank_plural
from prial._engine.events import OMNISCIENT, Event, Masked, Viewer, known
from prial._engine.layout import Layout
from prial._engine.position import Position
from prial._narration.phrases import hand_name, says, spaced
from prial._steps.showdown import SIDE_POT
from prial._words import ORDINALS, all_of, capital, cards, count, spelt

# Words, and cards for a screen to draw in its own way.
Line = list[str | Masked]
_MOST_NAMED = 3


class Sentences:
    """It reads the position, which must just have followed the event that is to be told."""

    def __init__(
        self,
        position: Position,
        names: Sequence[str],
        seat: int | None,
        viewer: Viewer = OMNISCIENT,
    ) -> None:
        self._at, self._names, self.seat, self._viewer = position, names, seat, viewer
        self._rules, self._words = position.rules, position.rules.words
        self.named: set[int] = set()  # by the latest line

    def line(self, event: Event) -> Line:
        """Empty if it goes without saying."""
        self.named.clear()
        line: Line = getattr(self, method_for(event.kind))(event)
        return line

    def name(self, seat: int | None, subject: bool = False) -> str:
        if seat is None:
            return ""
        self.named.add(seat)
        if seat == self.seat or (name := self._names[seat]) == "You":
            return "You" if subject else "you"
        return name

    def says(self, seat: int | None, phrase: str) -> str:
        return says(self.name(seat, subject=True), phrase)

    def several(self, seats: Sequence[int]) -> str:
        return all_of(self.name(seat, subject=not at) for at, seat in enumerate(seats))

    def together(self, events: Sequence[Event]) -> str:
        """One sentence for events of one kind that came one after another."""
        first, seats = events[0], [*dict.fromkeys(it.seat or 0 for it in events)]
        if first.kind == "act":
            return self._who_is_in([it.seat or 0 for it in events if it.what == "in"])
        if first.kind == "show" and first.seen_by is None:
            return f"The {spaced(first.what) if self._at.current.sets else 'hand'}s are shown."
        phrase = self._shared_phrase(events)
        if len(seats) == 1:
            return self.says(seats[0], phrase)
        return f"{self._few(seats)} {'each ' * (first.kind in ('pay', 'mark'))}{phrase}"

    def _shared_phrase(self, events: Sequence[Event]) -> str:
        first = events[0]
        if first.kind == "show":
            return "compare hands in private."
        if first.kind == "win":
            total = sum(it.amount for it in events)
            return f"divide {total:,} from the {self._rules.pot_word(first.what)}."
        if first.kind == "pay":
            payees = [*dict.fromkeys(seat for it in events for seat in it.seats)]
            to = f"{self._few(payees, subject=False)} " if payees else ""
            return f"pay {to}{first.amount:,}{' each' * (len(payees) > 1)}{self._phrase(first)}."
        return self._outcome(first)

    def _who_is_in(self, seats: Sequence[int]) -> str:
        if len(seats) > 1:
            return f"{self._few(seats)} are in."
        return self.says(seats[0], "are in alone.") if seats else "Nobody is in."

    def _few(self, seats: Sequence[int], subject: bool = True) -> str:
        """By name, unless they are too many to take in."""
        names = [self.name(seat, subject and not at) for at, seat in enumerate(seats)]
        if len(seats) <= _MOST_NAMED:
            return all_of(names)
        others = len(seats) - (self.seat in seats)
        words = f"you and {others} others" if self.seat in seats else f"{others} players"
        return capital(words) if subject else words

    @property
    def _layout(self) -> Layout:
        return self._at.cards(self._viewer)

    def _phrase(self, event: Event, otherwise: str = "") -> str:
        return self._words.get((event.kind, event.what), otherwise)

    def _action(self) -> str:
        """The phrase for the latest action."""
        at, act = self._at, self._at.act
        return at.current.verb_for(act.what, at.blind[act.seat or 0]).told or act.what

    def _named(self, held: Masked, before: str = ": ") -> str:
        name = hand_name(self._rules, held, self._at.contest)
        return f"{before}{name}." if name else "."

    def _new_deal(self, event: Event) -> Line:
        number = f"Deal {event.amount}. " * (event.amount > 1)
        return [f"{number}{self.says(event.seat, 'deal')}."]

    def _ante(self, event: Event) -> Line:
        phrase = self._phrase(event, "ante {chips}").format(chips=f"{event.amount:,}") + "."
        alone = len(event.seats) == 1
        return [self.says(event.seats[0], phrase) if alone else says("Everyone", phrase)]

    def _deal(self, event: Event) -> Line:
        dealt, held = self.says(event.seat, "are dealt "), event.cards
        if None not in held:
            up = " face up" * (event.seen_by is None)
            return [dealt, held, up + "."]
        if event.seat == self.seat:
            way = "facing outwards" if event.seen_by else "face down"
            return [f"{dealt}{_some(held)}, {way}."]
        first = self.seat is None and event.seat == self._at.live()[0]
        return [f"Everyone is dealt {_some(held)}."] if first else []

    def _draw(self, event: Event) -> Line:
        if None in event.cards:
            return [f"{self.says(event.seat, 'draw')} {_some(event.cards)}."]
        return [self.says(event.seat, "draw "), event.cards, self._now(event)]

    def _now(self, event: Event) -> str:
        return self._named(self._layout.hand(event.seat or 0), ": now ")

    def _lay(self, event: Event) -> Line:
        if None in event.cards:
            return [f"The {spaced(event.what)} is dealt {_some(event.cards)}."]
        if event.seats:  # these come one at a time
            before = tuple(self._layout.piles[event.what][:-1])
            which = f"{capital(ORDINALS[len(before)])} card for {self.name(event.seats[0])}: "
            return (
                [which, event.cards, ", after ", before, "."]
                if before
                else [which, event.cards, "."]
            )
        return [self._phrase(event, "Turned up: "), event.cards, "."]

    def _put(self, event: Event) -> Line:
        return []

    _clear = _put

    def _take(self, event: Event) -> Line:
        if event.seen_by is not None:  # from a neighbour, who has been told of it already
            told = None not in event.cards and self.seat in (None, event.seat)
            return [self.says(event.seat, "are passed "), event.cards, self._now(event)] * told
        if "{cards}" not in (phrase := self._action()):
            return []
        given: Line = [", giving up ", self._at.act.cards] if self._at.act.groups else []
        return [self.says(event.seat, phrase.format(cards="")), event.cards, *given, "."]

    def _reshuffle(self, event: Event) -> Line:
        return [f"The stock is empty, so {event.amount} cards are shuffled into a new one."]

    def _act(self, event: Event) -> Line:
        if "{" in (phrase := self._action()):
            return []  # told with the chips or the cards that move
        hidden, sets = None in event.cards, self._at.current.sets
        line: Line = [self.says(event.seat, phrase)]
        if hidden and sets:
            return [*line, f" {spelt(len(event.groups))} hands."]
        for at, group in enumerate(event.groups):
            line += [(", " if sets else " for ") if at else " ", _some(group) if hidden else group]
        return [*line, "."]

    def _show(self, event: Event) -> Line:
        seat, shown, shared = event.seat, event.cards, self._layout.shared
        if seat is None:
            return [f"The {spaced(event.what)} holds ", shown, self._named(shown + shared)]
        if event.seen_by == (seat,):
            line: Line = [self.says(seat, "hold "), shown, self._named(shown + shared)]
            return line * (None not in shown)
        to = [other for other in event.seen_by or () if other != seat]
        private = f" to {all_of(map(self.name, to))}" if to else ""
        if None in shown:
            return [self.says(seat, f"show a hand{private}.")]
        if phrase := self._phrase(event):  # a part of the hand, which adds to what is showing
            return [self.says(seat, phrase), shown, self._named(self._layout.showing(seat))]
        if name := self._words.get(("hand", event.what)):
            return [self.says(seat, "show "), shown, f": {name}."]
        which = f"a {spaced(event.what)} of " if self._at.current.sets else ""
        return [self.says(seat, f"show {which}"), shown, private + self._named(shown + shared)]

    def _compare(self, event: Event) -> Line:
        verdict, winners = self._phrase(event, f"the best {spaced(event.what)}"), event.winners
        if len(winners) > 1:
            opening = f"{self.several(winners)} tie for {verdict}"
        else:
            opening = self.says(winners[0], f"have {verdict}")
        if None in event.cards:
            return [f"{opening}, of those compared."]
        ranking = self._rules.rankings[event.what]
        scores = {
            seat: ranking.score(known(held))
            for seat, held in zip(event.seats, event.groups, strict=True)
        }
        best = scores[winners[0]]
        if len(winners) > 1:
            return [f"{opening}, with {ranking.name(best)}."]
        second = max((seat for seat in scores if seat not in winners), key=scores.__getitem__)
        if scores[second] != best:
            return [f"{opening}: {ranking.why(best, scores[second])}."]
        if why := self._words.get(("tie", event.what)):
            return [f"{opening}: {why}."]
        return [f"The hands tie. {self.says(second, 'lose')}, as the challenger does on a tie."]

    def _pay(self, event: Event) -> Line:
        at, seat, chips = self._at, event.seat or 0, f"{event.amount:,}"
        if event.what != "bet":
            payee = f"{self.name(event.seats[0])} " if event.seats else ""
            return [self.says(seat, f"pay {payee}{chips}{self._phrase(event)}.")]
        phrase = self._action().format(
            chips=chips if event.amount else "nothing", to=f"{at.act.amount:,}"
        )
        blind = ", blind" * (at.blind[seat] and "blind" not in phrase)
        return [self.says(seat, f"{phrase}{blind}{', all in' * (not at.stacks[seat])}.")]

    def _win(self, event: Event) -> Line:
        at, seat, uncalled = self._at, event.seat or 0, 0
        if event.what == SIDE_POT and not at.open_pot():  # the last holds any that nobody matched
            others = max(paid for other, paid in enumerate(at.paid) if other != seat)
            uncalled = min(event.amount, max(0, at.paid[seat] - others))
        told = [self.says(seat, f"take back {uncalled:,} that nobody called.")] * bool(uncalled)
        if won := event.amount - uncalled:
            pot = self._rules.pot_word(event.what)
            told.append(self.says(seat, f"win {won:,} from the {pot}."))
        return [" ".join(told)] if told else []

    def _outcome(self, event: Event) -> str:
        """The phrase for a mark, a status or an announcement."""
        if event.kind == "mark":
            score, size = self._rules.score, abs(event.amount)
            assert score
            marks = f"a {score.one}" if size == 1 else f"{size:,} {score.many}"
            return f"{'mark' if event.amount > 0 else 'lose'} {marks}."
        if event.kind == "status":
            return self._phrase(event, f"are {spaced(event.what)}") + "."
        return self._phrase(event, capital(spaced(event.what)) + ".").format(
            chips=f"{event.amount:,}",
            rounds=count(event.amount, "round"),
            deals=count(event.amount, "deal"),
            rank=rank_plural(event.amount % 15).capitalize(),
        )

    def _announce(self, event: Event) -> Line:
        phrase = self._outcome(event)
        return [phrase if event.seat is None else self.says(event.seat, phrase)]

    _status = _announce

    def _mark(self, event: Event) -> Line:
        phrase, score = self._outcome(event), self._rules.score
        if score and event.amount > 0 and self._at.scores[event.seat or 0] == score.end > 1:
            phrase = f"{phrase.removesuffix('.')}, which makes {score.end}."
        return [self.says(event.seat, phrase)]


@cache
def method_for(kind: str) -> str:
    return "_" + kind.replace("-", "_")


def _some(held: Masked) -> str:
    return "a card" if len(held) == 1 else cards(len(held))
