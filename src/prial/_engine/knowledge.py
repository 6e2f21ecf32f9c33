"""What follows from a view: its game, the position, and what is still to come."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from prial._cards import Cards
from prial._engine.events import SHARED, Event, Masked, chips_moved, known, this_deal
from prial._engine.position import Position
from prial._engine.rules import rules_for
from prial._engine.state import Standing
from prial._engine.step import Step
from prial._errors import PrialError
from prial._rankings.base import Board, Ranking

if TYPE_CHECKING:
    from prial._engine.view import View

S = TypeVar("S", bound=Step)


class Knowledge:
    """`knowledge_of` gives a view's own. It is made from that view alone."""

    def __init__(self, view: "View") -> None:
        self.rules = rules_for(view.recipe or view.game, view.options, view.revision)
        # It keeps the view's parts and not the view, which keeps it.
        self._seat, self._players, self._pot = view.seat, view.players, view.pot
        self._piles, self._events = view.piles, view.events

    @cached_property
    def this_deal(self) -> Sequence[Event]:
        return this_deal(self._events)

    def standing_before(self, events: Sequence[Event]) -> Standing:
        """The standing at the start of the view's last events, the first of which is a new deal."""
        players, seats = self._players, len(self._players)
        stacks, scores = [it.stack for it in players], [it.score for it in players]
        gone = {seat for seat, player in enumerate(players) if player.status == "eliminated"}
        for event in events:
            for seat, chips in chips_moved(event):
                stacks[seat] -= chips
            if event.kind == "mark" and event.seat is not None:
                scores[event.seat] -= event.amount
            elif event.kind == "status":
                gone -= {event.seat}
        eldest = (events[0].seat or 0) + 1
        order = [at % seats for at in range(eldest, eldest + seats) if at % seats not in gone]
        pot = self._pot + sum(it.stack for it in players) - sum(stacks)
        return Standing(events[0].amount, tuple(order), tuple(stacks), pot, tuple(scores))

    @cached_property
    def _standing(self) -> Standing:
        return self.standing_before(self.this_deal)

    def at_the_deal(self) -> Position:
        """A new position, ready to follow `this_deal`."""
        return Position(self.rules, self._standing)

    @cached_property
    def position(self) -> Position:
        position = self.at_the_deal()
        if "step" not in {event.kind for event in position.before_each(self.this_deal)}:
            raise PrialError("No game could have given this view. Its events make no sense.")
        return position

    @property
    def step(self) -> Step:
        return self.position.current

    def step_as(self, kind: type[S], door: str) -> S:
        """The step in progress, which must be of a kind that the door knows."""
        if not isinstance(step := self.step, kind):
            raise self.beyond(door, f"its step {type(step).__name__} is unknown")
        return step

    def beyond(self, door: str, why: str) -> PrialError:
        return PrialError(f"{door} cannot handle {self.rules.name}: {why}.")

    @cached_property
    def shared(self) -> Cards:
        return known(self._piles.get(SHARED, ()))

    @cached_property
    def board(self) -> Board:
        return self.position.cards().board

    def ranking(self, contest: str = "hand") -> Ranking:
        """How hands compare now, with the cards that are on the table."""
        ranking = self.rules.rankings[contest]
        return ranking.given(self.board) if ranking.reads_board else ranking

    @cached_property
    def to_be_dealt(self) -> tuple[int, int]:
        """How many more cards each hand will have of its own, and how many will be shared."""
        later = self.position.to_come
        return sum(max(0, it.dealt) for it in later), sum(it.shared for it in later)

    def cards_of(self, seat: int) -> Masked:
        """Those from which a seat makes its hand: its own, and then any that are shared."""
        return self._players[seat].cards + self.shared

    @cached_property
    def unseen(self) -> Cards:
        """The cards whose place this seat does not know."""
        places = [*(player.cards for player in self._players), *self._piles.values()]
        placed = {card for place in places for card in place}
        return tuple([card for card in self.rules.pack if card not in placed])
