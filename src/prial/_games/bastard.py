"""Bastard, or Stop the Bus."""

from prial._engine.options import Option
from prial._engine.rules import Rules, register
from prial._errors import PrialError
from prial._games._sources import PARLETT
from prial._steps.ante import Ante
from prial._steps.dealing import Down
from prial._steps.hands import BragHands
from prial._steps.showdown import Showdown
from prial._steps.swapping import Swapping
from prial._steps.worst import Forfeit, Lives


@register
class Bastard(Rules):
    id, name, aliases = "bastard", "Bastard", ("stop-the-bus",)
    family = "Brag without betting"
    summary = "Swap cards with the table to make a Brag hand, and knock when it will do."
    in_brief = (
        "On your turn, swap some of your three cards with the three on the table. When you like"
        " your hand, knock. Everyone else has one more turn, and then all hands are shown."
    )
    source = PARLETT
    players = range(2, 17)

    hands = BragHands()
    steps = (
        Ante(once=True).when(forfeit=False),
        Down(3),
        Swapping(),
        Showdown().when(forfeit=False, lives=False),
        Forfeit().when(forfeit=True),
        Lives().when(lives=True),
    )

    forfeit = Option(False, "Nobody antes, and the worst hand pays every better one.")

    def check(self) -> None:
        super().check()
        if self.forfeit and self.score:
            raise PrialError("A game cannot be played both for a forfeit and for lives.")
