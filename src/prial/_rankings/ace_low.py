"""One card, with the ace at the bottom."""

from collections.abc import Sequence

from prial._cards import ACE, PIPS, Card
from prial._rankings.base import Rung, Score
from prial._rankings.pairs import HighCard


class AceLow(HighCard):
    family = "ace-low card"

    def score(self, cards: Sequence[Card]) -> Score:
        pips = PIPS[cards[0]]
        return (1 if pips == ACE else pips), False

    def ladder(self) -> tuple[Rung, ...]:
        return (Rung("high card", "Ks", "kings are highest, and aces lowest"),)


ACE_LOW = AceLow()
