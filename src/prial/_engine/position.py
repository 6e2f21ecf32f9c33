"""A game as its records tell it. This is the one piece of code that follows events."""

from collections.abc import Callable, Iterable, Iterator

from prial._engine.events import OMNISCIENT, Event, Sighting, Viewer, plainly
from prial._engine.layout import MOVES, Layout
from prial._engine.rules import Rules
from prial._engine.state import Aside, Standing, State
from prial._engine.step import Step

Act = tuple[int, str, int]  # a seat, a verb, and its amount or how many cards it named


class Position(State):
    """All viewers share its seats and chips. Each has a layout of the cards, made on demand."""

    __slots__ = ("_layouts", "_moves", "act", "acts", "opened_at", "rules", "stock")

    def __init__(self, rules: Rules, standing: Standing) -> None:
        self.rules = rules
        self.start(standing)

    def start(self, standing: Standing) -> None:
        super().start(standing)
        self.stock = len(self.rules.pack)
        self.acts: list[Act] = []
        self.act = _NO_ACT  # the latest, as everyone saw it
        self.opened_at = 0  # where in `acts` this betting round began
        self._moves: list[Sighting] = []
        self._layouts: dict[Viewer, tuple[int, Layout]] = {}

    @property
    def current(self) -> Step:
        return self.rules.plan[self.step]

    @property
    def to_come(self) -> tuple[Step, ...]:
        return self.rules.plan[self.step + 1 :]

    def cards(self, viewer: Viewer = OMNISCIENT) -> Layout:
        """Where the cards lie, to one viewer. By default, to whoever saw the events followed."""
        # Taken out while it changes, so that no interrupt or other thread finds it half made.
        kept = self._layouts.pop(viewer, None)
        followed, layout = kept or (0, Layout(len(self.stacks)))
        for audience, seen, hidden in self._moves[followed:]:
            layout.follow(seen if viewer is OMNISCIENT or audience & viewer else hidden)
        self._layouts[viewer] = len(self._moves), layout
        return layout

    def follow(self, sighting: Sighting) -> None:
        event = sighting[2]
        if event.kind in MOVES:
            self._moves.append(sighting)
        if change := _CHANGES.get(event.kind):
            change(self, event)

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
        self.acts.append((_seat(event), event.what, event.amount or len(event.cards)))

    def _on_status(self, event: Event) -> None:
        self.status[_seat(event)] = event.what

    def _on_blind(self, event: Event) -> None:
        for seat in event.seats:
            self.blind[seat] = True

    def _on_seen(self, event: Event) -> None:
        self.blind[_seat(event)] = False

    def _on_mark(self, event: Event) -> None:
        self.scores[_seat(event)] += event.amount

    def _on_contest(self, event: Event) -> None:
        self.contest = event.what

    def _on_dealing(self, event: Event) -> None:
        self.stock -= len(event.groups[0])

    def _on_reshuffle(self, event: Event) -> None:
        self.stock = event.amount

    def _on_ante(self, event: Event) -> None:
        self._ante(event.seats, event.amount)

    def _on_round(self, event: Event) -> None:
        self.stake, self.levelled, self.opened_at = event.amount, not event.amount, len(self.acts)

    def _on_stake(self, event: Event) -> None:
        self.stake = event.amount
        self.wagers += 1

    def _on_round_over(self, event: Event) -> None:
        self._end_round()

    def _on_pay(self, event: Event) -> None:
        if event.seats:
            self._pay_player(_seat(event), event.seats[0], event.amount)
        else:
            self._pay(_seat(event), event.amount)

    def _on_set_aside(self, event: Event) -> None:
        self.aside += (Aside(event.what, event.amount, event.seat),)

    def _on_win(self, event: Event) -> None:
        self._win(_seat(event), event.what, event.amount)


_NO_ACT = Event("act")
_CHANGES: dict[str, Callable[[Position, Event], None]] = {
    "new-deal": Position._on_new_deal,
    "step": Position._on_step,
    "act": Position._on_act,
    "status": Position._on_status,
    "becomes": Position._on_status,
    "blind": Position._on_blind,
    "seen": Position._on_seen,
    "mark": Position._on_mark,
    "contest": Position._on_contest,
    "deal": Position._on_dealing,
    "draw": Position._on_dealing,
    "lay": Position._on_dealing,
    "reshuffle": Position._on_reshuffle,
    "ante": Position._on_ante,
    "round": Position._on_round,
    "stake": Position._on_stake,
    "round-over": Position._on_round_over,
    "pay": Position._on_pay,
    "set-aside": Position._on_set_aside,
    "win": Position._on_win,
}


def _seat(event: Event) -> int:
    return event.seat or 0  # these kinds all have one
