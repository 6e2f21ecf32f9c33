"""Rankings that look beyond the cards given: to which are shared, cut or face up."""

from collections.abc import Iterator, Sequence, Set
from copy import copy
from functools import lru_cache
from itertools import combinations
from typing import Self, TypeVar

from prial._cards import JOKER, PIPS, Card, Cards, card_name, high_first
from prial._rankings.base import NO_BOARD, Board, Ranking, Rung, Score
from prial._rankings.wilds import OWN_CARDS, Wilds
from prial._words import spelt

ANY, CROSS = "any", "cross"
ARMS = (0, 1, 4), (2, 3, 4)  # of the cross, as places among the shared cards
CROSS_PLACES = (1, 0), (1, 2), (0, 1), (2, 1), (1, 1)  # where each lies: across, and down
_SPADES = 3
B = TypeVar("B", bound="OnBoard")


class OnBoard(Ranking):
    """It is given a player's own cards and the shared ones together, in any order."""

    board, reads_board = NO_BOARD, True

    def given(self, board: Board) -> Self:
        return _given(self, board) if self.reads_board else self

    def _see(self, board: Board) -> None:
        self.board = board

    def own(self, cards: Sequence[Card]) -> Cards:
        return tuple([card for card in cards if card not in self.board.shared])


@lru_cache(maxsize=512)
def _given(ranking: B, board: Board) -> B:
    ranking = copy(ranking)
    ranking._see(board)
    return ranking


class HouseRanking(OnBoard):
    """A `plain` ranking, with wild cards that change, limits on which cards play, or bust cards.

    With `bust`, a score starts with whether the hand is sound.
    """

    def __init__(
        self, plain: Ranking, wild: Wilds, uses: int | str, bust: bool, shared: int
    ) -> None:
        self.plain, self.wild, self.uses, self.bust, self.shared = plain, wild, uses, bust, shared
        self.family = f"{plain.family} or bust" if bust else plain.family
        self.size, self.counts, self.wilds = plain.size, plain.counts, wild.fixed
        self.reads_board = bool(shared or bust or wild.changing - OWN_CARDS)
        self.nothing = plain.nothing

    def _see(self, board: Board) -> None:
        self.board, self.wilds = board, self.wild.for_all(board, self.shared)

    def wilds_in(self, cards: Sequence[Card]) -> Set[Card]:
        if not self.wild.changing:
            return self.wilds.intersection(cards)
        naturals = tuple([card for card in self.own(cards) if card not in self.wilds])
        personal = self.wild.personal(naturals, self.board.face_up)
        return self.wilds.intersection(cards).union(personal)

    def ways(self, cards: Sequence[Card]) -> Iterator[Cards]:
        """Each lot of cards from which the hand may be made, with the shared ones so far."""
        own, shared = self.own(cards), self.board.shared
        if isinstance(self.uses, int):
            for mine in combinations(own, min(self.uses, len(own))):
                for theirs in combinations(shared, min(self.size - self.uses, len(shared))):
                    yield mine + theirs
        elif self.uses == CROSS:
            for arm in ARMS:
                yield own + tuple([shared[at] for at in arm if at < len(shared)])
        else:
            yield own + shared

    def can_rank(self, cards: Sequence[Card]) -> bool:
        return all(map(self.plain.can_rank, self.ways(cards)))

    def is_bust(self, cards: Sequence[Card]) -> bool:
        cut = {PIPS[card] for card in self.board.cut if card != JOKER}
        return self.bust and any(PIPS[card] in cut for card in self.own(cards))

    def _scored(self, cards: Cards, wilds: Set[Card]) -> Score:
        if not self.wild.changing:  # and so `plain` knows them as they are
            return self.plain.score(cards)
        return self.plain.score([JOKER if card in wilds else card for card in cards])

    def score(self, cards: Sequence[Card]) -> Score:
        wilds = self.wilds_in(cards)
        best = max([self._scored(way, wilds) for way in self.ways(cards)])
        return (not self.is_bust(cards), *best) if self.bust else best

    def used(self, cards: Sequence[Card]) -> Cards:
        wilds = self.wilds_in(cards)
        way = max(self.ways(high_first(cards)), key=lambda it: self._scored(it, wilds))
        return self._best_of(way, lambda it: self._scored(it, wilds), wilds)

    def kind(self, score: Score) -> str:
        return "bust" if self.bust and not score[0] else self.plain.kind(score[self.bust :])

    def called(self, kind: str) -> str:
        return kind if kind == "bust" else self.plain.called(kind)

    def name(self, score: Score) -> str:
        return self.plain.name(score[self.bust :]) + ", but bust" * (self.bust and not score[0])

    def why(self, better: Score, worse: Score) -> str:
        if self.bust and better[0] != worse[0]:
            return "a hand with a bust card loses to any without one"
        return self.plain.why(better[self.bust :], worse[self.bust :])

    def ladder(self) -> tuple[Rung, ...]:
        bust = Rung("bust", "AsAh5d", "any hand with a card of a rank that was cut, such as a five")
        return *self.plain.ladder(), *[bust] * self.bust

    def explain(self) -> str:
        return " ".join(filter(None, [self.plain.explain(), self.explain_limits()]))

    def explain_limits(self) -> str:
        said = []
        if self.uses == CROSS:
            said.append(
                "The shared cards lie in a cross, with the last in the middle. With your own cards"
                " you may use one arm of it: the first, second and fifth, or the last three."
            )
        elif isinstance(self.uses, int):
            said.append(
                f"A hand is made of exactly {spelt(self.uses)} of your own cards, and"
                f" {spelt(self.size - self.uses).replace('no', 'none')} of those shared."
            )
        if self.bust:
            said.append(
                "A player who holds a card of a cut card's rank, wild or not, is bust, and loses to"
                " any who is not. Unlike at some tables, they need not fold.†"
            )
        return " ".join(said)


class Spade(OnBoard):
    """A player's highest, or lowest, face-down spade."""

    size, counts, nothing = 1, range(1, 14), (0,)

    def __init__(self, highest: bool) -> None:
        self.highest, self.way = highest, "highest" if highest else "lowest"
        self.family = f"{self.way} spade"

    def score(self, cards: Sequence[Card]) -> Score:
        down = [card for card in self.own(cards) if card not in self.board.face_up]
        ranks = [PIPS[card] for card in down if card & 3 == _SPADES]
        return (max(map(self._place, ranks), default=0),)

    def _place(self, pips: int) -> int:
        """It is its own inverse."""
        return pips if self.highest else 16 - pips

    def can_rank(self, cards: Sequence[Card]) -> bool:
        return True

    def kind(self, score: Score) -> str:
        return "spade" if score[0] else "no spade"

    def name(self, score: Score) -> str:
        if not score[0]:
            return "no face-down spade"
        return card_name(Card(4 * (self._place(score[0]) - 2) + _SPADES))

    def why(self, better: Score, worse: Score) -> str:
        if not worse[0]:
            return "nobody else has a face-down spade"
        return f"the {self.name(better)} is the {self.way} face down"

    def ladder(self) -> tuple[Rung, ...]:
        return Rung("spade", "9s", "a face-down spade"), Rung("no spade", "9h", "anything else")

    def explain(self) -> str:
        return "Aces are high, and a wild spade counts as the card that it is."
