"""Indian Poker."""

from collections.abc import Iterator
from functools import cached_property

from prial._cards import ACE, PACK, PIPS, Cards
from prial._engine.options import Option
from prial._engine.rules import Rules, register
from prial._engine.step import Hands, Section
from prial._errors import PrialError
from prial._games._sources import PARLETT
from prial._rankings.pairs import HIGH_CARD
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.dealing import Outward
from prial._steps.showdown import Showdown
from prial._words import count


class CutPack(Hands):
    ranks = Option(13, "For study: how many of the top ranks the pack keeps.", maximum=13)
    suits = Option(4, "For study: how many suits, from spades, hearts, diamonds, clubs.", maximum=4)

    @cached_property
    def pack(self) -> Cards:
        top_ranks = [card for card in PACK if PIPS[card] > ACE - self.ranks]
        return tuple(card for card in top_ranks if card % 4 >= 4 - self.suits)

    def check_players(self, players: int) -> None:
        if len(self.pack) <= players:
            raise PrialError(
                f"With {count(self.ranks, 'rank')} and {count(self.suits, 'suit')} the pack has"
                f" {count(len(self.pack), 'card')}, and {players} players need at least"
                f" {players + 1}."
            )


@register
class IndianPoker(Rules):
    id, name, aliases = "indian-poker", "Indian Poker", ("blind-mans-bluff",)
    family = "The poker games"
    summary = "One card on your forehead: you see every card but your own."
    in_brief = (
        "Hold your card facing outwards, without looking. Bet on whether it beats those that you"
        " can see. The highest card still in takes the pot."
    )
    source = PARLETT
    players = range(2, 11)

    hands = CutPack(HIGH_CARD)
    steps = (
        Ante(),
        Outward(1),
        Bet(),
        Showdown(everyone=True, winning="the highest card still in wins"),
    )

    def explain(self) -> Iterator[Section]:
        yield from super().explain()
        if len(self.pack) < len(PACK):
            yield "The pack", f"It is cut to {count(len(self.pack), 'card')}.†"
