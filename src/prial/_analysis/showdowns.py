"""The chances at a showdown, and how often each kind of hand is dealt."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from math import sqrt

import numpy as np

from prial._analysis.arrays import Ints, pot_share
from prial._analysis.boards import nothing_value, values_on
from prial._analysis.keys import as_cards
from prial._analysis.layout import Holding, Layout
from prial._rankings.base import Board, Ranking
from prial._steps.dealt import second_half


def showdown_totals(layout: Layout, batches: Iterable[Ints]) -> dict[str, float]:
    """For the first player, over all the deals: each of the figures of an `Odds`."""
    rules, totals = layout.rules, dict[str, float]()
    for batch in batches:
        high = layout.values(rules.ranking, batch)
        lead, share = high[0] - high[1:].max(axis=0), pot_share(high[0], high[1:])
        found = {"win": lead > 0, "tie": lead == 0, "lose": lead < 0}
        if half := second_half(rules):
            low, nothing = (
                layout.values(rules.rankings[half], batch),
                nothing_value(rules.rankings[half]),
            )
            best, counts = low[1:].max(axis=0), low.max(axis=0) > nothing
            found |= {"low_win": low[0] > best, "low_tie": counts & (low[0] == best)}
            share = np.where(counts, (share + pot_share(low[0], low[1:])) / 2, share)
        for name, each in [*found.items(), ("share", share), ("scoop", share == 1)]:
            totals[name] = totals.get(name, 0) + each.sum().item()
    return totals


def kind_counts(ranking: Ranking, layout: Layout, batches: Iterable[Ints]) -> dict[str, int]:
    """Of the first player's hands."""
    counts = Counter(dict.fromkeys([rung.kind for rung in ranking.ladder()], 0))
    for batch in batches:
        for holding in layout.holdings(layout.seats[0], batch):
            for kind, count in _kinds(ranking, holding):
                counts[kind] += count
    return counts


def _kinds(ranking: Ranking, holding: Holding) -> Iterator[tuple[str, int]]:
    """Each kind is a stretch of the values, so only hands near its ends need be named."""
    found = values_on(ranking, holding.own, holding.boards, holding.face_up)
    ordered = np.sort(found)

    @cache
    def kind(value: int) -> str:
        deal = int((found == value).argmax())
        own, shared, cut, turned = (
            () if it is None else tuple(as_cards(it[deal % len(it)]))
            for it in (holding.own, *holding.boards)
        )
        face_up = frozenset(card for card, up in zip(own, holding.face_up[0], strict=True) if up)
        given = ranking.given(Board(shared, cut, turned, face_up))
        return given.kind(given.score(own + shared))

    def stretches(start: int, stop: int) -> Iterator[tuple[str, int]]:
        if (first := kind(ordered[start])) == kind(ordered[stop - 1]):
            yield first, stop - start
        else:
            yield from stretches(start, middle := (start + stop) // 2)
            yield from stretches(middle, stop)

    return stretches(0, len(found))


def half_width(hits: float, samples: int) -> float:
    """Of a 95% interval, by Agresti and Coull's method, which holds near 0 and 1 too."""
    share = (hits + 2) / (samples + 4)
    return 1.96 * sqrt(share * (1 - share) / (samples + 4))
