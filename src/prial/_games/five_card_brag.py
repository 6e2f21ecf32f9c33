"""Five-card Brag."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from prial._engine.bounds import Bounds
from prial._engine.choices import Pick
from prial._engine.legal import LegalActions
from prial._engine.rules import register
from prial._engine.table import Table
from prial._games.three_card_brag import ThreeCardBrag, blind_option
from prial._steps.common import top_prial_option
from prial._steps.vying import UNDER
from prial._words import spelt


@register
class FiveCardBrag(ThreeCardBrag):
    id, name = "five-card-brag", "Five-card Brag"
    summary = "Keep the best three of five cards, and bet on them as in Three-card Brag."
    in_brief = (
        "Throw away two of your five cards. Then, on your turn, bet at least the stake or fold."
        " When only two are left, either may pay double to see the other, and the better hand"
        " takes the kitty."
    )
    players = range(2, 11)
    dealt: ClassVar[int] = 5

    top_prial = top_prial_option("A")
    blind = blind_option(False)

    verbs: ClassVar[Mapping[str, str]] = {
        **ThreeCardBrag.verbs,
        "discard": "throw away all but three cards, face down",
    }

    def bounds(self, players: int, stack: int) -> Bounds:
        return self.vying_bounds(players, stack).plus(players, named=self.dealt - 3)

    async def play(self, table: Table) -> None:
        table.ante(self.ante)
        self.deal(table, self.dealt)
        if not self.blind:
            await self.discard(table, table.order)
        await self.vie(table)

    async def look(self, table: Table, seat: int) -> None:
        await super().look(table, seat)
        await self.discard(table, [seat])

    async def discard(self, table: Table, seats: Sequence[int]) -> None:
        owed = {
            seat: LegalActions("discard", [Pick("discard", table.hands[seat], [self.dealt - 3])])
            for seat in seats
        }
        for seat, action in (await table.ask_together(owed)).items():
            table.put(seat, UNDER, action.groups[0], 1 << seat)

    def explain_deal(self) -> str:
        dealt, spare = spelt(self.dealt), spelt(self.dealt - 3)
        opening = f"Each is dealt {dealt} cards, and"
        if not self.blind:
            return f"{opening} all discard {spare}, face down, before the betting."
        return (
            f"{opening} discards {spare} on looking. A player who is still blind when hands are"
            f" compared shows all {dealt}, and plays the best three.†"
        )
