"""The blinds, which stand as the first bets of the first betting round."""

from collections.abc import Iterator
from typing import ClassVar

from prial._engine.bounds import Bounds, Field
from prial._engine.options import Option
from prial._engine.rules import Rules
from prial._engine.state import State
from prial._engine.step import Section, Words
from prial._engine.table import Table
from prial._errors import PrialError
from prial._steps.options import ANTE_OR_NONE, Limited
from prial._words import chips

SMALL_BLIND, BIG_BLIND = BLINDS = "small-blind", "big-blind"


class Blinds(Limited):
    """A game with this step has an ante that may be 0, and passes `full_raises` to its rounds."""

    ante = ANTE_OR_NONE
    blinds = Option(0, "The big blind, or 0 for no blinds.", label="Big blind", minimum=0)
    full_raises = Option(False, "A raise must be by at least as much as the last bet or raise.")

    words: ClassVar[Words] = {
        ("pay", SMALL_BLIND): " as the small blind",
        ("pay", BIG_BLIND): " as the big blind",
        ("badge", SMALL_BLIND): "Small blind",
        ("badge", BIG_BLIND): "Big blind",
    }

    def applies(self, rules: Rules) -> bool:
        return bool(self.blinds or not self.ante)  # with neither, `check` has its say

    def check(self) -> None:
        super().check()
        if not self.blinds:
            raise PrialError("The ante must be at least 1, unless there are blinds.")
        if self.blinds < self.min_bet:
            raise PrialError(
                f"The big blind must be at least the smallest bet, which is {self.min_bet:,}, not"
                f" {self.blinds:,}."
            )
        if 0 < self.limit < self.blinds:
            raise PrialError(
                f"The big blind must be no more than the limit, which is {self.limit:,}, not"
                f" {self.blinds:,}."
            )

    @property
    def small(self) -> int:
        return (self.blinds + 1) // 2

    def seats(self, state: State) -> tuple[int, int, int]:
        """The small blind, the big blind, and whoever opens."""
        order = state.order
        return (order[1], order[0], order[1]) if len(order) == 2 else (order[0], order[1], order[2])

    def play(self, table: Table) -> None:
        small, big, _ = self.seats(table)
        table.open_round()
        for seat, blind, why in (small, self.small, SMALL_BLIND), (big, self.blinds, BIG_BLIND):
            if table.stacks[seat] > 0:
                table.pay(seat, min(blind, table.stacks[seat]), why)
        table.set_stake(self.blinds)

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(stake=self.blinds)

    def explain(self) -> Iterator[Section]:
        yield (
            "",
            f"Eldest posts a small blind of {chips(self.small)}, and the next player a big blind of"
            f" {self.blinds:,}. Of two players, the dealer posts the small blind. These are their"
            " first bets, and the player left of the big blind opens the first round. One who has"
            " already paid the bet may check or raise.",
        )
