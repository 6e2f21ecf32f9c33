"""A declaration at which losers pay winners, and whoever is in alone marks a point."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from prial._engine.bounds import Bounds, Field
from prial._engine.events import audience
from prial._engine.options import Option
from prial._engine.step import Score, Section, Verb
from prial._engine.table import Table
from prial._steps.declaring import Daring
from prial._words import chips, count


class InAlone(Daring):
    target = Option(3, "The points that win the pot.", label="Points to win")

    verbs: ClassVar[Mapping[str, Verb]] = {
        "in": Daring.verbs["in"]._replace(help="score if alone; pay if beaten"),
        "out": Daring.verbs["out"]._replace(help="sit out this stage, at no cost"),
    }

    @property
    def score(self) -> Score:
        return Score("point", "points", 0, self.target)

    async def play(self, table: Table) -> None:
        players_in = await self.declarations(table, self.penalty(table.pot))
        if len(players_in) > 1:
            self._show_down(table, players_in)
        elif players_in:
            table.mark(players_in[0], 1)
            if table.scores[players_in[0]] == self.target:
                table.award(players_in, table.pot)
                table.decided = True

    def _show_down(self, table: Table, seats: list[int]) -> None:
        table.show_all(seats, audience(seats))
        winners = table.best(table.held(seats), self.rules.ranking, audience(seats))
        for loser in seats:
            for winner in () if loser in winners else winners:
                table.pay_player(loser, winner, self.penalty(table.pot), "loss")

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        loss = self.max_deals * (field.players - 1) * self.cap * self.ante
        return so_far.plus(field.players, loss, score=self.target)

    def explain(self) -> Iterator[Section]:
        if self.is_repeat:
            yield "", "All declare again."
            return
        yield (
            "Declaring",
            f"{self.explain_declaring()} Two or more who are in show their hands to one another"
            " only, and each loser pays each† best hand as much as the pot holds, up to"
            f" {chips(self.cap * self.ante)}.† That can leave you in debt.†",
        )
        yield (
            "Winning",
            "A player who is in alone marks a point, and does not show. The first to"
            f" {count(self.target, 'point')} takes the pot at once. Points stay from deal to deal."
            f" {self.explain_limit()}",
        )
