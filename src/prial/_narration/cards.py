"""The sentences for cards that are dealt, moved or shown."""

from prial._engine.events import CUT, ROLLED, SHARED, Event, Masked
from prial._engine.position import Position
from prial._engine.step import Step
from prial._narration.phrases import says, spaced
from prial._narration.voice import Line, Voice
from prial._narration.wilds import wild_news
from prial._steps.dealing import Up
from prial._steps.discarding import Parting, Roll
from prial._words import ORDINALS, all_of, capital, cards, spelt


def turns_up(position: Position, event: Event) -> bool:
    """Whether it is one player's part in a round of face-up cards, which is told as a whole."""
    if event.kind == "deal":
        return isinstance(position.current, Up)
    return event.kind == "show" and event.what == ROLLED


def chosen_together(position: Position) -> bool:
    """Whether everyone parts with cards at once, and not each as they come to look."""
    step = position.current
    return isinstance(step, Parting) and not any(it.inner is step for it in step.later)


class CardSentences(Voice):
    @property
    def _everyone(self) -> str:
        return "Everyone" + " still in" * (len(self._at.live()) < len(self._at.order))

    def _turned_up(self, event: Event) -> Line:
        """One line for the step, at its last card: a line for each would drown the rest."""
        at, layout, seats = self._at, self._layout, self._at.live()
        if event.seat != seats[-1]:
            return []
        due = sum(map(_turned_by, at.rules.plan[: at.step + 1]))
        if sum(card in layout.upturned for card in layout.hands[seats[-1]]) < due:
            return []
        fresh = layout.upturned[-_turned_by(at.current) * len(seats) :]
        line: Line = []
        opening = "Rolled: " if event.what == ROLLED else "Face up: "
        for seat in seats:
            theirs = tuple([card for card in fresh if card in layout.hands[seat]])
            line += [f"{', ' if line else opening}{self.name(seat)} ", theirs]
        return [*line, " ".join([".", *self._round_news()])]

    def _round_news(self) -> list[str]:
        at, board = self._at, self._layout.board
        dealt = at.current.dealt * len(at.live())
        return wild_news(at, board._replace(turned=board.turned[:-dealt])) if dealt else []

    def turned_up_briefly(self) -> str:
        """For the felt, where the cards speak for themselves."""
        step = self._at.current
        some = _some((None,) * _turned_by(step))
        phrase = f"roll {some}." if isinstance(step, Roll) else f"are dealt {some} face up."
        return " ".join([self._all(phrase), *self._round_news()])

    def _all(self, phrase: str) -> str:
        return says(self._everyone, phrase)

    def _deal(self, event: Event) -> Line:
        if turns_up(self._at, event):
            return self._turned_up(event)
        dealt, held = self.says(event.seat, "are dealt "), event.cards
        if None not in held:
            up = " face up" * (event.seen_by is None)
            return [dealt, held, up + "."]
        if event.seat == self.seat:
            way = "facing outwards" if event.seen_by else "face down"
            return [f"{dealt}{_some(held)}, {way}."]
        first = self.seat is None and event.seat == self._at.live()[0]
        return [self._all(f"are dealt {_some(held)}.")] if first else []

    def _draw(self, event: Event) -> Line:
        if isinstance(self._at.current, Up):
            line: Line = [self.says(event.seat, "get another card for "), self._layout.turned[-1:]]
            return [*line, "."] if None in event.cards else [*line, ": ", event.cards, "."]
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
        news = self._laying_news(event)
        return [self._phrase(event, "Turned up: "), event.cards, " ".join([".", *news])]

    def _laying_news(self, event: Event) -> list[str]:
        if event.what not in (SHARED, CUT):
            return []
        board, laid = self._layout.board, len(event.cards)
        if event.what == CUT:
            return wild_news(self._at, board._replace(cut=board.cut[:-laid]))
        before = board._replace(shared=board.shared[:-laid], turned=board.turned[:-laid])
        return wild_news(self._at, before)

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
        if isinstance(self._at.current, Roll):
            return []  # told when the cards are turned
        if chosen_together(self._at):
            return self._parting(event, phrase)
        line: Line = [self.says(event.seat, phrase)]
        if hidden and sets:
            return [*line, f" {spelt(len(event.groups))} hands."]
        for at, group in enumerate(event.groups):
            line += [(", " if sets else " for ") if at else " ", _some(group) if hidden else group]
        return [*line, "."]

    def _parting(self, event: Event, phrase: str) -> Line:
        """What all do is said once, and then only the cards that the reader knows."""
        told = []
        if event.seat == self._at.live()[0]:
            told.append(
                self._all(
                    self._words["everyone", event.what].format(cards=_some(event.cards)) + "."
                )
            )
        if None in event.cards:
            return [*told]
        return [" ".join([*told, self.says(event.seat, f"{phrase} ")]), event.cards, "."]

    def _show(self, event: Event) -> Line:
        if turns_up(self._at, event):
            return self._turned_up(event)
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


def _turned_by(step: Step) -> int:
    return step.dealt if isinstance(step, Up) else step.count if isinstance(step, Roll) else 0


def _some(held: Masked) -> str:
    return "a card" if len(held) == 1 else cards(len(held))
