"""Showdowns at which it is the worst hand that matters."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from prial._engine.bounds import Bounds, Field
from prial._engine.events import EVERYONE
from prial._engine.options import Option
from prial._engine.step import Score, Section, Step, Words
from prial._engine.table import Table
from prial._rankings.base import Ranking, Reversed
from prial._steps.options import ANTE, SeveralDeals
from prial._words import chips, count


class Worst(Step):
    words: ClassVar[Words] = {("compare", "worst"): "the worst hand"}
    finds_loser = True

    def rankings(self) -> Mapping[str, Ranking]:
        return {"worst": Reversed(self.rules.ranking)}

    def show_down(self, table: Table) -> list[int]:
        """Returns the seats of the worst."""
        table.show_all(seats := table.playing())
        return table.best(
            table.held(seats), self.rules.rankings["worst"], EVERYONE, contest="worst"
        )


class Forfeit(Worst):
    ante = ANTE

    words: ClassVar[Words] = {**Worst.words, ("pay", "forfeit"): " as a forfeit"}

    def play(self, table: Table) -> None:
        for loser in (worst := self.show_down(table)):
            for seat in table.playing():
                if seat not in worst:
                    table.pay_player(loser, seat, self.ante, "forfeit")

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(loss=self.ante * (field.players - 1))

    def explain(self) -> Iterator[Section]:
        pays = f"Each worst hand pays {chips(self.ante)}† to every better hand."
        yield "Winning", f"There is no pot. All hands are shown. {pays}"


class Lives(Worst, SeveralDeals):
    lives = Option(0, "Lives to start with, which the worst hand loses; 0 is one deal.", minimum=0)

    words: ClassVar[Words] = {
        **Worst.words,
        ("announce", "reprieve"): "That would put everyone out, so no life is lost.",
        ("status", "eliminated"): "are out of the game",
    }

    @property
    def score(self) -> Score:
        return Score("life", "lives", self.lives, 0)

    def play(self, table: Table) -> None:
        worst = self.show_down(table)
        if all(seat in worst and table.scores[seat] == 1 for seat in table.order):
            table.announce("reprieve")
            return
        for seat in worst:
            table.mark(seat, -1)
            if not table.scores[seat]:
                table.retire(seat, "eliminated")
        if len(survivors := table.survivors()) == 1:
            table.award(survivors, table.pot)

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(score=self.lives)

    def explain(self) -> Iterator[Section]:
        yield (
            "Winning",
            f"Everyone starts with {count(self.lives, 'life', 'lives')}.† In each deal all hands"
            " are shown, and every worst hand loses a life, unless that would put out all who are"
            f" left. The last player with a life takes the pot. {self.explain_limit()}",
        )
