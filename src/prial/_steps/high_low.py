"""A showdown before which each player says which half of the pot they play for."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import ClassVar

from prial._engine.bounds import Bounds, Field
from prial._engine.choices import Plain
from prial._engine.legal import LegalActions
from prial._engine.step import Section, Verb, Words
from prial._engine.table import Table
from prial._steps.showdown import Showdown, award_pots

WAYS = LegalActions("high-low", [Plain("high"), Plain("low"), Plain("both")])


class HighOrLow(Showdown):
    high_low = True

    verbs: ClassVar[Mapping[str, Verb]] = {
        "high": Verb("play for the high half", "say high", "High"),
        "low": Verb("play for the low half", "say low", "Low"),
        "both": Verb("play for both; lose one, lose all", "say both", "Both"),
    }
    words: ClassVar[Words] = {
        **Showdown.words,
        ("announce", "both-beaten"): "are beaten one way, and so cannot win the other.",
    }
    safe = ("high",)
    contests: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "high": ("hand",),
        "low": ("low",),
        "both": ("hand", "low"),
    }

    async def play(self, table: Table) -> None:
        said: dict[int, str] = {}
        if len(playing := table.playing()) > 1:
            answers = await table.ask_together(dict.fromkeys(playing, WAYS))
            said = {seat: action.verb for seat, action in answers.items()}
            table.show_all(playing)
        award_pots(table, self.rules, playing, partial(self._divide_as_said, table, said))

    def _divide_as_said(
        self, table: Table, said: dict[int, str], seats: list[int], chips: int, pot: str
    ) -> None:
        sides = {
            contest: [seat for seat in seats if contest in self.contests[said[seat]]]
            for contest in self.contests["both"]
        }
        beaten = {
            it for contest, side in sides.items() for it in self._beaten(table, contest, side)
        }
        for seat in (failed := [it for it in seats if it in beaten and said[it] == "both"]):
            table.announce("both-beaten", seat)
        high, low = ([seat for seat in side if seat not in failed] for side in sides.values())
        if high and low:
            self.halve(table, high, low, chips)
        elif high or low:
            table.award(self.best(table, high or low, "hand" if high else "low"), chips, pot)
        else:
            self.halve(table, seats, seats, chips)

    def _beaten(self, table: Table, contest: str, seats: list[int]) -> list[int]:
        ranking = self.rules.rankings[contest].given(table.board)
        scores = {seat: ranking.score(cards) for seat, cards in table.held(seats).items()}
        return [seat for seat in seats if scores[seat] < max(scores.values())]

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        return so_far.plus(field.players)

    def explain(self) -> Iterator[Section]:
        yield (
            "Declaring",
            "All at once, those still in say high, low or both, and then show. The best hand that"
            " said high takes half of each pot, with any odd chip, and the lowest that said low"
            " takes the rest. Whoever says both must win or tie both ways, or gets nothing. If"
            " nobody is left on one side, the other takes it all; if on neither, the pot is halved"
            " as if nobody had declared.†",
        )
        yield "Low hands", self.rules.rankings["low"].explain()
