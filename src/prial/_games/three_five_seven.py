"""Three Five Seven."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from prial._engine.bounds import Bounds
from prial._engine.options import Option
from prial._engine.rules import Section, register
from prial._engine.table import TO_HOLDER, Table, audience
from prial._rankings.base import Ranking
from prial._rankings.poker import THREE_FIVE_SEVEN
from prial._steps.common import PARLETT
from prial._steps.declaring import Declaring
from prial._words import chips, count


@register
class ThreeFiveSeven(Declaring):
    id, name = "three-five-seven", "Three Five Seven"
    summary = (
        "Guts in three stages, with threes, fives and then sevens wild. Stay in alone to score."
    )
    in_brief = (
        "Say in or out on three cards, again on five, and again on seven. If several are in, the"
        " losers pay the winner. If you are in alone you mark a point, and points win the pot."
    )
    source = PARLETT
    players = range(2, 8)

    target = Option(3, "The points that win the pot.")

    @cached_property
    def score_name(self) -> str | None:
        return "points"

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        return {"hand": THREE_FIVE_SEVEN}

    def bounds(self, players: int, stack: int) -> Bounds:
        in_a_deal = self.ante * (1 + 3 * (players - 1) * self.cap)
        return Bounds(3 * players, self.max_deals * in_a_deal, score=self.target)

    async def play(self, table: Table) -> None:
        table.ante(self.ante)
        for cards, wild in (3, 3), (2, 5), (2, 7):
            table.deal(cards, TO_HOLDER)
            table.announce("wild-rank", amount=wild)
            players_in = await self.declarations(table)
            if len(players_in) > 1:
                self.show_down(table, players_in)
            elif players_in:
                table.mark(players_in[0], 1)
                if table.scores[players_in[0]] == self.target:
                    table.award(players_in, table.pot)
                    return

    def show_down(self, table: Table, seats: list[int]) -> None:
        table.show_all(seats, audience(seats))
        winners = table.best(table.held(seats), self.ranking, audience(seats))
        for loser in seats:
            for winner in () if loser in winners else winners:
                table.pay_player(loser, winner, self.penalty(table.pot), "loss")

    def explain(self) -> Iterator[Section]:
        yield (
            "The deal",
            (
                f"Everyone antes {chips(self.ante)}. A deal has three stages: three cards each with"
                " threes wild, two more with fives wild, and two more with sevens wild. Everyone is"
                " dealt in at every stage."
            ),
        )
        yield (
            "Declaring",
            (
                f"{self.explain_declaring()} This follows each stage. Two or more who are in show"
                " their hands to one another only, and each loser pays each† best hand as much as"
                f" the pot holds, up to {chips(self.cap * self.ante)}.† That can leave you in"
                " debt.†"
            ),
        )
        yield (
            "Winning",
            (
                "A player who is in alone marks a point, and does not show. The first to"
                f" {count(self.target, 'point')} takes the pot at once. After the third stage all"
                f" ante again† for a new deal, and points stay. {self.explain_limit()}"
            ),
        )
