"""Draw Poker."""

from prial._engine.rules import Rules, register
from prial._engine.step import Hands
from prial._games._sources import PAGAT
from prial._rankings.wilds import OWN_CARDS
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.blinds import Blinds
from prial._steps.dealing import Down
from prial._steps.drawing import Draw
from prial._steps.hands import PokerHands
from prial._steps.showdown import Showdown

_ROUND = Bet(full_raises=Blinds.full_raises)


@register
class DrawPoker(Rules):
    id, name, aliases = "draw-poker", "Draw Poker", ("five-card-draw",)
    family = "The poker games"
    summary = "Five cards, a round of betting, a draw, and another round."
    in_brief = (
        "Bet on your five cards. Throw some away for new ones, and bet again. The best poker"
        " hand still in takes the pot."
    )
    source = f"{PAGAT}, with rulings of our own"
    players = range(2, 8)

    hands: Hands = PokerHands(changing=OWN_CARDS)
    steps = Ante(), Blinds(), Down(5), _ROUND, Draw(), _ROUND, Showdown()
