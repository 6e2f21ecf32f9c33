"""Red and Black."""

from prial._engine.options import Option
from prial._engine.rules import register
from prial._engine.step import Hands
from prial._games._sources import PARLETT
from prial._games.draw_poker import DrawPoker
from prial._rankings.totals import RED_AND_BLACK
from prial._steps.showdown import Showdown


@register
class RedAndBlack(DrawPoker):
    id, name, aliases = "red-and-black", "Red and Black", ("plus-and-minus",)
    summary = "Draw Poker for points: red cards count plus, and black cards minus."
    in_brief = (
        "Red cards count plus, and black cards minus. Bet, throw some cards away for new ones,"
        " and bet again. The highest total still in wins."
    )
    source = PARLETT

    high_low = Option(False, "The highest and the lowest totals halve each pot.", label="High-low")

    hands = Hands(RED_AND_BLACK)
    steps = *DrawPoker.steps[:-1], Showdown(high_low=high_low, winning="the highest total wins")
