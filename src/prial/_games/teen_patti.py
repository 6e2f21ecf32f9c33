"""Teen Patti."""

from prial._engine.options import Option
from prial._engine.rules import Rules, register
from prial._games._sources import PAGAT
from prial._rankings.wilds import OWN_CARDS
from prial._steps.ante import Ante
from prial._steps.chaal import Chaal
from prial._steps.dealing import Blind
from prial._steps.hands import TeenPattiHands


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

    muflis = Option(False, "The lowest hand wins.")

    hands, pot_name = TeenPattiHands(changing=OWN_CARDS, lowest_wins=muflis), "kitty"
    steps = Ante(), Blind(3, blind=True), Chaal()
