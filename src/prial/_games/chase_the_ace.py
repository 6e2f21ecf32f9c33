"""Chase the Ace, or Screw Your Neighbour."""

from typing import ClassVar

from prial._engine.options import Option
from prial._engine.rules import Rules, register
from prial._engine.step import Hands, Words
from prial._games._sources import PAGAT
from prial._rankings.ace_low import ACE_LOW
from prial._steps.ante import Ante
from prial._steps.changing import Changing
from prial._steps.dealing import Down
from prial._steps.worst import Lives


@register
class ChaseTheAce(Rules):
    id, name, aliases = "chase-the-ace", "Chase the Ace", ("screw-your-neighbour",)
    family = "Party games"
    summary = "Keep your one card or force it on your neighbour. The lowest loses a life."
    in_brief = (
        "Keep your card, or change it with the next player's, unless that is a king. The dealer"
        " changes with the stock. Aces are low, and the lowest card loses a life. The last player"
        " left takes the pot."
    )
    source = PAGAT
    players = range(2, 18)

    hands = Hands(ACE_LOW)
    steps = Ante(once=True), Down(1), Changing(), Lives()
    own_words: ClassVar[Words] = {("compare", "worst"): "the lowest card"}

    lives = Option(3, "Lives to start with. The lowest card loses one.")
