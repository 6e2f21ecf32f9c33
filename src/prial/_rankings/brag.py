"""Brag's three-card hands, with or without wild cards."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from prial._cards import (
    ACE,
    PACK,
    PIPS,
    RANKS,
    Card,
    pips_of,
    rank_plural,
    rank_row,
)
from prial._rankings.base import Ranking, Rung, Score, counting_wilds, first_difference, kind_beats
from prial._rankings.wilds import NO_WILDS, Wilds

HIGH_CARD, PAIR, FLUSH, RUN, RUNNING_FLUSH, PRIAL = range(6)
KINDS = ("high card", "pair", "flush", "run", "running flush", "prial")
TEEN_PATTI = ("high card", "pair", "colour", "sequence", "pure sequence", "trail")
TOP = ACE + 1  # stands for the top prial
# The places among runs of 3-2-A and of A-K-Q. Any other run's is its top card.
_ACE_RUNS = {"top": {3: TOP}, "second": {3: ACE, ACE: TOP}, "bottom": {}}
_RUN_ORDERS = {
    "top": "3-2-A, then A-K-Q, down to 4-3-2",
    "second": "A-K-Q, then 3-2-A, then K-Q-J down to 4-3-2",
    "bottom": "A-K-Q, down to 4-3-2 and then 3-2-A",
}


class Brag(Ranking):
    """A score is (kind, -wilds, three ranks, -wilds); `wild_rule` picks where wilds count."""

    family, size, counts = "Brag", 3, range(3, 14)

    def __init__(
        self, top_prial: str, wild: Wilds, wild_rule: str, names: tuple[str, ...], ace_low_run: str
    ) -> None:
        self.made_from = top_prial, wild, wild_rule, names, ace_low_run
        self.names = names  # of the kinds, in its players' words
        self.top, self.wild, self.wilds = pips_of(top_prial), wild, wild.ranked
        self.ace_low_run, self._runs = ace_low_run, _ACE_RUNS[ace_low_run]
        self.fewest = wild_rule == "fewest"
        self._known: dict[int, Score] = {}
        self._by_shape: dict[tuple[int, ...], Score] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return brag, self.made_from

    def score(self, cards: Sequence[Card]) -> Score:
        if len(cards) > 3:
            return max(map(self.score, combinations(cards, 3)))
        a, b, c = cards
        key = 1 << a | 1 << b | 1 << c
        if (score := self._known.get(key)) is None:
            # Only the natural ranks matter, and whether they are of one suit.
            naturals = [card for card in sorted(cards) if card not in self.wilds]
            shape = len({card & 3 for card in naturals}) == 1, *[PIPS[card] for card in naturals]
            if shape not in self._by_shape:
                self._by_shape[shape] = self._work_out(naturals)
            score = self._known[key] = self._by_shape[shape]
        return score

    def prial_rank(self, pips: int) -> int:
        return TOP if pips == self.top else pips

    def _work_out(self, naturals: Sequence[Card]) -> Score:
        wilds = 3 - len(naturals)
        if wilds == 0:
            kind, *ranks = self._natural(naturals)
        elif wilds == 1:
            others = (card for card in PACK if card not in naturals)
            kind, *ranks = max(self._natural([*naturals, card]) for card in others)
        else:
            kind, ranks = PRIAL, [self.prial_rank(PIPS[naturals[0]]) if naturals else TOP, 0, 0]
        return (kind, -wilds if self.fewest else 0, *ranks, -wilds)

    def _natural(self, cards: Sequence[Card]) -> Score:
        c, b, a = sorted(cards)
        high, middle, low = PIPS[a], PIPS[b], PIPS[c]
        flush = a & 3 == b & 3 == c & 3
        if high == low:
            return PRIAL, self.prial_rank(high), 0, 0
        if middle in (high, low):
            return PAIR, middle, high + low - middle, 0
        if high - low == 2 or (high, middle) == (ACE, 3):
            top = high if high - low == 2 else 3
            return RUNNING_FLUSH if flush else RUN, self._runs.get(top, top), 0, 0
        return FLUSH if flush else HIGH_CARD, high, middle, low

    def kind(self, score: Score) -> str:
        return KINDS[score[0]]

    def called(self, kind: str) -> str:
        return self.names[KINDS.index(kind)]

    def name(self, score: Score) -> str:
        kind, _, first, second, third, wilds = score
        if kind == PRIAL:
            name = f"{self.names[kind]} of {rank_plural(self.top if first == TOP else first)}"
        elif kind == PAIR:
            name = f"pair of {rank_plural(first)} ({rank_row([first, first, second])})"
        elif kind in (RUN, RUNNING_FLUSH):
            name = f"{self.names[kind]} ({self._run(first)})"
        else:
            name = f"{self.names[kind]} ({rank_row([first, second, third])})"
        return counting_wilds(name, -wilds)

    def _run(self, place: int) -> str:
        top = next((top for top, it in self._runs.items() if it == place), place)
        return rank_row([top, top - 1, top - 2])

    def why(self, better: Score, worse: Score) -> str:
        kind, place = better[0], first_difference(better, worse)
        if place == 0:
            return kind_beats(self.names[kind], self.names[worse[0]])
        if place in (1, 5):
            return f"the {self.names[kind]} with fewer wild cards wins"
        if better[2] == TOP:
            top = f"{rank_plural(self.top)} are" if kind == PRIAL else f"{self._run(TOP)} is"
            return f"{top} the top {self.names[kind]}"
        if kind in (RUN, RUNNING_FLUSH) and "3-2-A" in (
            runs := [self._run(better[2]), self._run(worse[2])]
        ):
            return " ranks above ".join(runs)
        if kind == PAIR and place == 3:
            return "the pairs are equal, so the odd card decides"
        if place > 2:
            return f"the {'second' if place == 3 else 'last'} card decides"
        return f"the higher {'top card' if kind == HIGH_CARD else self.names[kind]} wins"

    def ladder(self) -> tuple[Rung, ...]:
        rank = RANKS[self.top - 2]
        return (
            Rung("prial", f"{rank}s{rank}h{rank}d", "three of a rank"),
            Rung("running flush", "QhJhTh", "three in sequence, of one suit"),
            Rung("run", "Ts9d8c", "three in sequence"),
            Rung("flush", "Qc9c5c", "three of one suit"),
            Rung("pair", "JsJd6c", "two of a rank"),
            Rung("high card", "Qd8s3h", "anything else"),
        )

    def explain(self) -> str:
        then = "and the rest follow from kings" if self.top == ACE else "then aces"
        _, _, flush, run, _, prial = self.names
        text = (
            f"The top {prial} is {rank_plural(self.top)}, {then} downwards. The top {run} is"
            f" {_RUN_ORDERS[self.ace_low_run]}; 2-A-K is no {run}. A {flush} or a high card"
            " compares from the top card down, and a pair by the pair and then the odd card. Suits"
            " never rank."
        )
        if not self.wilds:
            return text
        order = (
            "Between hands of one kind, fewer wild cards win whatever the ranks."
            if self.fewest
            else "Between hands of one kind and rank, fewer wild cards win.†"
        )
        stands = "A wild card stands for whichever other card makes the best hand."
        return f"{text} {self.wild.explain()} {stands} {order}"


@lru_cache(maxsize=64)
def brag(
    top_prial: str,
    wild: Wilds = NO_WILDS,
    wild_rule: str = "fewest",
    names: tuple[str, ...] = KINDS,
    ace_low_run: str = "top",
) -> Brag:
    return Brag(top_prial, wild, wild_rule, names, ace_low_run)
