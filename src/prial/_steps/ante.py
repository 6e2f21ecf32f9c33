"""The ante."""

from collections.abc import Iterator

from prial._engine.bounds import Bounds, Field
from prial._engine.step import Section, Step
from prial._engine.table import Table
from prial._steps.options import ANTE
from prial._words import chips


class Ante(Step):
    ante = ANTE
    by = "all"  # or "dealer"
    once = False  # whether only the first deal of a game has one

    @property
    def least_stack(self) -> int:
        return max(1, self.ante)

    def play(self, table: Table) -> None:
        if table.number == 1 or not self.once:
            table.ante(self.ante, table.order if self.by == "all" else (table.dealer,))

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        times = 1 if self.once else self.rules.deal_limit
        return so_far.plus(loss=times * self.least_stack)

    def explain(self) -> Iterator[Section]:
        who = "Everyone" if self.by == "all" else "The dealer alone"
        antes = self.rules.words.get(("explain", "ante"), "antes {chips}")
        paid = f"{who} {antes.format(chips=chips(self.ante))}"
        again = ", once for the whole game." if self.once else " at every deal.†"
        paid += again if self.rules.carries_over else "."
        yield "The deal", paid if self.ante else "There is no ante."
