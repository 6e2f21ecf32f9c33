"""Seven-card Brag."""

from collections.abc import Iterator
from typing import ClassVar

from prial._cards import Cards
from prial._engine.bounds import Bounds
from prial._engine.rules import Section, register
from prial._engine.table import EVERYONE, TO_HOLDER, Table
from prial._steps.common import PARLETT, top_prial_option
from prial._steps.setting import Sweeping
from prial._words import ORDINALS, chips, spelt


@register
class SevenCardBrag(Sweeping):
    id, name = "seven-card-brag", "Seven-card Brag"
    summary = "Make two Brag hands from seven cards, and win with both to take the pot."
    in_brief = (
        "Lay out two three-card hands, and leave one card over. First hands meet first hands,"
        " and second meet second. If nobody wins with both, the pot stays and everyone antes"
        " again."
    )
    source = PARLETT
    players = range(2, 8)
    cards: ClassVar[int] = 7

    top_prial = top_prial_option("7")

    def bounds(self, players: int, stack: int) -> Bounds:
        return Bounds(players, self.max_deals * self.ante, named=self.cards // 3 * 3)

    async def play(self, table: Table) -> None:
        table.ante(self.ante)
        table.deal(self.cards, TO_HOLDER)
        if self.won_by_fours(table):
            return
        settings = await self.set_hands(table)
        leader, bests = table.order[0], []
        for number in range(self.cards // 3):
            hands = {seat: settings[seat][number] for seat in table.starting_with(leader)}
            bests.append(self.show_if_good(table, hands, f"{ORDINALS[number]}-hand"))
            leader = bests[-1][0]
        takers = [seat for seat in table.order if self.takes_pot(seat, bests)]
        if takers:
            table.award(takers, table.pot)

    def show_if_good(self, table: Table, hands: dict[int, Cards], which: str) -> list[int]:
        """Each shows a hand that at least ties the best showing. Returns the best."""
        shown: dict[int, Cards] = {}
        for seat, hand in hands.items():
            if all(self.ranking.score(hand) >= self.ranking.score(it) for it in shown.values()):
                shown[seat] = hand
                table.show(seat, EVERYONE, hand, which)
            else:
                table.announce("cannot-beat", seat)
        if len(shown) == 1:
            table.announce("unbeaten", *shown)
        return table.best(shown, self.ranking, EVERYONE)

    def takes_pot(self, seat: int, bests: list[list[int]]) -> bool:
        best_in_both = set(bests[0]) & set(bests[1])
        return seat in best_in_both and ([seat] in bests or len(best_in_both) > 1)

    def explain_winning(self) -> str:
        return (
            "You take the pot by winning one hand outright and being best, or tied for best, in"
            " the other. Players tied for best in both divide it."
        )

    def explain(self) -> Iterator[Section]:
        spare = " The spare card stays hidden." * (self.cards % 3)
        yield (
            "The deal",
            (
                f"Everyone antes {chips(self.ante)} and is dealt {spelt(self.cards)} cards."
                f" {self.explain_fours()}"
            ),
        )
        yield (
            "Setting",
            (
                f"All at once, players set their cards into {spelt(self.cards // 3)} three-card"
                f" hands, best first.{spare}"
            ),
        )
        yield (
            "Showing",
            (
                "Eldest shows a first hand. Each other player shows theirs only if it beats or"
                " ties† the best showing. Whoever first showed the best hand leads the next in"
                " the same way."
            ),
        )
        yield (
            "Winning",
            (
                f"{self.explain_winning()} Otherwise the pot stays, and all ante again† for a new"
                f" deal. {self.explain_limit()}"
            ),
        )
