"""What every ranking offers, and the value that users get from one."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence, Set
from functools import total_ordering
from itertools import combinations
from typing import NamedTuple, Self

from prial._cards import Card, Cards

# Higher is better. Each ranking says what its places mean.
Score = tuple[int, ...]


class Rung(NamedTuple):
    """One kind of hand, with an example."""

    kind: str
    example: str
    meaning: str


class Board(NamedTuple):
    """What lies open on the table, as far as a hand's value can depend on it."""

    shared: Cards = ()
    cut: Cards = ()
    turned: Cards = ()  # all that were dealt face up, to a player or to be shared, in order
    face_up: frozenset[Card] = frozenset()  # players' own that were dealt face up, or rolled


NO_BOARD = Board()


class Ranking(ABC):
    family: str  # scores compare only within a family
    size: int  # the cards in a hand
    counts: range  # how many cards can be ranked at once
    wilds: frozenset[Card] = frozenset()  # in every hand
    nothing: Score | None = None  # the score of cards that cannot win at all, if there is one
    reads_board = False  # whether it must be `given` one

    @abstractmethod
    def score(self, cards: Sequence[Card]) -> Score: ...

    @abstractmethod
    def name(self, score: Score) -> str: ...

    @abstractmethod
    def kind(self, score: Score) -> str: ...

    @abstractmethod
    def why(self, better: Score, worse: Score) -> str:
        """Why one score beats another, as a clause."""

    @abstractmethod
    def ladder(self) -> tuple[Rung, ...]:
        """The kinds of hand, best first."""

    @abstractmethod
    def explain(self) -> str:
        """What the ladder leaves unsaid."""

    def called(self, kind: str) -> str:
        """What this game's players call a kind of hand."""
        return kind

    def name_of(self, cards: Sequence[Card]) -> str:
        return self.name(self.score(cards))

    def given(self, board: Board) -> Self:
        """This ranking, at a table where those cards are showing."""
        return self

    def can_rank(self, cards: Sequence[Card]) -> bool:
        """Shared and extra cards may take a hand past its `counts`."""
        open_ended = self.counts[-1] > self.size and self.counts.step == 1
        return len(cards) in self.counts or (open_ended and len(cards) > self.counts[-1])

    def wilds_in(self, cards: Sequence[Card]) -> Set[Card]:
        """Those of one player's cards that are wild."""
        return self.wilds.intersection(cards)

    def used(self, cards: Sequence[Card]) -> Cards:
        """Those of one player's cards that make the hand."""
        return self._best_of(cards, self.score, self.wilds)

    def _best_of(
        self, cards: Sequence[Card], score: Callable[[Cards], Score], wilds: Set[Card]
    ) -> Cards:
        if (best := score(tuple(cards))) == self.nothing:
            return ()
        # Each card goes if the rest do as well without it: wild ones first, and then the lowest.
        hand = tuple(sorted(cards, key=lambda card: (card in wilds, -card)))
        for card in hand[::-1]:
            rest = tuple([other for other in hand if other != card])
            if len(rest) >= self.size and score(rest) == best:
                hand = rest
        return hand


def first_difference(one: Score, other: Score) -> int:
    places = (place for place, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(places, min(len(one), len(other)))


def with_article(kind: str) -> str:
    return kind if kind.startswith(("high ", "two ", "three ", "four ", "five ")) else f"a {kind}"


def kind_beats(better: str, worse: str) -> str:
    return f"{with_article(better)} beats {with_article(worse)}"


def counting_wilds(name: str, wilds: int) -> str:
    return name + ("", ", one wild", ", two wilds", ", three wilds")[wilds]


class Reversed(Ranking):
    """Another ranking, upside down."""

    def __init__(self, upright: Ranking) -> None:
        self.upright = upright
        self.family, self.size, self.counts = f"low {upright.family}", upright.size, upright.counts
        self.wilds = upright.wilds

    @staticmethod
    def turned(score: Score) -> Score:
        return tuple([-place for place in score])

    def score(self, cards: Sequence[Card]) -> Score:
        hands = combinations(cards, min(self.size, len(cards)))
        return max(self.turned(self.upright.score(hand)) for hand in hands)

    def name(self, score: Score) -> str:
        return self.upright.name(self.turned(score))

    def kind(self, score: Score) -> str:
        return self.upright.kind(self.turned(score))

    def called(self, kind: str) -> str:
        return self.upright.called(kind)

    def why(self, better: Score, worse: Score) -> str:
        return f"{self.name(better)} is lower than {self.name(worse)}"

    def ladder(self) -> tuple[Rung, ...]:
        return self.upright.ladder()[::-1]

    def explain(self) -> str:
        return f"The lowest hand wins, so all of this is reversed. {self.upright.explain()}"


@total_ordering
class HandValue:
    """What a hand is worth. Better hands are greater, and str() names the hand."""

    __slots__ = ("_ranking", "_score")

    def __init__(self, ranking: Ranking, score: Score) -> None:
        self._ranking, self._score = ranking, score

    @property
    def kind(self) -> str:
        """The kind of hand, such as "running flush"."""
        return self._ranking.kind(self._score)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, HandValue):
            return NotImplemented
        return self._score == other._score and self._ranking.family == other._ranking.family

    def __lt__(self, other: "HandValue") -> bool:
        if not isinstance(other, HandValue):
            return NotImplemented
        if self._ranking.family != other._ranking.family:
            mine, theirs = self._ranking.family, other._ranking.family
            raise TypeError(f"A {mine} hand cannot be compared with a {theirs} hand.")
        return self._score < other._score

    def __hash__(self) -> int:
        return hash(self._score)

    def __str__(self) -> str:
        return self._ranking.name(self._score)

    def __repr__(self) -> str:
        return f"<HandValue {self}>"
