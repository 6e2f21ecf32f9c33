"""Saying in or out."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Plain
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.step import Section, Step, Verb, Words
from prial._engine.table import Table
from prial._steps.options import ANTE, SeveralDeals
from prial._words import chips


class Declaring(Step):
    ante = ANTE
    declare = Option(
        "together",
        "How players say in or out. In turn favours the dealer.",
        label="Declaring",
        choices={"together": "All at once", "in-turn": "In turn"},
    )

    verbs: ClassVar[Mapping[str, Verb]] = {
        "in": Verb("play, and pay if your hand loses", "are in", "In"),
        "out": Verb("sit this hand out", "are out", "Out"),
    }
    words: ClassVar[Words] = {("announce", "all-out"): "Nobody is in."}
    safe = quiet = ("out",)
    question = "declare"

    @property
    def together(self) -> bool:
        return self.declare == "together"

    async def declarations(self, table: Table, in_risk: int, out_risk: int = 0) -> list[int]:
        """Returns those who are in, in turn."""
        legal = LegalActions("declare", [Plain("in", risk=in_risk), Plain("out", risk=out_risk)])
        seats = table.live()
        for seat in seats:
            if table.status[seat] != "playing":
                table.become(seat, "playing")
        if self.together:
            for seat, action in (await table.ask_together(dict.fromkeys(seats, legal))).items():
                table.become(seat, action.verb)
        else:
            for seat in seats:
                table.become(seat, (await table.ask(seat, legal)).verb)
        return [seat for seat in seats if table.status[seat] == "in"]

    def explain_declaring(self) -> str:
        if self.together:
            return "Everyone says in or out, all at once."
        return "Each player in turn says in or out.†"


class InOrOut(Declaring):
    """Those who are in pay another ante, and play on. The rest have folded."""

    verbs: ClassVar[Mapping[str, Verb]] = {
        **Declaring.verbs,
        "in": Verb("pay an ante, and play on", "are in", "In"),
    }
    words: ClassVar[Words] = {
        ("announce", "all-out"): "Nobody is in, so all play on.",
        ("pay", "in"): " to stay in",
    }

    async def play(self, table: Table) -> None:
        seats, players_in = table.live(), await self.declarations(table, self.ante)
        if not players_in:
            table.announce("all-out")
        for seat in seats:
            table.become(seat, "playing" if seat in (players_in or seats) else "folded")
        for seat in players_in:
            table.pay(seat, max(0, min(self.ante, table.stacks[seat])), "in")
        table.decided = len(players_in) == 1

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(field.players, self.rules.deal_limit * self.ante)

    def explain(self) -> Iterator[Section]:
        yield (
            "Declaring",
            f"{self.explain_declaring()} Those who are in pay {chips(self.ante)}, and only they"
            " play on. If nobody is in, everyone plays on for nothing.",
        )


class Daring(Declaring, SeveralDeals):
    """A declaration at which a hand that is in and loses must pay as much as the pot holds."""

    cap = Option(20, "The most antes that a loser pays at once.", label="Most lost")

    def penalty(self, pot: int) -> int:
        return min(pot, self.cap * self.ante)
