"""Rough guesses at how good a hand is."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from prial._cards import Card, Cards
from prial._engine.events import Masked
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


def unseen(view: View) -> Cards:
    """The cards whose place this seat does not know."""
    places = [*(player.cards for player in view.players), *view.piles.values()]
    placed = {card for place in places for card in place}
    return tuple([card for card in view._rules.pack if card not in placed])


def chance(view: View, mine: Masked, rivals: Sequence[Masked], rng: Random) -> float:
    """The chance of holding the best hand, with every hidden card filled in at random."""
    rules, pool, tries = view._rules, unseen(view), 80
    known = [[card for card in hand if card is not None] for hand in (mine, *rivals)]
    gaps = [hand.count(None) for hand in (mine, *rivals)]
    won = 0.0
    for _ in range(tries):
        drawn = rng.sample(pool, sum(gaps))
        scores = [
            rules.ranking.score(cards + [drawn.pop() for _ in range(gap)])
            for cards, gap in zip(known, gaps, strict=True)
        ]
        if scores[0] == max(scores) or ("low" in rules.rankings and scores[0] == min(scores)):
            won += 1 / scores.count(scores[0])
    return won / tries
