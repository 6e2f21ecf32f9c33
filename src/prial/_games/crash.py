"""Crash."""

from prial._engine.rules import Rules, register
from prial._games._sources import PARLETT
from prial._steps.ante import Ante
from prial._steps.dealing import Down
from prial._steps.hands import BragHands
from prial._steps.setting import Fours, Points


@register
class Crash(Rules):
    id, name, aliases = "crash", "Crash", ("thirteen-card-brag",)
    family = "Brag without betting"
    summary = "Make four Brag hands from thirteen cards. Each that wins marks a point."
    in_brief = (
        "Lay out four three-card hands, and leave one card over. They are shown in order, and"
        " the best of each showing marks a point. The first to the target takes the pot."
    )
    source = PARLETT
    players, best_players = range(2, 5), range(4, 5)

    hands = BragHands()
    steps = Ante(once=True), Down(13), Fours(), Points()
