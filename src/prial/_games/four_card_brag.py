"""Four-card Brag."""

from prial._engine.options import Option
from prial._engine.rules import register
from prial._games._sources import PAGAT
from prial._games.three_card_brag import ThreeCardBrag
from prial._steps.ante import Ante
from prial._steps.dealing import Blind
from prial._steps.discarding import Discard
from prial._steps.tiebreak import DiscardBreaksTies


@register
class FourCardBrag(ThreeCardBrag):
    id, name = "four-card-brag", "Four-card Brag"
    summary = "Keep the best three of four cards, and bet. The one thrown away breaks a tie."
    in_brief = (
        "Throw away one of your four cards. Then, on your turn, bet at least the stake or fold."
        " When only two are left, either may pay double to see the other, and the better hand"
        " takes the kitty."
    )
    source = PAGAT
    players = range(2, 14)

    steps = Ante(), Blind(4), DiscardBreaksTies(inner=Discard(1))

    blind = Option(False, Blind.blind.help)
