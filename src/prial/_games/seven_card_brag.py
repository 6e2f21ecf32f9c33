"""Seven-card Brag."""

from prial._engine.rules import Rules, register
from prial._games._sources import PARLETT
from prial._steps.ante import Ante
from prial._steps.dealing import Down
from prial._steps.hands import BragHands, top_prial_option
from prial._steps.setting import Fours, Sweep


@register
class SevenCardBrag(Rules):
    id, name = "seven-card-brag", "Seven-card Brag"
    family = "Brag without betting"
    summary = "Make two Brag hands from seven cards, and win with both to take the pot."
    in_brief = (
        "Lay out two three-card hands, and leave one card over. First hands meet first hands,"
        " and second meet second. If nobody wins with both, the pot stays and everyone antes"
        " again."
    )
    source = PARLETT
    players = range(2, 8)

    hands = BragHands()
    steps = Ante(), Down(7), Fours(), Sweep(outright=True)

    top_prial = top_prial_option("7")
