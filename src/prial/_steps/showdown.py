"""The showdown, and side pots."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from functools import cached_property, partial
from typing import ClassVar

from prial._engine.events import EVERYONE
from prial._engine.rules import Rules
from prial._engine.step import Section, Step, Words
from prial._engine.table import Table
from prial._rankings.base import Ranking, Reversed
from prial._steps.wagering import Wagering

MAIN_POT, SIDE_POT = "main-pot", "side-pot"


def side_pots(table: Table, playing: list[int]) -> list[tuple[int, list[int]]]:
    """Each pot's chips and its claimants in turn, the main pot first."""
    paid, stacks = table.paid, table.stacks
    pots: list[tuple[int, list[int]]] = []
    # What came from an earlier deal, less what has been won or set aside, is the main pot's.
    below, chips = 0, table.open_pot() - sum(paid)
    for level in sorted(set(paid)):
        payers = [seat for seat in table.order if paid[seat] >= level]
        claimants = (
            [seat for seat in playing if paid[seat] >= level or stacks[seat] > 0]
            or [seat for seat in payers if table.status[seat] != "folded"]
            or playing
        )
        chips += (level - below) * len(payers)
        if pots and pots[-1][1] == claimants:
            chips += pots.pop()[0]
        pots.append((chips, claimants))
        below, chips = level, 0
    return pots


def award_pots(
    table: Table, rules: Rules, playing: list[int], divide: Callable[[list[int], int, str], None]
) -> None:
    """`divide` is given the claimants, the chips and the name of each pot that is contested."""
    anyone_all_in = min(table.stacks) <= 0
    pots = side_pots(table, playing) if anyone_all_in else [(table.open_pot(), playing)]
    for number, (chips, claimants) in enumerate(pots):
        name = rules.pot_name if len(pots) == 1 else SIDE_POT if number else MAIN_POT
        if len(claimants) == 1:
            table.award(claimants, chips, name)
        else:
            divide(claimants, chips, name)


def splits_high_low(rules: Rules) -> bool:
    return any(isinstance(step, Showdown) and step.high_low for step in rules.plan)


class Showdown(Step):
    """Those still in show, and each pot goes to the best of its claimants."""

    high_low = False  # whether each pot is halved
    half = "low"  # the contest for the second half, by the game's `hands.second`
    everyone = False  # whether even folded hands are shown
    winning, halving = "the best hand wins", "the highest and the lowest"

    words: ClassVar[Words] = {
        ("compare", "low"): "the lowest hand",
        ("compare", "spade"): "the winning spade",
        ("announce", "no-low"): "Nobody has a low, so high takes all.",
        ("announce", "no-spade"): "Nobody has a face-down spade, so high takes all.",
    }
    settles = True

    def rankings(self) -> Mapping[str, Ranking]:
        return {self.half: self.rules.hands.second} if self.high_low else {}

    @cached_property
    def halves(self) -> Mapping[str, str]:
        """The contest for each half of a pot, by the name under which it is won."""
        return {"high-half": "hand", f"{self.half}-half": self.half} if self.high_low else {}

    def play(self, table: Table) -> Awaitable[None] | None:
        playing = table.playing()
        if self.everyone or len(playing) > 1:
            table.show_all(table.order if self.everyone else playing)
        award_pots(table, self.rules, playing, partial(self._divide, table))
        return None

    def _divide(self, table: Table, seats: list[int], chips: int, pot: str) -> None:
        if self.high_low and self._any_qualifies(table, seats):
            self.halve(table, seats, seats, chips)
            return
        if self.high_low:
            table.announce(f"no-{self.half}")
        table.award(self.best(table, seats, "hand"), chips, pot)

    def _any_qualifies(self, table: Table, seats: list[int]) -> bool:
        if (second := self.rules.rankings[self.half]).nothing is None:
            return True
        scores = map(second.given(table.board).score, table.held(seats).values())
        return any(score != second.nothing for score in scores)

    def best(self, table: Table, seats: list[int], contest: str) -> list[int]:
        ranking = self.rules.rankings[contest]
        return table.best(table.held(seats), ranking, EVERYONE, contest=contest)

    def halve(self, table: Table, high: list[int], low: list[int], chips: int) -> None:
        table.award(self.best(table, high, "hand"), chips - chips // 2, "high-half")
        table.award(self.best(table, low, self.half), chips // 2, f"{self.half}-half")

    def explain(self) -> Iterator[Section]:
        shown = "Every hand is shown" if self.everyone else "Those still in show their hands"
        halves = f"{self.halving} halve each pot, with an odd chip going high"
        yield "Winning", f"{shown}, and {halves if self.high_low else self.winning}."
        if not self.rules.step_of(Wagering):  # which says so itself
            yield "", "Tied hands divide the pot."
        if self.high_low and not isinstance(second := self.rules.hands.second, Reversed):
            none = f" If nobody has a {self.half}, high takes all." * (second.nothing is not None)
            yield "", f"You may use different cards for each half.{none} {second.explain()}"
