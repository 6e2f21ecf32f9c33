"""Zebras: five ranks that alternate in colour from the top down."""

from collections.abc import Sequence
from itertools import pairwise

from prial._cards import ACE, PIPS, Card, is_red, rank_row
from prial._rankings.base import Ranking, Rung, Score, first_difference, kind_beats


def _striped(cards: Sequence[Card]) -> bool:
    return all(is_red(a) != is_red(b) for a, b in pairwise(cards))


class Zebra(Ranking):
    """A score is (is a zebra, five ranks)."""

    family, size, counts = "zebra", 5, range(5, 6)

    def score(self, cards: Sequence[Card]) -> Score:
        cards = sorted(cards, reverse=True)
        ranks = [PIPS[card] for card in cards]
        if len(set(ranks)) == 5:
            if _striped(cards):
                return 1, *ranks
            if ranks[0] == ACE and _striped([*cards[1:], cards[0]]):
                return 1, *ranks[1:], 1
        return 0, *ranks

    def kind(self, score: Score) -> str:
        return "zebra" if score[0] else "high card"

    def name(self, score: Score) -> str:
        return f"{self.kind(score)} ({rank_row(score[1:])})"

    def why(self, better: Score, worse: Score) -> str:
        return (
            kind_beats("zebra", "high card"),
            "the higher top card wins",
            "the next highest card decides",
        )[min(2, first_difference(better, worse))]

    def ladder(self) -> tuple[Rung, ...]:
        return (
            Rung("zebra", "KhJs9d6c3h", "five ranks, alternating in colour from high to low"),
            Rung("high card", "AsAdJh8h4c", "anything else†"),
        )

    def explain(self) -> str:
        return (
            "Hands of one kind compare card by card from the top; pairs and the like mean nothing."
            " An ace is high, but counts low where that makes a zebra.†"
        )


ZEBRA = Zebra()
