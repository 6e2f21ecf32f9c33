"""Buddha's Folly."""

from prial._engine.rules import Rules, register
from prial._games._sources import PAGAT
from prial._steps.ante import Ante
from prial._steps.dealing import Down
from prial._steps.hands import PokerHands
from prial._steps.matching import Ghost, Match
from prial._steps.offering import Offer


@register
class BuddhasFolly(Rules):
    id, name = "buddhas-folly", "Buddha's Folly"
    family = "The Guts family"
    summary = (
        "Swap to better a poker hand, then say in or out. Losers refill the pot for another deal."
    )
    in_brief = (
        "A face-up card goes round: pass it on, or take it and offer one of your own. Then say"
        " in or out. The best poker hand that is in takes the pot, and the others who are in must"
        " pay as much again."
    )
    source = f"{PAGAT}, with rulings of our own"
    players = range(2, 10)

    hands = PokerHands()
    steps = Ante(once=True), Down(5), Ghost(), Offer(), Match()
