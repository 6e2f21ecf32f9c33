"""Which deals are played in training, and which choices are tried in them."""

import numpy as np

from prial._solver.selfplay.batches import NONE, compiled
from prial._solver.selfplay.dealing import start
from prial._solver.selfplay.reading import (
    BETTING,
    LEAVE,
    bettors,
)

_PLAYERS = np.repeat([2, 3, 4, 5, 6, 7, 8, 9, 10], [8, 66, 52, 24, 28, 7, 5, 3, 7])
# Some seats are drawn to a few choices, so that long and odd wars are met. These are their leanings
# while blind and once seen.
_WHIMS = np.array(
    [
        [[0, 1, 0, 0, 0], [0, 1, 0, 0, 0]],
        [[0, 4, 0, 1, 0], [0, 1, 0, 1, 0]],
        [[0, 0, 0, 1, 0], [0, 0, 0, 1, 0]],
        [[1, 4, 0, 0, 0], [0, 1, 0, 0, 0]],
        [[1, 4, 0, 1, 0], [0, 0, 0, 1, 0]],
        [[1, 3, 1, 0, 0], [0, 1, 1, 0, 1]],
        [[1, 0, 0, 0, 0], [0, 1, 0, 0, 0]],
        [[1, 0, 0, 0, 0], [0, 0, 0, 1, 0]],
    ]
)


@compiled
def deal_again(tables, row, rng):  # type: ignore[no-untyped-def]
    """Half of the deals have the default stakes, which are the most played."""
    deal, kind = tables.deals[row], rng.random()
    tables.waiting[row], tables.closing[row] = NONE, False
    deal.players = _PLAYERS[rng.integers(0, len(_PLAYERS))]
    deal.doubling, deal.blind_sees_blind = rng.random() < 0.25, False
    ante, least, blind, deal.top_price = 1, 1, True, 256 if deal.doubling else 10
    deal.stacks[:] = 20 if kind < 0.25 and deal.players == 3 else 100
    if kind > 0.5:
        ante, least = (1, 1, 1, 1, 2, 5, 0)[rng.integers(0, 7)], max(1, rng.integers(-4, 4))
        blind, deal.blind_sees_blind = rng.random() < 0.8, rng.random() < 0.15 and not deal.doubling
        if deal.doubling:
            ante = max(ante, 1)
            deal.top_price = ante << min(8, rng.integers(2, 16))
        elif rng.random() < 0.6:
            deal.top_price = least * rng.integers(1, 21) if rng.random() < 0.85 else BETTING
        usual = np.exp(rng.normal(4.3, 0.6))
        for seat in range(deal.players):
            deal.stacks[seat] = ante + int(usual * np.exp(rng.normal(0, 0.6)))
    start(deal, ante, least, blind)
    share = 0.8 if rng.random() < 0.03 else 0.3 / deal.players
    for seat in range(deal.players):
        tables.whims[row, seat] = rng.integers(0, len(_WHIMS)) if rng.random() < share else NONE


@compiled
def drawn_from(tables, choices, row, onward, rng):  # type: ignore[no-untyped-def]
    """A choice that plays on, and the chance of drawing it."""
    deal, usual = tables.deals[row], onward / onward.sum()
    whim, is_open = tables.whims[row, deal.seat], onward > 0
    fancied = is_open / is_open.sum()
    if whim != NONE:
        fancied += 12 * is_open * _WHIMS[whim, 1 - deal.blind[deal.seat]]
    share = 0.0 if tables.closing[row] else 0.4 / bettors(deal) if whim == NONE else 0.75
    chances = (1 - share) * usual + share * fancied / fancied.sum()
    slot = np.searchsorted(chances.cumsum(), rng.random() * chances.sum() * 0.999999, "right")
    for at in tables.waiting[row, : deal.players]:
        if at != NONE:
            choices.weight[at] *= usual[slot] / chances[slot]
            if slot != LEAVE or not deal.blind[deal.seat]:  # once a turn
                choices.trust[at] *= 1 - share * 0.8
    return slot, chances[slot]
