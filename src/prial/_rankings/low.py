"""Rankings in which the lowest hand wins, and a wild card makes it as low as it can be."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations

from prial._cards import ACE, PACK, PIPS, Card, Cards, rank_row
from prial._rankings import poker
from prial._rankings.base import Ranking, Rung, Score, counting_wilds
from prial._rankings.brag import Brag
from prial._rankings.poker import FLUSH, HIGH_CARD, POKER, STRAIGHT, STRAIGHT_FLUSH
from prial._rankings.wilds import Wilds

_ABOVE = ACE + 1
NO_LOW: Score = (0,)


def _turned(places: Iterable[int]) -> Score:
    return tuple([_ABOVE - place for place in places])


class Low(Ranking):
    def __init__(self, wild: Wilds) -> None:
        self.wild, self.wilds = wild, wild.ranked

    def why(self, better: Score, worse: Score) -> str:
        return f"{self.name(better)} is lower than {self.name(worse)}"

    def _with_wilds(self, text: str, more: str = "") -> str:
        stands = "A wild card stands for whichever card makes the lowest hand."
        return f"{text} {self.wild.explain()} {stands}{more}" if self.wild else text


class LowBrag(Low):
    """A score is a natural Brag hand's, turned over, and then -wilds."""

    family, size, counts = "low Brag", 3, Brag.counts

    def __init__(self, natural: Brag, wild: Wilds) -> None:
        super().__init__(wild)
        self.natural = natural
        self._by_shape: dict[tuple[int, ...], Score] = {}

    def score(self, cards: Sequence[Card]) -> Score:
        if len(cards) > 3:
            return max(map(self.score, combinations(cards, 3)))
        naturals = sorted([card for card in cards if card not in self.wilds])
        shape = len({card & 3 for card in naturals}), *[PIPS[card] for card in naturals]
        if shape not in self._by_shape:
            # Nothing above a seven is ever wanted, and no card may come twice.
            others = [card for card in PACK if PIPS[card] <= 7 and card not in naturals]
            fills = combinations(others, wilds := 3 - len(naturals))
            lowest = min(self.natural.score([*naturals, *fill]) for fill in fills)
            self._by_shape[shape] = (*_turned(lowest[:-1]), -wilds)
        return self._by_shape[shape]

    def name(self, score: Score) -> str:
        return counting_wilds(self.natural.name((*_turned(score[:-1]), 0)), -score[-1])

    def kind(self, score: Score) -> str:
        return self.natural.kind(_turned(score))

    def called(self, kind: str) -> str:
        return self.natural.called(kind)

    def why(self, better: Score, worse: Score) -> str:
        same = better[:-1] == worse[:-1]
        return "the hand with fewer wild cards wins" if same else super().why(better, worse)

    def ladder(self) -> tuple[Rung, ...]:
        return self.natural.ladder()[::-1]

    def explain(self) -> str:
        text = f"The lowest hand wins, so all of this is reversed. {self.natural.explain()}"
        return self._with_wilds(text, " Between equal hands, fewer wild cards win.†")


class LowPoker(Low):
    """A score is a poker hand's, turned over. A missing card is lower than any."""

    size, counts = 5, POKER.counts
    unpaired: tuple[Rung, Rung]  # eight or better, and the rest
    absent: tuple[str, ...] = ()  # the kinds of poker hand that it does not have

    @abstractmethod
    def lowest(self, naturals: Cards, wilds: int, size: int) -> Score:
        """The lowest poker hand of that many cards."""

    def score(self, cards: Sequence[Card]) -> Score:
        naturals = tuple([card for card in cards if card not in self.wilds])
        size = min(5, len(cards))
        lowest = self.lowest(naturals, min(size, len(cards) - len(naturals)), size)
        return _turned((*lowest, 0, 0, 0, 0)[:6])

    @staticmethod
    def _upright(score: Score) -> Score:
        kind, *ranks = _turned(score)
        return kind, *filter(None, ranks)

    def kind(self, score: Score) -> str:
        kind, top, *_ = upright = self._upright(score)
        return self.unpaired[top > 8].kind if kind == HIGH_CARD else POKER.kind(upright)

    def name(self, score: Score) -> str:
        kind, *ranks = upright = self._upright(score)
        return f"low of {rank_row(ranks)}" if kind == HIGH_CARD else POKER.name(upright)

    def ladder(self) -> tuple[Rung, ...]:
        worse = POKER.ladder()[-2::-1]
        return *self.unpaired, *[rung for rung in worse if rung.kind not in self.absent]


@lru_cache(maxsize=16384)
def _sets_of(ranks: tuple[int, ...]) -> Score:
    return poker.sets(Counter(sorted(ranks, reverse=True)), 0)


