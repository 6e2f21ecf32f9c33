"""Six-card Brag."""

from prial._engine.rules import register
from prial._games.nine_card_crash import NineCardCrash
from prial._steps.ante import Ante
from prial._steps.dealing import Down
from prial._steps.setting import Fours, Points


@register
class SixCardBrag(NineCardCrash):
    id, name = "six-card-brag", "Six-card Brag"
    summary = "Make two Brag hands from six cards. Each that wins marks a point."
    in_brief = (
        "Lay out two three-card hands, the better first. The best of each showing marks a point,"
        " and both earn one more. The first to the target takes the pot."
    )
    players = range(2, 9)

    steps = Ante(once=True), Down(6), Fours(), Points()
