"""Guessing the packs and hidden actions of one deal, and learning from a wrong guess."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from prial._cards import Cards
from prial._engine.actions import Action
from prial._engine.choices import Setting
from prial._engine.events import Event
from prial._engine.layout import MOVES, Layout
from prial._engine.legal import LegalActions, choices_of
from prial._engine.rules import Rules
from prial._engine.sampling.arranging import Arrangement
from prial._engine.sampling.tracing import DeadEndError, Hunches, Trace
from prial._rankings.base import Ranking


class Guess(NamedTuple):
    packs: tuple[Cards, ...]
    moves: list[tuple[int, Action]]


class NoArrangementError(DeadEndError):
    """A long search found no cards that rank as the events say."""


class Guesser:
    """Events leave a few of the rules unsaid, so it assumes the least until a replay objects."""

    def __init__(self, rules: Rules, events: Sequence[Event], rng: Random) -> None:
        self._rules, self._events, self._rng = rules, events, rng
        self._hunches: Hunches = {}
        self._as_held = False  # whether hands are shown in the order held
        self._ordered: dict[str, Setting] = {}  # the verbs whose hands must come best first
        self._outright: set[int] = set()  # the comparisons that a tie would not have won

    def guess(self) -> Guess:
        trace = Trace(self._events, len(self._rules.pack), self._rng, self._as_held, self._hunches)
        self._hunches.clear()
        arrangement = self._arrangement(trace)
        self._demand(trace, arrangement)
        if not arrangement.settle():
            raise NoArrangementError
        pack = arrangement.pack

        def cards(slots: Sequence[int]) -> Cards:
            return tuple([pack[slot] for slot in trace.in_pack(slots)])

        moves = []
        for at, event in enumerate(self._events):
            if event.kind == "act" and event.seat is not None:
                if at in trace.rolled:
                    groups = [trace.rolled[at]]
                elif at in trace.chosen:
                    groups = [*map(cards, trace.chosen[at])]
                else:
                    groups = [tuple([it for it in seen if it is not None]) for seen in event.groups]
                moves.append((event.seat, Action(event.what, event.amount or None, groups)))
        return Guess((tuple(pack), *map(cards, trace.shuffles[1:])), moves)

    def _arrangement(self, trace: Trace) -> Arrangement:
        whole, pinned = self._rules.pack, trace.pinned
        seen = set(pinned.values())
        if not seen.issubset(whole):
            raise DeadEndError
        unseen = [card for card in whole if card not in seen]
        slots = range(len(whole))
        pack = [pinned[slot] if slot in pinned else unseen.pop() for slot in slots]
        free = tuple([slot for slot in slots if slot not in pinned])
        return Arrangement(pack, [free, *trace.loose()], self._rng)

    def _demand(self, trace: Trace, arrangement: Arrangement) -> None:
        for at, name, winners, losers in trace.meetings:
            ranking = self._ranking(name, at)
            best, *tied = map(trace.in_pack, winners)
            for hand in tied:
                arrangement.demand(ranking, best, hand, may_tie=True)
                arrangement.demand(ranking, hand, best, may_tie=True)
            for hand in map(trace.in_pack, losers):
                arrangement.demand(ranking, best, hand, may_tie=at not in self._outright)
        for hands in trace.passes:
            shown, kept = map(trace.in_pack, hands)
            arrangement.demand(self._rules.ranking, shown, kept, may_tie=False)
        for at, groups in trace.chosen.items():
            if setting := self._ordered.get(self._events[at].what):
                arrangement.demand_order(setting.ranking, [*map(trace.in_pack, groups)])

    def _ranking(self, name: str, at: int) -> Ranking:
        """As it stood at that event."""
        if not (ranking := self._rules.rankings[name]).reads_board:
            return ranking
        layout = Layout(self._rules.players[-1])
        for event in self._events[:at]:
            if event.kind in MOVES:
                layout.follow(event)
        return ranking.given(layout.board)

    def refused(self, legal: LegalActions) -> None:
        """Learns from the choices that did not allow a guessed action."""
        for choice in choices_of(legal):
            if isinstance(choice, Setting) and choice.ordered:
                self._ordered[choice.verb] = choice

    def strayed(self, replayed: Sequence[Event]) -> None:
        """Learns from the first event of a replay that is not as the viewer saw it."""
        for at, (wanted, got) in enumerate(zip(self._events, replayed, strict=False)):
            if wanted != got:
                if wanted.kind == got.kind == "compare":
                    self._outright.add(at)
                elif wanted.kind == got.kind == "show" and set(wanted.cards) == set(got.cards):
                    self._as_held = True
                return
