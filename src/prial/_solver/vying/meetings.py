"""How hands of two bands meet: how often, since they share no cards, and with what result."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from prial._analysis.arrays import Floats, Ints
from prial._cards import Cards
from prial._rankings.base import Ranking
from prial._solver.vying.bands import BANDS, EDGES, SHARES, Ties, in_order, is_plain
from prial._steps.vying import Vying


class Meetings(NamedTuple):
    """Each matrix turns the other's reach, as a row, into a chance for each of one's own bands."""

    shares: Floats
    meets: Floats
    wins: Floats
    ties: Floats

    def merged(self, starts: Ints) -> "Meetings":
        """In wider bands, which start at these."""
        shares = np.add.reduceat(self.shares, starts)
        parts = np.add.reduceat(np.diag(self.shares), starts) / shares[:, None]
        return Meetings(shares, *[parts @ it @ parts.T for it in self[1:]])


_ONES = np.ones((BANDS, BANDS), np.float32)
# Bands that share no cards and never tie.
INDEPENDENT = Meetings(SHARES, _ONES, (np.triu(_ONES) + np.triu(_ONES, 1)) / 2, 0 * _ONES)


def with_ties(ties: Ties) -> Meetings:
    """Bands that share no cards, and tie only there."""
    tied = 0 * _ONES
    for run in ties:
        tied[np.ix_(run, run)] = 1
    return INDEPENDENT._replace(wins=INDEPENDENT.wins * (1 - tied), ties=tied)


def meetings_in(step: Vying, each: int = 32, ties: Ties = ()) -> Meetings:
    """With the game's own cards, from so many hands of each band, unless each deal's differ."""
    if not is_plain(step):
        return with_ties(ties)
    return _meetings(step.rules.ranking, step.rules.pack, step.chosen_from, each)


@lru_cache(maxsize=8)
def _meetings(ranking: Ranking, pack: Cards, dealt: int, each: int) -> Meetings:
    hands, values = in_order(ranking, pack, dealt)
    order = np.lexsort([np.random.default_rng(0).random(len(values)), values])
    places = EDGES[:-1, None] + SHARES[:, None] * (np.arange(each) + 0.5) / each
    chosen = order[(places * len(order)).astype(int)]
    cards, values = (1 << hands[chosen].astype(np.int64)).sum(axis=2), values[chosen]
    meets, wins, ties = counts = np.empty((3, BANDS, BANDS))
    for band in range(BANDS):
        apart = (cards[band, :, None, None] & cards) == 0
        lead = values - values[band, :, None, None]
        counts[:, band] = [(apart & it).sum(axis=(0, 2)) for it in (True, lead > 0, lead == 0)]
    scales = np.ones(BANDS)
    for _ in range(20):  # so that every band meets just one hand, in spite of the sampling
        scales = np.sqrt(scales / (meets @ (scales * SHARES)))
    both = np.outer(scales, scales)
    return Meetings(SHARES, *[(it * both).astype(np.float32) for it in (meets, wins, ties)])
