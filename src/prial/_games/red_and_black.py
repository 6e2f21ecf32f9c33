"""Red and Black."""

from collections.abc import Mapping
from functools import cached_property

from prial._engine.options import Option
from prial._engine.rules import register
from prial._engine.table import EVERYONE, Table
from prial._games.draw_poker import DrawPoker
from prial._rankings.base import Ranking, Reversed
from prial._rankings.totals import RED_AND_BLACK
from prial._steps.common import PARLETT
from prial._steps.pots import pot_name, side_pots


@register
class RedAndBlack(DrawPoker):
    id, name, aliases = "red-and-black", "Red and Black", ("plus-and-minus",)
    summary = "Draw Poker for points: red cards count plus, and black cards minus."
    in_brief = (
        "Red cards count plus, and black cards minus. Bet, throw some cards away for new ones,"
        " and bet again. The highest total still in wins."
    )
    source = PARLETT

    high_low = Option(False, "The highest and the lowest totals halve each pot.")

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        return {"hand": RED_AND_BLACK} | ({"low": Reversed(RED_AND_BLACK)} if self.high_low else {})

    def settle(self, table: Table) -> None:
        if not self.high_low:
            super().settle(table)
            return
        pots = side_pots(table, table.paid)
        for number, (chips, claimants) in enumerate(pots):
            if len(claimants) == 1:
                table.award(claimants, chips, pot_name(number, len(pots), "pot"))
                continue
            hands = table.held(claimants)
            table.award(table.best(hands, self.ranking, EVERYONE), chips - chips // 2, "high-half")
            lowest = table.best(hands, self.rankings["low"], EVERYONE, contest="low")
            table.award(lowest, chips // 2, "low-half")

    def explain_winning(self) -> str:
        if self.high_low:
            return "The highest and the lowest totals halve each pot, and an odd chip goes high."
        return "The highest total wins."
