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
    rules, pool, tries = view._rules, view._unseen, 80
    held = [[*known(hand)] for hand in (mine, *rivals)]
    gaps = [hand.count(None) for hand in (mine, *rivals)]
    won = 0.0
    for _ in range(tries):
        drawn = rng.sample(pool, sum(gaps))
        scores = [
            rules.ranking.score(cards + [drawn.pop() for _ in range(gap)])
            for cards, gap in zip(held, gaps, strict=True)
        ]
        if scores[0] == max(scores) or ("low" in rules.rankings and scores[0] == min(scores)):
            won += 1 / scores.count(scores[0])
    return won / tries
