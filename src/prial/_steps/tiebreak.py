"""Brag's betting, where a discard can still win."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from prial._cards import WITH_JOKER
from prial._engine.events import EVERYONE
from prial._engine.step import Section, Words
from prial._engine.table import Table
from prial._rankings.base import Ranking, Score
from prial._rankings.pairs import HighCard
from prial._steps.vie import Vie


class _Discard(HighCard):
    def name(self, score: Score) -> str:
        return super().name(score) if score[0] else "joker"


_DISCARD = _Discard()


class DiscardBreaksTies(Vie):
    """For a discard of one card."""

    words: ClassVar[Words] = {**Vie.words, ("compare", "discard"): "the higher discard"}

    def rankings(self) -> Mapping[str, Ranking]:
        return {"discard": _DISCARD}

    def compare(self, table: Table, challenger: int, holder: int) -> int:
        discards = {seat: table.discarded(seat) for seat in (holder, challenger)}
        if not all(discards.values()):
            return super().compare(table, challenger, holder)
        for seat in discards:
            table.show(seat, EVERYONE, table.hands[seat])
        best = table.best(table.held(discards), self.rules.ranking, EVERYONE)
        if len(best) > 1:
            best = table.best(discards, _DISCARD, EVERYONE, tie_to=holder, contest="discard")
        return best[0]

    def explain(self) -> Iterator[Section]:
        yield from super().explain()
        both = " and both players have discarded" * self.starts_blind
        joker = " A joker has no rank, and is lowest.†" * (self.rules.pack == WITH_JOKER)
        yield (
            "Ties",
            f"If compared hands tie{both}, the discards are shown, and the higher rank wins. Only"
            f" if they tie too does the player who saw, or covered, lose.{joker}",
        )
