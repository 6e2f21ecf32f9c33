"""Saying in or out, as the Guts family does."""

from collections.abc import Mapping
from typing import ClassVar

from prial._engine.bounds import Bounds
from prial._engine.choices import Plain
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.table import Table
from prial._steps.common import Anted, SeveralDeals


class Declaring(SeveralDeals, Anted):
    family = "The Guts family"
    declare = Option(
        "together",
        "How players say in or out. In turn favours the dealer.",
        choices=("together", "in-turn"),
    )
    cap = Option(20, "The most antes that a loser pays at once.")

    verbs: ClassVar[Mapping[str, str]] = {
        "in": "play this hand, and pay if it loses",
        "out": "sit this hand out",
    }

    def bounds(self, players: int, stack: int) -> Bounds:
        """Allows a declaration for each card dealt round, with a loss to every other player."""
        losses = self.deal_limit * len(self.pack)
        return super().bounds(players, stack).plus(len(self.pack), losses * self.cap * self.ante)

    def penalty(self, pot: int) -> int:
        """As much as the pot holds, up to the cap."""
        return min(pot, self.cap * self.ante)

    async def declarations(self, table: Table, out_risk: int = 0) -> list[int]:
        """Returns those who are in, in turn."""
        choices = [Plain("in", risk=self.penalty(table.pot)), Plain("out", risk=out_risk)]
        legal = LegalActions("declare", choices)
        table.status = ["playing"] * len(table.status)
        if self.declare == "together":
            for seat, action in (
                await table.ask_together(dict.fromkeys(table.order, legal))
            ).items():
                table.status[seat] = action.verb
        else:
            for seat in table.order:
                table.status[seat] = (await table.ask(seat, legal)).verb
        return [seat for seat in table.order if table.status[seat] == "in"]

    def explain_declaring(self) -> str:
        if self.declare == "together":
            return "Everyone says in or out, all at once."
        return "Each player in turn says in or out.†"
