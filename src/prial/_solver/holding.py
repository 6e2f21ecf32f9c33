"""Where a seat's own cards stand among the bands, and a hand to stand for any band."""

from functools import lru_cache

import numpy as np

from prial._analysis.arrays import Floats, Ints, beside, deal
from prial._analysis.values import values
from prial._cards import WITH_JOKER, Cards
from prial._engine.view import View, knowledge_of
from prial._solver.vying.bands import EDGES, SHARES, hand_at, spread, spread_among
from prial._steps.vying import Vying

_SAMPLED = 5000
_LOG_ODDS = -np.log(2 / (EDGES[1:] + EDGES[:-1]) - 1)  # of each band beating another


@lru_cache(maxsize=8)
def _beside(step: Vying, shared: Cards) -> tuple[Ints, Ints]:
    """Hands made with the shared cards, from the weakest; and their values."""
    rest = [card for card in step.rules.pack if card not in shared]
    hands = beside(shared, deal(np.random.default_rng(0), rest, _SAMPLED, step.chosen_from))
    order = np.argsort(found := values(step.rules.ranking, hands))
    return hands[order], found[order]


def own_bands(view: View) -> Floats:
    """The viewer's hand, as its share in each band."""
    known = knowledge_of(view)
    step, ranking = known.step_as(Vying, "The solver"), known.rules.ranking
    if None in view.players[view.seat or 0].cards:
        return SHARES
    if not known.shared:
        return spread(ranking, known.rules.pack, step.chosen_from, [view.hand])[0]
    found = values(ranking, np.array([view.hand + known.shared]))
    return spread_among(_beside(step, known.shared)[1], found)[0]


def as_played(view: View, reach: Floats, doubt: float = 0) -> Floats:
    """The viewer's bands, of which some are likelier than others to have come this way.

    With `doubt`, the odds that its hand beats another are misjudged by about e to that power.
    """
    bands = own_bands(view)
    if doubt:
        taken = np.exp(-0.5 * ((_LOG_ODDS[:, None] - _LOG_ODDS) / doubt) ** 2)
        taken *= np.gradient(_LOG_ODDS)
        bands = bands @ (taken / taken.sum(axis=1, keepdims=True))
    bands = bands * (reach / SHARES + 1e-9)
    return bands / bands.sum()


def middling(view: View, chances: Floats) -> str:
    """The name of a hand that is as good as half of those in a range."""
    known = knowledge_of(view)
    step, ranking = known.step_as(Vying, "The solver"), known.rules.ranking
    share = float(np.interp(0.5, np.r_[0, chances.cumsum() / chances.sum()], EDGES))
    if not known.shared:
        return ranking.name_of(hand_at(ranking, known.rules.pack, step.chosen_from, share))
    hand = _beside(step, known.shared)[0][int(share * (_SAMPLED - 1))]
    return ranking.name_of([WITH_JOKER[card] for card in hand])
