"""Rankings with no runs or flushes: one card, two cards, and old Bragg's three."""

from collections.abc import Sequence

from prial._cards import ACE, PIPS, Card, rank_name, rank_plural, rank_row
from prial._rankings.base import Ranking, Rung, Score, counting_wilds, first_difference, kind_beats
from prial._rankings.wilds import NO_WILDS, Wilds

JACK_OF_CLUBS, NINE_OF_DIAMONDS, ACE_OF_DIAMONDS = Card("Jc"), Card("9d"), Card("Ad")


class HighCard(Ranking):
    """One card, by its rank. A `supreme` card beats them all."""

    family, size, counts = "one-card", 1, range(1, 2)

    def __init__(self, supreme: Card | None = None) -> None:
        self.supreme = supreme

    def score(self, cards: Sequence[Card]) -> Score:
        return PIPS[cards[0]], cards[0] == self.supreme

    def kind(self, score: Score) -> str:
        return "high card"

    def name(self, score: Score) -> str:
        return rank_name(score[0]) + (" of diamonds" if score[1] else "")

    def why(self, better: Score, worse: Score) -> str:
        if better[1]:
            return "the ace of diamonds beats all"
        return f"the {self.name(better)} beats the {self.name(worse)}"

    def ladder(self) -> tuple[Rung, ...]:
        return (Rung("high card", "As", "aces are highest, and twos lowest"),)

    def explain(self) -> str:
        return "Suits never rank, so cards of one rank tie."


class TwoCards(Ranking):
    """A score is (paired, high card, low card)."""

    family, size, counts = "two-card", 2, range(2, 3)

    def __init__(self, wild: Wilds = NO_WILDS) -> None:
        self.wild, self.wilds = wild, wild.ranked

    def score(self, cards: Sequence[Card]) -> Score:
        if self.wilds:  # which pair the other card, or else are aces
            cards = [card for card in cards if card not in self.wilds] or [ACE_OF_DIAMONDS]
        high, low = PIPS[max(cards)], PIPS[min(cards)]
        return high == low, high, low

    def kind(self, score: Score) -> str:
        return "pair" if score[0] else "high card"

    def name(self, score: Score) -> str:
        paired, *ranks = score
        return f"pair of {rank_plural(ranks[0])}" if paired else f"high card ({rank_row(ranks)})"

    def why(self, better: Score, worse: Score) -> str:
        higher = f"the higher {'pair' if better[0] else 'top card'} wins"
        reasons = (kind_beats("pair", "high card"), higher, "the second card decides")
        return reasons[first_difference(better, worse)]

    def ladder(self) -> tuple[Rung, ...]:
        return Rung("pair", "8s8d", "two of a rank"), Rung("high card", "Kh7c", "anything else")

    def explain(self) -> str:
        text = "Aces are high. Unpaired hands compare by the top card, and then the other.†"
        pairs = "A wild card pairs the other, two make a pair of aces, and equal hands tie."
        return f"{text} {self.wild.explain()} {pairs}" if self.wild else text


class Braggers(Ranking):
    """Old Bragg's second stake. A score is (kind, rank of the set, -wilds, odd cards)."""

    family, size, counts = "Bragg", 3, range(3, 4)
    _KINDS = ("high card", "pair", "pair royal")

    def __init__(self, two_wilds: bool) -> None:
        self.wilds = frozenset([JACK_OF_CLUBS, NINE_OF_DIAMONDS][: 1 + two_wilds])

    def score(self, cards: Sequence[Card]) -> Score:
        ranks = sorted((PIPS[card] for card in cards if card not in self.wilds), reverse=True)
        wilds = 3 - len(ranks)
        if wilds == 2 and ranks == [ACE]:
            return 2, ACE + 1, -wilds
        best = max(ranks, key=ranks.count)
        odd = [rank for rank in ranks if rank != best]
        return 2 - len(odd), best, -wilds, *odd

    def kind(self, score: Score) -> str:
        return self._KINDS[score[0]]

    def name(self, score: Score) -> str:
        kind, rank, wilds, *odd = score
        name = self._KINDS[kind] + (f" of {rank_plural(min(rank, ACE))}" if kind else "")
        if odd:
            name += f" ({rank_row([rank] * (kind + 1) + odd)})"
        return counting_wilds(name, -wilds)

    def why(self, better: Score, worse: Score) -> str:
        if better[1] > ACE:
            return "an ace with both wild cards beats everything"
        kind = self.kind(better)
        return (
            kind_beats(kind, self.kind(worse)),
            f"the higher {kind if better[0] else 'top card'} wins",
            f"the {kind} with fewer wild cards wins",
            "the odd cards decide",
        )[min(3, first_difference(better, worse))]

    def ladder(self) -> tuple[Rung, ...]:
        return (
            Rung("pair royal", "QsQhQd", "three of a rank"),
            Rung("pair", "8s8dKc", "two of a rank"),
            Rung("high card", "As7h4d", "anything else†"),
        )

    def explain(self) -> str:
        two = len(self.wilds) == 2
        return (
            "These hands play for the second stake, and runs and flushes mean nothing. The jack of"
            f" clubs {'and the nine of diamonds are' if two else 'is'} wild. A lone wild card pairs"
            " the higher of the other two cards, or turns their pair into a pair royal. Hands of"
            " one kind compare by the rank of the set, then fewer wild cards,† then the odd cards."
        ) + two * " Both wilds make a pair royal of the third card, and with an ace they beat all."


HIGH_CARD = HighCard()
TWO_CARDS = TwoCards()
