"""The showdown, and side pots."""

from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar

from prial._cards import Cards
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
    table: Table,
    rules: Rules,
    playing: list[int],
    hands_of: Callable[[list[int]], Mapping[int, Cards]],
    high_low: bool = False,
) -> None:
    anyone_all_in = min(table.stacks) <= 0
    pots = side_pots(table, playing) if anyone_all_in else [(table.open_pot(), playing)]
    for number, (chips, claimants) in enumerate(pots):
        name = rules.pot_name if len(pots) == 1 else SIDE_POT if number else MAIN_POT
        if len(claimants) == 1:
            table.award(claimants, chips, name)
            continue
        meeting = hands_of(claimants)
        best = table.best(meeting, rules.ranking, EVERYONE)
        if high_low:
            table.award(best, chips - chips // 2, "high-half")
            lowest = table.best(meeting, rules.rankings["low"], EVERYONE, contest="low")
            table.award(lowest, chips // 2, "low-half")
        else:
            table.award(best, chips, name)


def splits_high_low(rules: Rules) -> bool:
    return any(isinstance(step, Showdown) and step.high_low for step in rules.plan)


class Showdown(Step):
    """Those still in show, and each pot goes to the best of its claimants."""

    high_low = False  # whether the best and the worst hands halve each pot
    everyone = False  # whether even folded hands are shown
    winning = "the best hand wins"

    words: ClassVar[Words] = {("compare", "low"): "the lowest hand"}
    settles = True

    def rankings(self) -> Mapping[str, Ranking]:
        return {"low": Reversed(self.rules.ranking)} if self.high_low else {}

    def play(self, table: Table) -> None:
        playing = table.playing()
        if self.everyone or len(playing) > 1:
            table.show_all(table.order if self.everyone else playing)
        award_pots(table, self.rules, playing, table.held, self.high_low)

    def explain(self) -> Iterator[Section]:
        shown = "Every hand is shown" if self.everyone else "Those still in show their hands"
        halves = "the highest and the lowest halve each pot, with an odd chip going high"
        yield "Winning", f"{shown}, and {halves if self.high_low else self.winning}."
        if not self.rules.step_of(Wagering):  # which says so itself
            yield "", "Tied hands divide the pot."
