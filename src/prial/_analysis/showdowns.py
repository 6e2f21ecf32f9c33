"""The chances at a showdown, and how often each kind of hand is dealt."""

from collections.abc import Iterator, Sequence
from math import comb, sqrt

import numpy as np

from prial._analysis.arrays import Ints, Rng, beside, deal, subsets
from prial._analysis.values import values
from prial._cards import WITH_JOKER, Cards
from prial._rankings.base import Ranking

MOST_ENUMERATED = 5  # unknown cards
_BATCH = 50_000


def _completions(pool: Cards, count: int, samples: int | None, rng: Rng) -> Iterator[Ints]:
    """Batches of the unknown cards: all that there are, or else that many samples."""
    if samples is None:
        every, cards = subsets(len(pool), count), np.array(pool, np.intp)
        for at in range(0, comb(len(pool), count), _BATCH):
            yield cards[every[at : at + _BATCH]]
    else:
        for at in range(0, samples, _BATCH):
            yield deal(rng, pool, min(_BATCH, samples - at), count)


def showdown_counts(
    ranking: Ranking,
    hand: Cards,
    rivals: Sequence[Cards],
    pool: Cards,
    samples: int | None,
    rng: Rng,
) -> tuple[int, int, int]:
    """Wins, ties and losses, once each rival has as many cards as the hand."""
    mine, counts = values(ranking, np.array([hand])), np.zeros(3, np.int64)
    gaps = np.cumsum([0, *[len(hand) - len(known) for known in rivals]])
    for drawn in _completions(pool, int(gaps[-1]), samples, rng):
        hands = (
            beside(known, drawn[:, gaps[at] : gaps[at + 1]]) for at, known in enumerate(rivals)
        )
        best = np.max([values(ranking, rows) for rows in hands], axis=0)
        counts += np.bincount(1 + np.sign(best - mine), minlength=3)
    wins, ties, losses = counts.tolist()
    return wins, ties, losses


def kind_counts(
    ranking: Ranking, pack: Cards, size: int, samples: int | None, rng: Rng
) -> dict[str, int]:
    counts = dict.fromkeys([rung.kind for rung in ranking.ladder()], 0)
    kind_of: dict[int, str] = {}
    for hands in _completions(pack, size, samples, rng):
        found = np.unique(values(ranking, hands), return_index=True, return_counts=True)
        for value, row, count in zip(*[column.tolist() for column in found], strict=True):
            if value not in kind_of:
                kind_of[value] = ranking.kind(ranking.score([WITH_JOKER[it] for it in hands[row]]))
            counts[kind_of[value]] += count
    return counts


def half_width(hits: int, samples: int) -> float:
    """Of a 95% interval, by Agresti and Coull's method, which holds near 0 and 1 too."""
    share = (hits + 2) / (samples + 4)
    return 1.96 * sqrt(share * (1 - share) / (samples + 4))
