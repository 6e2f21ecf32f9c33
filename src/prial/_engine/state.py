"""What everyone knows of a deal: its seats, chips and pots, and the step that it has reached.

Each change is made by a method here, which records it. The rules call them on a `Table`. Everything
else reads a `Position`, which calls the same methods as it follows those records.
"""

from collections.abc import MutableSequence, Sequence
from typing import NamedTuple

from prial._engine.events import Entry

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
        *("aside", "bets", "blind", "contest", "dealer", "levelled", "log", "number", "order"),
        *("paid", "pot", "rise", "scores", "stacks", "stake", "status", "step", "turns", "wagers"),
    )

    log: MutableSequence[Entry]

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
        self.rise = 0  # the most by which it has gone up at once
        self.turns: tuple[int, ...] = ()  # whose have been counted, in this round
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
        if self.status.count("playing") == len(self.order):
            return self.order
        return [seat for seat in self.order if self.status[seat] in _LIVE]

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

    def begin(self, entry: Entry) -> None:
        """Goes on to a step, given as its `entry`."""
        self.step = entry[3]
        self.log.append(entry)

    # Players

    def become(self, seat: int, status: str) -> None:
        """A change of status that goes without saying, as after a fold."""
        self.status[seat] = status
        self.log.append(("becomes", seat, status))

    def retire(self, seat: int, status: str) -> None:
        """Takes a player out of the deal, and says so."""
        self.status[seat] = status
        self.log.append(("status", seat, status))

    def play_blind(self, seats: Sequence[int]) -> None:
        for seat in seats:
            self.blind[seat] = True
        self.log.append(("blind", None, "", 0, (), None, tuple(seats)))

    def play_seen(self, seat: int) -> None:
        self.blind[seat] = False
        self.log.append(("seen", seat))

    def mark(self, seat: int, points: int) -> None:
        self.scores[seat] += points
        self.log.append(("mark", seat, "", points))

    def contest_by(self, ranking: str) -> None:
        self.contest = ranking
        self.log.append(("contest", None, ranking))

    # Chips

    def ante(self, chips: int, seats: Sequence[int]) -> None:
        if chips:
            stacks, paid = self.stacks, self.paid
            for seat in seats:
                stacks[seat] -= chips
                paid[seat] += chips
            self.pot += chips * len(seats)
            self.log.append(("ante", None, "", chips, (), None, tuple(seats)))

    def open_round(self, stake: int = 0) -> None:
        """Starts the betting. With no stake, it is a poker round, whose bets are levelled."""
        self.stake, self.levelled = stake, not stake
        self.log.append(("round", None, "", stake))

    def count_turn(self, seat: int) -> None:
        """For the few rules that depend on who has had a turn, or how many."""
        self.turns += (seat,)
        self.log.append(("turn", seat))

    def set_stake(self, stake: int) -> None:
        if stake - self.stake > self.rise:
            self.rise = stake - self.stake
        self.stake = stake
        self.wagers += 1
        self.log.append(("stake", None, "", stake))

    def end_round(self) -> None:
        if self.wagers:
            self.bets, self.rise = [0] * len(self.bets), 0
        self.stake, self.wagers, self.levelled, self.turns = 0, 0, False, ()
        self.log.append(("round-over",))

    def pay(self, seat: int, chips: int, why: str = "bet") -> None:
        self.stacks[seat] -= chips
        self.paid[seat] += chips
        self.pot += chips
        if self.levelled:
            self.bets[seat] += chips
        self.log.append(("pay", seat, why, chips))

    def pay_player(self, seat: int, payee: int, chips: int, why: str) -> None:
        self.stacks[seat] -= chips
        self.stacks[payee] += chips
        self.log.append(("pay", seat, why, chips, (), None, (payee,)))

    def set_aside(self, name: str, chips: int, seat: int | None = None) -> None:
        """Closes part of the pot, until it is awarded under that name."""
        self.aside += (Aside(name, chips, seat),)
        self.log.append(("set-aside", seat, name, chips))

    def award(self, winners: Sequence[int], chips: int, what: str = "pot") -> None:
        """Divides chips from the pot. The winners come in turn, which places the odd ones."""
        share, odd = chips // len(winners), chips % len(winners)
        for seat in winners:
            won = share + 1 if odd > 0 else share
            odd -= 1
            self.stacks[seat] += won
            self.pot -= won
            if self.aside:
                self._take_from_aside(what, won)
            self.log.append(("win", seat, what, won))

    def _take_from_aside(self, name: str, chips: int) -> None:
        """From the latest part of that name. If there is none, they come from the open pot."""
        aside = self.aside
        for at in reversed(range(len(aside))):
            called, held, seat = aside[at]
            if called == name:
                left = (Aside(name, held - chips, seat),) if held > chips else ()
                self.aside = aside[:at] + left + aside[at + 1 :]
                return
