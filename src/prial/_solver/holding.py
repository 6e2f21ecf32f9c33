"""Where a seat's own cards stand among the bands, and how a solution plays them."""

from collections.abc import Mapping

import numpy as np

from prial._analysis.arrays import Floats
from prial._analysis.spot import Read
from prial._analysis.values import value
from prial._engine.actions import Action
from prial._engine.events import known
from prial._engine.view import View, knowledge_of
from prial._solver.fields import Field, field_of
from prial._solver.vying.bands import BANDS, EDGES, SHARES, spread_among

_LOG_ODDS = -np.log(2 / (EDGES[1:] + EDGES[:-1]) - 1)  # of each band beating another
_FOLD = Action("fold")
_TELLING = 0.05  # how far a range must be from any hand at all to be worth a name


def field_at(view: View) -> Field:
    return field_of(knowledge_of(view), view.seat or 0)


def rivals_of(view: View) -> list[int]:
    """The other seats that can still win something."""
    players = enumerate(view.players)
    return [at for at, it in players if at != view.seat and it.status in ("playing", "covered")]


def _own_value(view: View) -> int | None:
    cards = knowledge_of(view).cards_of(view.seat or 0)
    return None if None in cards else value(field_at(view).ranking, known(cards))


def is_unbeatable(view: View) -> bool:
    """Whether the viewer has seen a hand that no rival's can beat."""
    if (own := _own_value(view)) is None:
        return False
    knows, field = knowledge_of(view), field_at(view)
    order = knows.position.order
    return not any(field.may_beat(order.index(it), own, knows.unseen) for it in rivals_of(view))


def own_bands(view: View) -> Floats:
    """The viewer's hand, as its share in each band."""
    if (own := _own_value(view)) is None:
        return SHARES
    if is_unbeatable(view):  # which it may be only because of the cards that it keeps from others
        return np.eye(BANDS)[-1]
    return spread_among(field_at(view).ladder, np.array([own]))[0]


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


def mix_of(view: View, chances: Mapping[Action, Floats], bands: Floats) -> dict[Action, float]:
    """From how often each band takes each action. Even the best band holds hands that can lose."""
    mix = {action: float(it @ bands) for action, it in chances.items()}
    if mix.get(_FOLD) and is_unbeatable(view):
        prices = view.legal_actions.amounts("bet")
        staying = Action("bet", prices[0]) if prices else Action("cover")
        mix[staying] = mix.get(staying, 0) + mix.pop(_FOLD)
    total = sum(mix.values())
    return {action: chance / total for action, chance in mix.items() if chance > 1e-6}


def read_of(view: View, theirs: Floats, own: Floats) -> Read:
    """From the chance that a rival holds each band, and that the viewer does."""
    theirs = theirs / theirs.sum()
    ahead = float(own @ (1 - theirs.cumsum() + theirs / 2))
    if np.abs(theirs - SHARES).sum() / 2 < _TELLING:
        return Read("", ahead)
    middle = float(np.interp(0.5, np.r_[0, theirs.cumsum()], EDGES))
    return Read(field_at(view).name_at(middle), ahead)
