"""Indian Poker."""

from collections.abc import Iterator, Mapping
from functools import cached_property

from prial._cards import ACE, PACK, PIPS, Cards
from prial._engine.bounds import Bounds
from prial._engine.options import Option
from prial._engine.rules import Section, register
from prial._engine.table import Table
from prial._errors import PrialError
from prial._rankings.base import Ranking
from prial._rankings.pairs import HIGH_CARD
from prial._steps.betting import Betting
from prial._steps.common import PARLETT
from prial._steps.pots import award_pots
from prial._words import chips, count


@register
class IndianPoker(Betting):
    id, name, aliases = "indian-poker", "Indian Poker", ("blind-mans-bluff",)
    family = "The poker games"
    summary = "One card on your forehead: you see every card but your own."
    in_brief = (
        "Hold your card facing outwards, without looking. Bet on whether it beats those that you"
        " can see. The highest card still in takes the pot."
    )
    source = PARLETT
    players = range(2, 11)

    ranks = Option(13, "For study: how many of the top ranks the pack keeps.", maximum=13)
    suits = Option(4, "For study: how many suits, from spades, hearts, diamonds, clubs.", maximum=4)

    @cached_property
    def pack(self) -> Cards:
        top_ranks = [card for card in PACK if PIPS[card] > ACE - self.ranks]
        return tuple(card for card in top_ranks if card % 4 >= 4 - self.suits)

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        return {"hand": HIGH_CARD}

    def check_players(self, players: int) -> None:
        super().check_players(players)
        if len(self.pack) <= players:
            raise PrialError(
                f"With ranks={self.ranks} and suits={self.suits} the pack has"
                f" {count(len(self.pack), 'card')}, and {players} players need at least"
                f" {players + 1}."
            )

    def bounds(self, players: int, stack: int) -> Bounds:
        return self.betting_bounds(players, stack, rounds=1)

    async def play(self, table: Table) -> None:
        table.ante(self.ante)
        table.deal(1, table.outward())
        await self.betting_round(table)
        table.show_all(table.order)
        award_pots(table, self.ranking, table.hands, table.paid)

    def explain(self) -> Iterator[Section]:
        cut = f" The pack is cut to {count(len(self.pack), 'card')}.†" * (len(self.pack) < 52)
        yield (
            "The deal",
            (
                f"Everyone antes {chips(self.ante)}, and holds one card facing outwards, so that"
                f" every player sees it but its holder.{cut}"
            ),
        )
        yield (
            "Winning",
            ("After one betting round every card is shown, and the highest still in wins."),
        )
        yield self.explain_betting()
