"""The showdown, and side pots."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from prial._cards import Cards
from prial._engine.events import EVERYONE
from prial._engine.rules import Rules
from prial._engine.step import Section, Step, Words
from prial._engine.table import Table
from prial._rankings.base import Ranking, Reversed
from prial._steps.wagering import Wagering

MAIN_POT, SIDE_POT = "main-pot", "side-pot"


def side_pots(table: Table) -> list[tuple[int, list[int]]]:
    """Each pot's chips and its claimants in turn, the main pot first."""
    playing, paid, stacks = table.playing(), table.paid, table.stacks
    top = max(paid)
    for seat in playing:
        if paid[seat] < top and stacks[seat] <= 0:
            break
    else:  # as is usual, nobody is all in for less
        return [(table.open_pot(), playing)]
    pots: list[tuple[int, list[int]]] = []
    # What came from an earlier deal, less what has been won or set aside, is the main pot's.
    below, chips = 0, table.open_pot() - sum(paid)
    for level in sorted(set(paid)):
        payers = [seat for seat in table.order if paid[seat] >= level]
        claimants = [seat for seat in playing if paid[seat] >= level or stacks[seat] > 0] or [
            seat for seat in payers if table.status[seat] != "folded"
        ]
        chips += (level - below) * len(payers)
        if pots and pots[-1][1] == claimants:
            chips += pots.pop()[0]
        pots.append((chips, claimants))
        below, chips = level, 0
    return pots


def award_pots(
    table: Table, rules: Rules, hands: Mapping[int, Cards], high_low: bool = False
) -> None:
    pots = side_pots(table)
    for number, (chips, claimants) in enumerate(pots):
        name = rules.pot_name if len(pots) == 1 else SIDE_POT if number else MAIN_POT
        if len(claimants) == 1:
            table.award(claimants, chips, name)
            continue
        meeting = {seat: hands[seat] for seat in claimants}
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
        if self.everyone or not table.decided:
            table.show_all(table.order if self.everyone else table.playing())
        award_pots(table, self.rules, table.held(table.order), self.high_low)

    def explain(self) -> Iterator[Section]:
        shown = "Every hand is shown" if self.everyone else "Those still in show their hands"
        halves = "the highest and the lowest halve each pot, with an odd chip going high"
        yield "Winning", f"{shown}, and {halves if self.high_low else self.winning}."
        if not self.rules.step_of(Wagering):  # which says so itself
            yield "", "Tied hands divide the pot."
