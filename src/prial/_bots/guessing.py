"""Rough guesses at how good a hand is."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from prial._cards import Card
from prial._engine.events import Masked, known
from prial._engine.rules import Rules
from prial._engine.view import View
from prial._rankings.base import Score


@lru_cache(maxsize=32)
def _typical(rules: Rules, size: int) -> list[Score]:
    rng = Random(0)
    return sorted(rules.ranking.score(rng.sample(rules.pack, size)) for _ in range(2000))


def strength(rules: Rules, hand: Sequence[Card]) -> float:
    """The share of hands, as dealt, that this one beats."""
    typical, score = _typical(rules, len(hand)), rules.ranking.score(hand)
    return (bisect_left(typical, score) + bisect_right(typical, score)) / (2 * len(typical))


def chance(view: View, mine: Masked, rivals: Sequence[Masked], rng: Random) -> float:
    """The chance of holding the best hand, with every hidden card filled in at random."""
    score, two_ways, tries = view._rules.ranking.score, "low" in view._rules.rankings, 80
    hands = [([*known(hand)], hand.count(None)) for hand in (mine, *rivals)]
    settled = [None if gap else score(cards) for cards, gap in hands]
    pack, random, won = [*view._unseen], rng.random, 0.0
    for _ in range(tries):
        left, scores = len(pack), list[Score]()
        for (cards, gap), fixed in zip(hands, settled, strict=True):
            for _ in range(gap):  # Fisher-Yates, as far as it is needed
                at, left = int(random() * left), left - 1
                pack[at], pack[left] = pack[left], pack[at]
            scores.append(fixed or score(cards + pack[left : left + gap]))
            if scores[-1] > scores[0] and not two_ways:
                break
        else:
            if scores[0] in (max(scores), min(scores) if two_ways else None):
                won += 1 / scores.count(scores[0])
    return won / tries
