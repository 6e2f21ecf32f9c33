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

    top_prial = top_prial_option("A")
    blind = blind_option(False)

    verbs: ClassVar[Mapping[str, str]] = {
        **ThreeCardBrag.verbs,
        "discard": "throw two cards away, face down",
    }

    def bounds(self, players: int, stack: int) -> Bounds:
        return self.vying_bounds(players, stack).plus(players, named=2)

    async def play(self, table: Table) -> None:
        table.ante(self.ante)
        self.deal(table, 5)
        if not self.blind:
            await self.discard(table, table.order)
        await self.vie(table)

    async def look(self, table: Table, seat: int) -> None:
        await super().look(table, seat)
        await self.discard(table, [seat])

    async def discard(self, table: Table, seats: Sequence[int]) -> None:
        owed = {
            seat: LegalActions("discard", [Pick("discard", table.hands[seat], [2])])
            for seat in seats
        }
        for seat, action in (await table.ask_together(owed)).items():
            table.put(seat, UNDER, action.groups[0], 1 << seat)

    def explain_deal(self) -> str:
        if not self.blind:
            return "Each is dealt five cards, and all discard two, face down, before the betting."
        return (
            "Each is dealt five cards, and discards two on looking. A player who is still blind"
            " when hands are compared shows all five, and plays the best three.†"
        )
