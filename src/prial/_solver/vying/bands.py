"""Bands of strength, by which one solution serves any pack and ranking."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb

import numpy as np

from prial._analysis.arrays import Floats, Ints, deal, subsets
from prial._analysis.values import values
from prial._cards import Cards
from prial._rankings.base import Ranking
from prial._rankings.boards import HouseRanking
from prial._rankings.wilds import PERSONAL
from prial._steps.ante import Ante
from prial._steps.dealing import Blind, Down
from prial._steps.discarding import Discard
from prial._steps.vying import Vying

BANDS = 64
# The share of hands below each. Long wars are fought among the best, so those bands are narrow.
EDGES = 1 - np.linspace(1, 0, BANDS + 1) ** 2.4
SHARES = np.diff(EDGES).astype(np.float32)
Ties = tuple[range, ...]  # runs of bands whose hands are all equal
_SAMPLED = 60_000
_PLAINEST = 5  # cards. With more, so large a sample would take too long to rank


@lru_cache(maxsize=8)
def in_order(ranking: Ranking, pack: Cards, dealt: int) -> tuple[Ints, Ints]:
    """Every hand, or a good sample, from the weakest; and their values."""
    if comb(len(pack), dealt) <= _SAMPLED:
        hands = np.array(pack)[subsets(len(pack), dealt)]
    else:
        hands = deal(np.random.default_rng(0), pack, _SAMPLED, dealt)
    order = np.argsort(found := values(ranking, hands))
    return hands[order].astype(np.uint8), found[order]


@lru_cache(maxsize=64)
def is_plain(step: Vying) -> bool:
    """Whether `in_order` has every player's hands: the best of a few cards that only they see."""
    rules, kinds = step.rules, [*map(type, step.earlier)]
    if not {*kinds} <= {Ante, Down, Blind, Discard} or Discard in kinds[:-1]:
        return False
    if step.chosen_from > _PLAINEST or rules.ranking.reads_board:
        return False
    # Throwing a card away may change which of the rest are wild, or leave too few for a hand.
    is_harmless = not has_own_wilds(rules.ranking) and step.hand_size >= rules.ranking.size
    return is_harmless or not rules.step_of(Discard)


def has_own_wilds(ranking: Ranking) -> bool:
    return isinstance(ranking, HouseRanking) and bool(ranking.wild.changing & PERSONAL)


def spread(ranking: Ranking, pack: Cards, dealt: int, hands: Sequence[Cards] | Ints) -> Floats:
    """A row for each hand, of its share in each band. With those that tie it, it may span several.

    Each player has kept the best of `dealt` cards.
    """
    return spread_among(in_order(ranking, pack, dealt)[1], values(ranking, np.array(hands)))


def spread_among(ordered: Ints, found: Ints) -> Floats:
    """The same for hands' values, given those of all hands from the weakest."""
    low = np.minimum(ordered.searchsorted(found, "left"), len(ordered) - 1)[:, None]
    high = np.maximum(ordered.searchsorted(found, "right")[:, None], low + 1)
    return np.diff(np.clip(EDGES * len(ordered), low, high), axis=1) / (high - low)
