"""Rough guesses at how good a hand is."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from random import Random

from prial._analysis.plain import has_plain_hands
from prial._cards import Card
from prial._engine.actions import Action
from prial._engine.events import Masked, known
from prial._engine.rules import Rules
from prial._engine.view import View, knowledge_of
from prial._rankings.base import Score
from prial._steps.declaring import Daring
from prial._steps.drawing import Draw
from prial._steps.matching import MatchShowdown
from prial._steps.showdown import splits_high_low


def is_simple(view: View) -> bool:
    """Whether hands are few cards, that can be scored one by one with no need of NumPy."""
    rules = knowledge_of(view).rules
    cards = sum(max(0, step.dealt) for step in rules.plan) + rules.shared
    draws = [step for step in rules.plan if isinstance(step, Draw)]
    short_of_cards = any(
        it.dealt or it.shared or it in draws for step in draws for it in step.later
    )
    return cards <= 7 and has_plain_hands(rules) and not short_of_cards


def each_way(view: View, hands: Sequence[Masked], rng: Random) -> list[float]:
    from prial._analysis.glancing import chances

    return chances(view, hands, rng)


def likeliest_cards(view: View, rng: Random) -> Action:
    from prial._analysis.glancing import favourite

    return favourite(view, rng)


@lru_cache(maxsize=32)
def _typical(rules: Rules, size: int) -> list[Score]:
    rng = Random(0)
    return sorted(rules.ranking.score(rng.sample(rules.pack, size)) for _ in range(2000))


def strength(rules: Rules, hand: Sequence[Card]) -> float:
    """The share of hands, as dealt, that this one beats."""
    typical, score = _typical(rules, len(hand)), rules.ranking.score(hand)
    return (bisect_left(typical, score) + bisect_right(typical, score)) / (2 * len(typical))


def chance(view: View, mine: Masked, rivals: Sequence[Masked], rng: Random) -> float:
    """The chance of ending with the best hand, with every unknown card filled in at random."""
    knows, tries = knowledge_of(view), 80
    if not is_simple(view):
        return each_way(view, [mine, *rivals], rng)[-1]
    score, two_ways = knows.rules.ranking.score, splits_high_low(knows.rules)
    shows_now = isinstance(knows.step, Daring) and not knows.rules.step_of(MatchShowdown)
    own, shared = (0, 0) if shows_now else knows.to_be_dealt
    hands = [([*known(it), *knows.shared], it.count(None) + own) for it in (mine, *rivals)]
    settled = [None if gap or shared else score(cards) for cards, gap in hands]
    pack, random, won, left = [*knows.unseen], rng.random, 0.0, 0

    def deal(count: int) -> list[Card]:
        nonlocal left
        for _ in range(count):  # Fisher-Yates, as far as it is needed
            at, left = int(random() * left), left - 1
            pack[at], pack[left] = pack[left], pack[at]
        return pack[left : left + count]

    for _ in range(tries):
        left, scores = len(pack), list[Score]()
        board = deal(shared)
        for (cards, gap), fixed in zip(hands, settled, strict=True):
            scores.append(fixed or score(cards + board + deal(gap)))
            if scores[-1] > scores[0] and not two_ways:
                break
        else:
            if scores[0] in (max(scores), min(scores) if two_ways else None):
                won += 1 / scores.count(scores[0])
    return won / tries
