"""Turning up unseen cards until you lead, with a betting round each time that somebody does."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from typing import ClassVar

from prial._cards import Cards
from prial._engine.bounds import Bounds, Field
from prial._engine.events import EVERYONE
from prial._engine.step import Section, Step, Words
from prial._engine.table import Table
from prial._rankings.base import Score
from prial._steps.betting import Bet
from prial._steps.showdown import award_pots
from prial._words import spelt


class Rollover(Step):
    """Its pots are awarded on the cards that are showing."""

    inner: Bet = Bet(opening="Whoever has taken the lead speaks first.")
    words: ClassVar[Words] = {
        ("show", "turn"): "turn ",
        ("status", "beaten"): "are beaten, with no cards left to turn",
    }
    one_by_one = True

    async def play(self, table: Table) -> None:
        size, ranking = self.hand_size, self.rules.ranking
        showing: dict[int, Cards] = dict.fromkeys(table.order, ())
        scores: dict[int, Score] = dict.fromkeys(table.order, ())

        def leads(seat: int) -> bool:
            return all(scores[seat] > scores[other] for other in table.playing() if other != seat)

        def is_over() -> bool:
            playing = table.playing()
            return len(playing) == 1 or all(len(showing[seat]) == size for seat in playing)

        for seat in cycle(table.order):
            if table.status[seat] != "playing":
                continue
            before = showing[seat]
            while len(showing[seat]) < size and not leads(seat):
                showing[seat] = table.hands[seat][: len(showing[seat]) + 1]
                scores[seat] = ranking.score(showing[seat])
                table.show(seat, EVERYONE, showing[seat][-1:], "turn")
            best = max(scores[other] for other in table.playing())
            for other in table.playing():
                if len(showing[other]) == size and scores[other] < best:
                    table.retire(other, "beaten")
            if not is_over() and showing[seat] != before and leads(seat):
                table.begin(self.inner.entry)
                await self.inner.play(table, opener=seat)
                table.begin(self.entry)
            if is_over():
                break
        award_pots(table, self.rules, table.playing(), partial(self._award, table, showing))

    def _award(
        self, table: Table, showing: dict[int, Cards], seats: list[int], chips: int, pot: str
    ) -> None:
        hands = {seat: showing[seat] for seat in seats}
        table.award(table.best(hands, self.rules.ranking, EVERYONE), chips, pot)

    def bounds(self, so_far: Bounds, field: Field) -> Bounds:
        for _ in range(self.hand_size * field.players):  # a round for each card
            so_far = self.inner.bounds(so_far, field)
        return so_far

    def explain(self) -> Iterator[Section]:
        size = spelt(self.hand_size)
        yield (
            "Turning",
            "In turn, round and round, your cards are turned until you show a better hand than"
            " everyone else still in, or have none left. If you take the lead, there is a betting"
            f" round. Anyone with all {size} up who is beaten is out.",
        )
        yield from self.inner.explain()
        yield (
            "Winning",
            f"The game ends when one player is left, or when all who are left have {size} up, and"
            " so tie. Pots are awarded on the cards showing.",
        )
