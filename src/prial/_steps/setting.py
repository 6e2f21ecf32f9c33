"""Setting a long hand into three-card Brag hands."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from prial._cards import PIPS, Cards, high_first
from prial._engine.choices import Setting
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.table import EVERYONE, Table
from prial._steps.common import Anted, BragHands, SeveralDeals


class SettingHands(SeveralDeals, BragHands, Anted):
    family = "Brag without betting"
    fours = Option(True, "Four of a rank, as dealt, win the pot at once.")

    verbs: ClassVar[Mapping[str, str]] = {"set": "lay your cards out as three-card hands"}

    def won_by_fours(self, table: Table) -> bool:
        """Gives the pot to the best four of a rank, if anyone was dealt one."""
        found = [
            (self.brag.prial_rank(PIPS[cards[at]]), seat, cards[at : at + 4])
            for seat in (table.order if self.fours else ())
            for cards in [high_first(table.hands[seat])]
            for at in range(len(cards) - 3)
            if PIPS[cards[at]] == PIPS[cards[at + 3]]
        ]
        if found:
            _, seat, four = max(found)
            table.show(seat, EVERYONE, four, "fours")
            table.award([seat], table.pot)
        return bool(found)

    async def set_hands(self, table: Table, ordered: bool = True) -> dict[int, tuple[Cards, ...]]:
        """Returns each player's hands, in playing order."""
        owed = {
            seat: LegalActions("set", [Setting(table.hands[seat], self.ranking, ordered)])
            for seat in table.order
        }
        return {seat: action.groups for seat, action in (await table.ask_together(owed)).items()}

    def explain_fours(self) -> str:
        if not self.fours:
            return "Four of a rank mean nothing.†"
        return (
            "Anyone dealt four of a rank shows them and wins the pot at once. Of several such"
            " fours the best wins, ranked as prials.†"
        )


class Sweeping(SettingHands):
    """A setting game whose pot goes to whoever wins enough of one deal's hands."""

    @abstractmethod
    def takes_pot(self, seat: int, bests: list[list[int]]) -> bool:
        """`bests` lists, for each hand, the seats that were best."""
