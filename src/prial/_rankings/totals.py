"""Rankings that add cards up."""

from collections.abc import Sequence

from prial._cards import ACE, PACK, PIPS, Card, Cards, is_red
from prial._rankings.base import Ranking, Rung, Score


def _points(card: Card, ace: int) -> int:
    return ace if PIPS[card] == ACE else min(PIPS[card], 10)


def points(card: Card) -> int:
    """What a card adds in Red and Black."""
    return _points(card, 1) * (1 if is_red(card) else -1)


class RedAndBlack(Ranking):
    family, size, counts = "red-and-black", 5, range(5, 6)

    def score(self, cards: Sequence[Card]) -> Score:
        return (sum(map(points, cards)),)

    def kind(self, score: Score) -> str:
        return "plus" if score[0] > 0 else "minus" if score[0] else "nought"

    def name(self, score: Score) -> str:
        return f"{self.kind(score)} {abs(score[0])}" if score[0] else "nought"

    def why(self, better: Score, worse: Score) -> str:
        return f"{self.name(better)} beats {self.name(worse)}"

    def ladder(self) -> tuple[Rung, ...]:
        return (
            Rung("plus", "KhQd9h7d2c", "more red than black: this is plus 34"),
            Rung("nought", "Kh5d9s4c2s", "red and black cancel out"),
            Rung("minus", "KsJc8s3hAd", "more black than red: this is minus 24"),
        )

    def explain(self) -> str:
        return (
            "Aces count 1, court cards 10 and the rest their pips. Red cards are added and black"
            " ones taken away. Pairs, straights and flushes mean nothing."
        )


class ThirtyOne(Ranking):
    """A score is (standing, total). All bust hands are equal."""

    family, size, counts = "thirty-one", 3, range(1, 53)

    def __init__(self, ace: int) -> None:
        self.ace, self._points = ace, [_points(card, ace) for card in PACK]

    def total(self, cards: Sequence[Card]) -> int:
        return sum(map(self._points.__getitem__, cards))

    def score(self, cards: Sequence[Card]) -> Score:
        total = self.total(cards)
        return (1, total) if total <= 31 else (0, 0)

    def used(self, cards: Sequence[Card]) -> Cards:
        return tuple(cards)

    def kind(self, score: Score) -> str:
        return "total" if score[0] else "bust"

    def name(self, score: Score) -> str:
        return f"total {score[1]}" if score[0] else "bust"

    def name_of(self, cards: Sequence[Card]) -> str:
        """All bust hands have one score, but each has its own total."""
        return f"total {self.total(cards)}"

    def why(self, better: Score, worse: Score) -> str:
        return f"{better[1]} beats {worse[1]}" if worse[0] else "everyone else is bust"

    def ladder(self) -> tuple[Rung, ...]:
        return Rung("total", "KsQd9h2c", "31 or less"), Rung("bust", "KsQd9h5c", "over 31")

    def explain(self) -> str:
        return f"Court cards count 10, aces {self.ace} and the rest their pips. Over 31 is bust."


RED_AND_BLACK = RedAndBlack()
