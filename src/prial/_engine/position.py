"""A game as its records tell it. This is the one piece of code that follows events."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from prial._engine.events import OMNISCIENT, SPECTATOR, Entry, Event, Sighting, Viewer, plainly
from prial._engine.layout import MOVES, Layout, Layouts
from prial._engine.rules import Rules
from prial._engine.state import Standing, State
from prial._engine.step import Step
from prial._rankings.base import Ranking

Act = tuple[int, str, int]  # a seat, a verb, and its amount or how many cards it named


class Position(State):
    """All viewers share its seats and chips. Each has a layout of the cards, made on demand."""

    __slots__ = ("_layouts", "act", "acts", "opened_at", "rules", "stock")

    def __init__(self, rules: Rules, standing: Standing) -> None:
        self.rules, self.log = rules, _UNKEPT  # what it follows is on record already
        self.start(standing)

    def start(self, standing: Standing) -> None:
        super().start(standing)
        self.stock = len(self.rules.pack)
        self.acts: list[Act] = []
        self.act = _NO_ACT  # the latest, as everyone saw it
        self.opened_at = 0  # where in `acts` this betting round began
        self._layouts = Layouts(len(self.stacks))

    @property
    def current(self) -> Step:
        return self.rules.plan[self.step]

    @property
    def to_come(self) -> tuple[Step, ...]:
        return self.rules.plan[self.step + 1 :]

    def cards(self, viewer: Viewer = OMNISCIENT) -> Layout:
        """Where the cards lie, to one viewer. By default, to whoever saw the events followed."""
        return self._layouts.seen_by(viewer)

    def ranking(self, contest: str = "hand") -> Ranking:
        """How hands compare now, with the cards that are on the table."""
        ranking = self.rules.rankings[contest]
        return ranking.given(self.cards(SPECTATOR).board) if ranking.reads_board else ranking

    def follow(self, *news: Sighting) -> None:
        for sighting in news:
            kind = (event := sighting[2]).kind
            if kind in MOVES:
                self._layouts.moves.append(sighting)
            if kind in _CHANGES:
                _CHANGES[kind](self, event)

    def before_each(self, events: Iterable[Event]) -> Iterator[Event]:
        """Follows one viewer's events, and gives each just before it does."""
        for event in events:
            yield event
            self.follow(plainly(event))

    def _on_new_deal(self, event: Event) -> None:
        if event.amount != self.number:
            self.start(self.next_standing())

    def _on_step(self, event: Event) -> None:
        self.step = event.amount

    def _on_act(self, event: Event) -> None:
        self.act = event
        size = len(event.cards) if event.groups else event.amount
        self.acts.append((event.seat or 0, event.what, size))

    def _on_dealing(self, event: Event) -> None:
        self.stock -= len(event.groups[0])

    def _on_reshuffle(self, event: Event) -> None:
        self.stock = event.amount

    def _on_round(self, event: Event) -> None:
        self.open_round(event.amount)
        self.opened_at = len(self.acts)

    def _on_pay(self, event: Event) -> None:
        if event.seats:
            self.pay_player(event.seat or 0, event.seats[0], event.amount, event.what)
        else:
            self.pay(event.seat or 0, event.amount)


_NO_ACT = Event("act")
_UNKEPT: deque[Entry] = deque(maxlen=0)
_CHANGES: dict[str, Callable[[Position, Any], None]] = {
    "new-deal": Position._on_new_deal,
    "step": Position._on_step,
    "act": Position._on_act,
    "status": lambda at, event: at.retire(event.seat, event.what),
    "becomes": lambda at, event: at.become(event.seat, event.what),
    "blind": lambda at, event: at.play_blind(event.seats),
    "seen": lambda at, event: at.play_seen(event.seat),
    "mark": lambda at, event: at.mark(event.seat, event.amount),
    "contest": lambda at, event: at.contest_by(event.what),
    "deal": Position._on_dealing,
    "draw": Position._on_dealing,
    "lay": Position._on_dealing,
    "reshuffle": Position._on_reshuffle,
    "ante": lambda at, event: at.ante(event.amount, event.seats),
    "round": Position._on_round,
    "stake": lambda at, event: at.set_stake(event.amount),
    "turn": lambda at, event: at.count_turn(event.seat),
    "round-over": lambda at, event: at.end_round(),
    "pay": Position._on_pay,
    "set-aside": lambda at, event: at.set_aside(event.what, event.amount, event.seat),
    "win": lambda at, event: at.award([event.seat], event.amount, event.what),
}
