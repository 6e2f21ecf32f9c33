"""Teen Patti."""

from functools import cached_property
from typing import ClassVar

from prial._engine.options import Option
from prial._engine.rules import Rules, register
from prial._engine.step import Words
from prial._errors import PrialError
from prial._games._sources import PAGAT
from prial._rankings.base import Ranking, Reversed
from prial._rankings.brag import TEEN_PATTI, brag
from prial._steps.ante import Ante
from prial._steps.chaal import Chaal
from prial._steps.dealing import Blind
from prial._steps.hands import BragHands, top_prial_option, wild_rule_option


class TeenPattiHands(BragHands):
    top_prial = top_prial_option("A", "trail")
    wild_rule = wild_rule_option("tiebreak")
    muflis = Option(False, "The lowest hand wins. It cannot go with wild cards.")

    def check(self) -> None:
        if self.muflis and self.wild != "none":
            raise PrialError("Muflis, where the lowest hand wins, cannot go with wild cards.")

    @cached_property
    def ranking(self) -> Ranking:
        upright = brag(self.top_prial, self.wild, self.wild_rule, TEEN_PATTI)
        return Reversed(upright) if self.muflis else upright


@register
class TeenPatti(Rules):
    id, name, aliases = "teen-patti", "Teen Patti", ("3-patti",)
    family = "Brag with betting"
    summary = "India's Brag: everyone starts blind, and stakes double. Ask for a sideshow."
    in_brief = (
        "On your turn, pay the price to stay in, pay double to raise, or pack. While you are blind"
        " you pay half what a seen player pays for chaal. When only two are left, either may pay"
        " for a show."
    )
    source = f"{PAGAT}, with rulings of our own"
    players = range(2, 18)

    hands, pot_name = TeenPattiHands(), "kitty"
    steps = Ante(), Blind(3, blind=True), Chaal()

    ante = Option(1, "The chips that each player pays to start.", label="Boot")
    own_words: ClassVar[Words] = {
        ("ante", ""): "put in a boot of {chips}",
        ("explain", "ante"): "puts in a boot of {chips}",
        ("pot", "kitty"): "pot",
        ("pot", "covered-kitty"): "covered pot",
        ("standing", "folded"): "packed",
    }
