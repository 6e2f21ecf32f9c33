"""Five-card Brag."""

from prial._engine.options import Option
from prial._engine.rules import register
from prial._games.three_card_brag import ThreeCardBrag
from prial._steps.ante import Ante
from prial._steps.dealing import Blind
from prial._steps.discarding import Discard
from prial._steps.hands import top_prial_option
from prial._steps.vie import Vie


@register
class FiveCardBrag(ThreeCardBrag):
    id, name = "five-card-brag", "Five-card Brag"
    summary = "Keep the best three of five cards, and bet on them as in Three-card Brag."
    in_brief = (
        "Throw away two of your five cards. Then, on your turn, bet at least the stake or fold."
        " When only two are left, either may pay double to see the other, and the better hand"
        " takes the kitty."
    )
    players = range(2, 11)

    steps = Ante(), Blind(5), Vie(inner=Discard(2))

    top_prial = top_prial_option("A")
    blind = Option(False, Blind.blind.help)
