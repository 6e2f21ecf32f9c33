"""Nine-card Brag."""

from prial._engine.options import Option
from prial._engine.rules import register
from prial._games.seven_card_brag import SevenCardBrag
from prial._steps.ante import Ante
from prial._steps.dealing import Down
from prial._steps.hands import top_prial_option
from prial._steps.setting import Fours, Sweep


@register
class NineCardBrag(SevenCardBrag):
    id, name = "nine-card-brag", "Nine-card Brag"
    summary = "Make three Brag hands from nine cards, and win with all three to take the pot."
    in_brief = (
        "Lay out three three-card hands, best first. Each meets the others' hands in the same"
        " place. If nobody sweeps them, the pot stays and everyone antes again."
    )
    players = range(2, 6)

    top_prial = top_prial_option("9")
    two_of_three = Option(False, "Winning two hands outright also takes the pot.")

    steps = Ante(), Down(9), Fours(), Sweep(two_of_three=two_of_three)
