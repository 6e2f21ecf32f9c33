"""999, in which three cards make a number."""

from collections.abc import Sequence

from prial._cards import ACE, PIPS, Card
from prial._rankings.base import Ranking, Rung, Score
from prial._rankings.wilds import Wilds

_LADDER = (
    Rung("nine hundreds", "9s4hKd", "a nine leads: this is 940"),
    Rung("eight hundreds", "8s8hAd", "an eight leads: this is 881"),
    Rung("seven hundreds", "7s5h2d", "a seven leads: this is 752"),
    Rung("under seven hundred", "6sQhTd", "anything else: this is 600"),
)


class Digits(Ranking):
    """A score is the three highest digits."""

    family, size, counts = "999", 3, range(3, 14)

    def __init__(self, wild: Wilds) -> None:
        self.wild, self.wilds = wild, wild.ranked

    def digit(self, card: Card) -> int:
        if card in self.wilds:
            return 9
        return 1 if PIPS[card] == ACE else PIPS[card] if PIPS[card] < 10 else 0

    def score(self, cards: Sequence[Card]) -> Score:
        return tuple(sorted(map(self.digit, cards), reverse=True)[:3])

    def kind(self, score: Score) -> str:
        return _LADDER[min(3, 9 - score[0])].kind

    def name(self, score: Score) -> str:
        return "".join(map(str, score))

    def why(self, better: Score, worse: Score) -> str:
        return f"{self.name(better)} is nearer to 999 than {self.name(worse)}"

    def ladder(self) -> tuple[Rung, ...]:
        return _LADDER

    def explain(self) -> str:
        text = (
            "Aces count 1, tens and court cards 0, and the rest their pips. Your three highest"
            " digits, in order, make a number, and the highest number wins. Equal numbers tie."
        )
        return f"{text} {self.wild.explain()} A wild card counts 9." if self.wild else text
