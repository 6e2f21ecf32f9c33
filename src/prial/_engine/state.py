"""What everyone knows of a deal: its seats, chips and pots, and the step that it has reached.

The rules change a `Table`, which records each change. Everything else reads a `Position`, which
follows those records. Both are a `State`, so a change means the same to each.
"""

from collections.abc import Sequence
from typing import NamedTuple

# A player with one of these statuses may still win something in this deal.
_LIVE = frozenset({"playing", "in", "out"})


class Standing(NamedTuple):
    """All that passes from one deal to the next."""

    number: int
    order: tuple[int, ...]  # those dealt in, in turn: eldest first, and the dealer last
    stacks: tuple[int, ...]
    pot: int
    scores: tuple[int, ...]


class Aside(NamedTuple):
    """A closed part of the pot. `seat` is whoever covered it."""

    name: str
    chips: int
    seat: int | None


class State:
    __slots__ = (
        *("aside", "bets", "blind", "contest", "dealer", "levelled", "number", "order", "paid"),
        *("pot", "scores", "stacks", "stake", "status", "step", "wagers"),
    )

    def start(self, standing: Standing) -> None:
        self.number, order, stacks, self.pot, scores = standing
        self.order, self.dealer, seats = order, order[-1], len(stacks)
        self.stacks, self.scores = [*stacks], [*scores]
        self.status = ["playing"] * seats
        if len(order) < seats:
            self.status = ["playing" if seat in order else "eliminated" for seat in range(seats)]
        self.blind = [False] * seats
        self.paid = [0] * seats  # into the pot, in this deal
        self.bets = [0] * seats  # in this round, if its bets are to be levelled
        self.stake = self.wagers = 0  # and how often this round has set it
        self.levelled = False
        self.aside: tuple[Aside, ...] = ()
        self.contest = "hand"  # the ranking in force
        self.step = 0  # a place in the game's `plan`

    def playing(self) -> list[int]:
        """Those still contesting this deal, in turn."""
        status, seats = self.status, []
        for seat in self.order:  # quicker than a comprehension, before Python 3.12
            if status[seat] == "playing":
                seats.append(seat)
        return seats

    def live(self) -> Sequence[int]:
        """Those who are playing, or have only said in or out."""
        status = self.status
        if status.count("playing") == len(self.order):
            return self.order
        return [seat for seat in self.order if status[seat] in _LIVE]

    def survivors(self) -> list[int]:
        return [seat for seat in self.order if self.status[seat] != "eliminated"]

    def starting_with(self, seat: int) -> tuple[int, ...]:
        at = self.order.index(seat)
        return self.order[at:] + self.order[:at]

    def next_standing(self) -> Standing:
        dealer, *others = self.survivors()
        stacks, scores = tuple(self.stacks), tuple(self.scores)
        return Standing(self.number + 1, (*others, dealer), stacks, self.pot, scores)

    def open_pot(self) -> int:
        chips = self.pot
        for part in self.aside:
            chips -= part.chips
        return chips

    def _ante(self, seats: Sequence[int], chips: int) -> None:
        stacks, paid = self.stacks, self.paid
        for seat in seats:
            stacks[seat] -= chips
            paid[seat] += chips
        self.pot += chips * len(seats)

    def _pay(self, seat: int, chips: int) -> None:
        self.stacks[seat] -= chips
        self.paid[seat] += chips
        self.pot += chips
        if self.levelled:
            self.bets[seat] += chips

    def _pay_player(self, seat: int, payee: int, chips: int) -> None:
        self.stacks[seat] -= chips
        self.stacks[payee] += chips

    def _win(self, seat: int, name: str, chips: int) -> None:
        """Takes from the latest closed part of that name, or else from the open pot."""
        self.stacks[seat] += chips
        self.pot -= chips
        if aside := self.aside:
            for at, part in reversed([*enumerate(aside)]):
                if part.name == name:
                    left = (part._replace(chips=part.chips - chips),) * (part.chips > chips)
                    self.aside = aside[:at] + left + aside[at + 1 :]
                    return

    def _end_round(self) -> None:
        if self.levelled and self.wagers:
            self.bets = [0] * len(self.bets)
        self.stake, self.wagers, self.levelled = 0, 0, False
