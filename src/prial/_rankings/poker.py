"""Poker hands: the best five of any number of cards, with or without wild cards."""

from collections.abc import Sequence
from functools import lru_cache

from prial._cards import ACE, PIPS, Card, Cards, rank_plural, rank_row
from prial._rankings.base import Ranking, Rung, Score, first_difference, kind_beats
from prial._rankings.wilds import NO_WILDS, Wilds, wilds_named

(
    HIGH_CARD,
    PAIR,
    TWO_PAIR,
    THREES,
    STRAIGHT,
    FLUSH,
    FULL_HOUSE,
    FOURS,
    STRAIGHT_FLUSH,
    FIVES,
) = range(10)
_LADDER = (
    Rung("high card", "KdJs9h6c2d", "anything else"),
    Rung("pair", "JsJdAc8h4s", "two of a rank"),
    Rung("two pair", "QsQd6c6hAs", "two pairs"),
    Rung("three of a kind", "9s9h9dKc4d", "three of a rank"),
    Rung("straight", "QcJdTs9h8c", "five in sequence"),
    Rung("flush", "AdJd9d6d2d", "five of one suit"),
    Rung("full house", "KsKhKd4c4s", "three of one rank and two of another"),
    Rung("four of a kind", "8s8h8d8cQd", "four of a rank"),
    Rung("straight flush", "QhJhTh9h8h", "five in sequence, of one suit"),
    Rung("five of a kind", "AsAhAdAc5s", "five of a rank, which takes a wild card"),
)
# How many cards each leading rank of a score stands for.
_SETS = {PAIR: (2,), TWO_PAIR: (2, 2), THREES: (3,), FULL_HOUSE: (3, 2), FOURS: (4,), FIVES: (5,)}
_TALLY = [5 ** (card // 4) for card in range(52)]
_STRAIGHTS = (*((top, 0b11111 << top - 4) for top in range(ACE, 5, -1)), (5, 1 << ACE | 0b111100))


def _straight(ranks: int, wilds: int) -> int:
    """The top of the best straight in a bit set of ranks, or 0."""
    for top, run in _STRAIGHTS:
        if (run & ranks).bit_count() + wilds >= 5:
            return top
    return 0


def flush(ranks: int, wilds: int) -> Score:
    """The best flush in one suit's ranks. Wild cards fill the highest gaps."""
    if top := _straight(ranks, wilds):
        return STRAIGHT_FLUSH, top
    best = []
    for rank in range(ACE, 1, -1):
        if ranks >> rank & 1:
            best.append(rank)
        elif wilds:
            best.append(rank)
            wilds -= 1
    return FLUSH, *best[:5]


def sets(counts: dict[int, int], wilds: int) -> Score:
    """The best hand that needs no sequence or suit. `counts` runs from the top rank down."""
    if not counts or wilds >= 5:
        counts = {ACE: 0}
    first = max(counts, key=counts.__getitem__)
    size = counts[first] + wilds
    if size >= 5:
        return FIVES, next(rank for rank in counts if counts[rank] + wilds >= 5)
    rest = [rank for rank in counts if rank != first]
    if size == 1:
        return HIGH_CARD, first, *rest[:4]
    if size == 4:
        return FOURS, first, *rest[:1]
    for second in rest:
        if counts[second] > 1:
            if size == 3:
                return FULL_HOUSE, first, second
            rest.remove(second)
            return TWO_PAIR, first, second, *rest[:1]
    return (THREES, first, *rest[:2]) if size == 3 else (PAIR, first, *rest[:3])


class Poker(Ranking):
    """A score is the kind, then the ranks that matter. A missing kicker makes it shorter."""

    family, size, counts = "poker", 5, range(1, 14)

    def __init__(self, wild: Wilds = NO_WILDS) -> None:
        self.wild, self.wilds = wild, wild.ranked
        self._known: dict[int, Score] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.wild,) if self.wild else ()

    def score(self, cards: Sequence[Card]) -> Score:
        if self.wilds or len(cards) != 5:
            return max(self.unsuited(cards), self._suited(cards))
        a, b, c, d, e = cards
        if a & 3 == b & 3 == c & 3 == d & 3 == e & 3:
            return self._suited(cards)
        # Without a flush only the ranks matter, and there are few enough ways to remember.
        key = _TALLY[a] + _TALLY[b] + _TALLY[c] + _TALLY[d] + _TALLY[e]
        if (score := self._known.get(key)) is None:
            score = self._known[key] = self.unsuited(cards)
        return score

    def unsuited(self, cards: Sequence[Card]) -> Score:
        """The score if flushes did not count."""
        wilds = ranks = 0
        counts: dict[int, int] = {}
        for card in sorted(cards, reverse=True):
            if card in self.wilds:
                wilds += 1
            else:
                counts[PIPS[card]] = counts.get(PIPS[card], 0) + 1
                ranks |= 1 << PIPS[card]
        best = sets(counts, wilds) if cards else ()
        if len(counts) + wilds >= 5 and (top := _straight(ranks, wilds)):
            return max(best, (STRAIGHT, top))
        return best

    def _suited(self, cards: Sequence[Card]) -> Score:
        wilds, suits = 0, [0, 0, 0, 0]
        for card in cards:
            if card in self.wilds:
                wilds += 1
            else:
                suits[card & 3] |= 1 << PIPS[card]
        return max([flush(it, wilds) for it in suits if it.bit_count() + wilds >= 5], default=())

    def kind(self, score: Score) -> str:
        return _LADDER[score[0]].kind

    def name(self, score: Score) -> str:
        kind, *ranks = score
        name = f"pair of {rank_plural(ranks[0])}" if kind == PAIR else self.kind(score)
        if kind in (STRAIGHT, STRAIGHT_FLUSH):
            return f"{name} ({rank_row(range(ranks[0], ranks[0] - 5, -1))})"
        sizes = (*_SETS.get(kind, ()), 1, 1, 1, 1, 1)
        row = [rank for rank, size in zip(ranks, sizes, strict=False) for _ in range(size)]
        return f"{name} ({rank_row(row)})"

    def why(self, better: Score, worse: Score) -> str:
        kind, place = better[0], first_difference(better, worse)
        if not worse:
            return "any card beats none"
        if place == 0:
            return kind_beats(self.kind(better), self.kind(worse))
        if kind == HIGH_CARD:
            return "the higher top card wins" if place == 1 else "the next highest card decides"
        if kind in _SETS and place > len(_SETS[kind]):
            return "the odd cards decide"
        return f"the higher {self.kind(better)} wins"

    def ladder(self) -> tuple[Rung, ...]:
        return _LADDER[::-1] if self.wilds else _LADDER[-2::-1]

    def explain(self) -> str:
        text = (
            "The best five cards count.† Hands of one kind compare by their ranks, and then by"
            " the odd cards. A-2-3-4-5 is the lowest straight. With fewer than five cards there"
            " is no straight or flush, and any odd card beats a missing one. Suits never rank."
        )
        stands = (
            "A wild card stands for whichever card makes the best hand, but repeats another only to"
            " make five of a kind. Wild and natural hands of equal value tie.†"
        )
        return f"{text} {self.wild.explain()} {stands}" if self.wild else text


class ThreeFiveSeven(Poker):
    """Poker in which the number of cards is also the wild rank."""

    counts = range(3, 8, 2)

    def __init__(self) -> None:
        super().__init__()
        self.stages = {size: poker(wilds_named(str(size))) for size in self.counts}

    def score(self, cards: Sequence[Card]) -> Score:
        return self.stages[len(cards)].score(cards)

    def used(self, cards: Sequence[Card]) -> Cards:
        return self.stages[len(cards)].used(cards)

    def ladder(self) -> tuple[Rung, ...]:
        return self.stages[5].ladder()

    def explain(self) -> str:
        return (
            "With three cards, threes are wild, and only three of a kind, a pair and a high card"
            " count. With five cards, fives are wild, and every hand counts. With seven, sevens are"
            " wild, and you play your best five.† Hands of one kind compare by their ranks, and"
            " then by the odd cards. A-2-3-4-5 is the lowest straight, and suits never rank. A wild"
            " card repeats another card only to make five of a kind, and wild and natural hands of"
            " equal value tie.†"
        )


poker = lru_cache(maxsize=64)(Poker)  # so that games share what each has worked out
POKER = poker(NO_WILDS)
THREE_FIVE_SEVEN = ThreeFiveSeven()
