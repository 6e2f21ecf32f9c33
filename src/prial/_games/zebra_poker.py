"""Zebra Poker."""

from prial._engine.rules import register
from prial._engine.step import Hands
from prial._games._sources import PARLETT
from prial._games.draw_poker import DrawPoker
from prial._rankings.zebra import ZEBRA
from prial._steps.showdown import Showdown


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

    hands = Hands(ZEBRA)
    steps = (
        *DrawPoker.steps[:-1],
        Showdown(winning="the best zebra wins or, if there is none,† the highest cards"),
    )
