"""Beat Your Neighbour, or Rollover Stud."""

from prial._engine.rules import Rules, register
from prial._games._sources import PAGAT
from prial._steps.ante import Ante
from prial._steps.dealing import Unseen
from prial._steps.hands import PokerHands
from prial._steps.rolling import Rollover


@register
class BeatYourNeighbour(Rules):
    id, name, aliases = "beat-your-neighbour", "Beat Your Neighbour", ("rollover-stud",)
    family = "The poker games"
    summary = "Turn up your unseen cards until you lead, and then bet."
    in_brief = (
        "Nobody looks at their five cards. In turn, yours are turned up until they beat the best"
        " poker hand showing, and then there is a round of betting. Run out of cards without the"
        " lead, and you are out."
    )
    source = f"{PAGAT}, with rulings of our own"
    players = range(2, 11)

    hands = PokerHands()
    steps = Ante(), Unseen(5), Rollover()