class AceFive(LowPoker):
    family, absent = "ace-five low", ("straight", "flush", "straight flush")
    unpaired = (
        Rung("eight or better", "8s6h4d2cAs", "five different ranks, none above the eight"),
        Rung("nine or worse", "Js9h6d3c2s", "any other five different ranks"),
    )

    def lowest(self, naturals: Cards, wilds: int, size: int) -> Score:
        held = [1 if PIPS[card] == ACE else PIPS[card] for card in naturals]
        different = set(held)
        missing = [rank for rank in range(1, ACE) if rank not in different] if wilds else []
        ranks = sorted([*different, *missing[:wilds]])[:size]
        if len(ranks) == size:
            return HIGH_CARD, *ranks[::-1]
        spare = sorted((Counter(held) - Counter(different)).elements())
        return min(_sets_of((*ranks, *more)) for more in combinations(spare, size - len(ranks)))

    def explain(self) -> str:
        return self._with_wilds(
            "For low, aces are low, and straights and flushes do not count, so the best hand is"
            " 5-4-3-2-A. The lowest five cards play, and compare from the top card down. A pair is"
            " worse than any five different ranks. A missing card is lower than any card.†"
        )


class EightOrBetter(AceFive):
    family, nothing = "eight-or-better low", NO_LOW

    def score(self, cards: Sequence[Card]) -> Score:
        score = super().score(cards)
        return score if len(cards) >= 5 and score[:2] >= _turned((HIGH_CARD, 8)) else NO_LOW

    def kind(self, score: Score) -> str:
        return "no low" if score == NO_LOW else super().kind(score)

    def name(self, score: Score) -> str:
        return "no low" if score == NO_LOW else super().name(score)

    def why(self, better: Score, worse: Score) -> str:
        return "nobody else has a low" if worse == NO_LOW else super().why(better, worse)

    def ladder(self) -> tuple[Rung, ...]:
        return self.unpaired[0], Rung("no low", "Js9h6d3c2s", "anything else")

    def explain(self) -> str:
        return self._with_wilds(
            "A low is five different ranks from the ace to the eight. Aces are low, straights and"
            " flushes do not count, and lows compare from the top card down, so the best is"
            " 5-4-3-2-A."
        )


def _unsuited(ranks: tuple[int, ...]) -> Score:
    score = _sets_of(ranks)
    runs = score[0] == HIGH_CARD and len(ranks) == 5 and score[1] - score[5] == 4
    return (STRAIGHT, score[1]) if runs else score


@lru_cache(maxsize=4096)
def _filled(ranks: tuple[int, ...], wilds: int) -> Score:
    """A wild card takes another suit, and may have to pass over two ranks to miss a straight."""
    missing = [rank for rank in range(2, ACE + 1) if rank not in ranks][: wilds + 2]
    return min(_unsuited((*ranks, *fill)) for fill in combinations(missing, wilds))


class DeuceSeven(LowPoker):
    family = "deuce-seven low"
    unpaired = (
        Rung("eight or better", "8s6h5d3c2s", "no pair, straight or flush, and nothing above an 8"),
        Rung("nine or worse", "Js9h6d3c2s", "any other hand with no pair, straight or flush"),
    )

    def lowest(self, naturals: Cards, wilds: int, size: int) -> Score:
        if not wilds:
            return min(map(self._natural, combinations(sorted(naturals), size)))
        held = sorted([PIPS[card] for card in naturals])
        return min(_filled(ranks, wilds) for ranks in set(combinations(held, size - wilds)))

    @staticmethod
    def _natural(cards: Cards) -> Score:
        score = _unsuited(tuple([PIPS[card] for card in cards]))
        if len(cards) < 5 or len({card & 3 for card in cards}) > 1:
            return score
        return STRAIGHT_FLUSH if score[0] == STRAIGHT else FLUSH, *score[1:]

    def explain(self) -> str:
        return self._with_wilds(
            "For low, the worst poker hand wins. Aces are high, straights and flushes count against"
            " you, and A-2-3-4-5 is no straight, so the best hand is 7-5-4-3-2 of more than one"
            " suit. The lowest five cards play. A missing card is lower than any card.†"
        )


LOWS: dict[str, type[LowPoker]] = {
    "ace-five": AceFive,
    "eight-or-better": EightOrBetter,
    "deuce-seven": DeuceSeven,
}
low_brag = lru_cache(maxsize=64)(LowBrag)  # so that games share what each has worked out


@lru_cache(maxsize=64)
def low_poker(way: str, wild: Wilds) -> LowPoker:
    return LOWS[way](wild)
