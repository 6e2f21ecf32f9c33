"""Guts."""

from prial._engine.options import Option
from prial._engine.rules import Rules, register
from prial._games._sources import PARLETT
from prial._rankings.base import Ranking
from prial._rankings.brag import brag
from prial._rankings.pairs import TWO_CARDS, TwoCards
from prial._steps.ante import Ante
from prial._steps.dealing import Down
from prial._steps.hands import WildHands
from prial._steps.matching import Ghost, Match


class GutsHands(WildHands):
    hand_size = Option(2, "The cards in a hand. Three rank as in Brag.", choices=(2, 3))

    def highest(self) -> Ranking:
        if self.hand_size == 3:
            return brag("A", self.wilds, "tiebreak")
        return TwoCards(self.wilds) if self.wilds else TWO_CARDS


@register
class Guts(Rules):
    id, name = "guts", "Guts"
    family = "The Guts family"
    summary = "In or out? The best hand in takes the pot, and the losers must match it."
    in_brief = (
        "Look at your cards, and say in or out. The best hand that is in takes the pot, and"
        " everyone else who is in must pay as much again. Deals go on until the pot is empty."
    )
    source = PARLETT
    players = range(2, 11)

    hands = GutsHands()
    steps = Ante(once=True), Down(GutsHands.hand_size), Ghost(), Match()
