"""Draw Poker."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import ClassVar

from prial._engine.bounds import Bounds
from prial._engine.choices import Pick, Plain
from prial._engine.legal import LegalActions
from prial._engine.options import Option
from prial._engine.rules import Section, register
from prial._engine.table import TO_HOLDER, Table
from prial._rankings.base import Ranking
from prial._rankings.poker import POKER
from prial._steps.betting import Betting
from prial._steps.common import PAGAT
from prial._steps.pots import award_pots, show_if_contested
from prial._words import chips, count

STAND = Plain("stand")


@register
class DrawPoker(Betting):
    id, name, aliases = "draw-poker", "Draw Poker", ("five-card-draw",)
    family = "The poker games"
    summary = "Five cards, a round of betting, a draw, and another round."
    in_brief = (
        "Bet on your five cards. Throw some away for new ones, and bet again. The best poker"
        " hand still in takes the pot."
    )
    source = f"{PAGAT}, with rulings of our own"
    players = range(2, 8)

    max_draw = Option(3, "The most cards that a player may change.", maximum=5)

    verbs: ClassVar[Mapping[str, str]] = {
        **Betting.verbs,
        "stand": "keep all five cards",
        "discard": "throw cards away, and be dealt as many",
    }

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        return {"hand": POKER}

    def bounds(self, players: int, stack: int) -> Bounds:
        return self.betting_bounds(players, stack, rounds=2).plus(players, named=self.max_draw)

    async def play(self, table: Table) -> None:
        table.ante(self.ante)
        table.deal(5, TO_HOLDER)
        await self.betting_round(table)
        if len(playing := table.playing()) > 1:
            await self.draw(table, playing)
            await self.betting_round(table)
            show_if_contested(table)
        self.settle(table)

    async def draw(self, table: Table, playing: list[int]) -> None:
        sizes = range(1, self.max_draw + 1)
        for seat in playing:
            choices = STAND, Pick("discard", table.hands[seat], sizes)
            action = await table.ask(seat, LegalActions("draw", choices))
            if not action._groups:
                continue
            wanted, left = len(action._groups[0]), len(table.stock.left)
            if wanted > left:
                self.gather_folded_hands(table)
            table.put(seat, "discards", action._groups[0], 1 << seat)
            if left:
                table.draw(seat, wanted if wanted < left else left, 1 << seat)
            if wanted > left:
                table.reshuffle("discards", leaving=wanted)
                table.draw(seat, wanted - left, 1 << seat)

    def gather_folded_hands(self, table: Table) -> None:
        for seat in table.order:
            if table.status[seat] == "folded" and table.hands[seat]:
                table.put(seat, "discards", table.hands[seat], 1 << seat)

    def settle(self, table: Table) -> None:
        award_pots(table, self.ranking, table.hands, table.paid)

    def explain_winning(self) -> str:
        return "The best hand wins."

    def explain(self) -> Iterator[Section]:
        yield (
            "The deal",
            (
                f"Everyone antes {chips(self.ante)}, and is dealt five cards. A betting round"
                " follows."
            ),
        )
        yield (
            "The draw",
            (
                "Each player still in, in turn, may stand, or discard up to"
                f" {count(self.max_draw, 'card')} face down and be dealt as many. If the stock"
                " runs out, the folded hands and earlier discards are shuffled into a new one.†"
            ),
        )
        yield (
            "Winning",
            f"After a second betting round, those still in show. {self.explain_winning()}",
        )
        yield self.explain_betting()
