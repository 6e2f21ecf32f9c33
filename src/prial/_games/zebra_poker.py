"""Zebra Poker."""

from collections.abc import Mapping
from functools import cached_property

from prial._engine.rules import register
from prial._games.draw_poker import DrawPoker
from prial._rankings.base import Ranking
from prial._rankings.zebra import ZEBRA
from prial._steps.common import PARLETT


@register
class ZebraPoker(DrawPoker):
    id, name, aliases = "zebra-poker", "Zebra Poker", ("zebra",)
    summary = "Draw Poker in which the hand to hold runs red, black, red, black, red."
    in_brief = (
        "A zebra is five different ranks that alternate in colour, from the top down. Bet, throw"
        " some cards away for new ones, and bet again. The best zebra wins, or else the highest"
        " cards."
    )
    source = PARLETT

    @cached_property
    def rankings(self) -> Mapping[str, Ranking]:
        return {"hand": ZEBRA}

    def explain_winning(self) -> str:
        return "The best zebra wins or, if there is none, the highest cards.†"
