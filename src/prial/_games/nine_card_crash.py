"""Nine-card Crash."""

from prial._engine.options import Option
from prial._engine.rules import register
from prial._games._sources import PAGAT
from prial._games.crash import Crash
from prial._steps.ante import Ante
from prial._steps.dealing import Down
from prial._steps.setting import Fours, Points


@register
class NineCardCrash(Crash):
    id, name = "nine-card-crash", "Nine-card Crash"
    summary = "Make three Brag hands from nine cards. Each that wins marks a point."
    in_brief = (
        "Lay out three three-card hands, best first. The best of each showing marks a point, and"
        " all three earn one more. The first to the target takes the pot."
    )
    source = PAGAT
    players = range(2, 6)

    steps = Ante(once=True), Down(9), Fours(), Points()

    fours = Option(False, Fours.fours.help, label=Fours.fours.label)
    bonus = Option(1, Points.bonus.help, label=Points.bonus.label, minimum=0)
