"""A beginner's quick look, for hands that are too slow to score one by one."""

from collections.abc import Sequence
from random import Random

import numpy as np

from prial._analysis.choosing import by_promise
from prial._analysis.endings import Ending
from prial._analysis.imagining import deals_from, rows_for
from prial._analysis.spot import Skill, Spot
from prial._engine.actions import Action
from prial._engine.events import Masked
from prial._engine.view import View, knowledge_of


def chances(view: View, hands: Sequence[Masked], rng: Random) -> list[float]:
    """That the first hand wins each contest, and last that it wins any, if no card is changed."""
    known, dice = knowledge_of(view), np.random.default_rng(rng.getrandbits(32))
    rows = min(80, rows_for(known.rules, len(hands)))
    deals = deals_from(known, dice, dict(enumerate(hands)), rows)
    found = np.array([deals.final(at, since=len(known.rules.plan)) for at in deals.hands])
    won, _ = Ending(found[0], found[1:]).won()
    return [*won.mean(axis=1).tolist(), float(won.max(axis=0).mean())]


def favourite(view: View, rng: Random) -> Action:
    """The choice of cards that looks the most promising."""
    spot = Spot(view, np.random.default_rng(rng.getrandbits(32)), Skill(effort=0.4))
    return next(iter(by_promise(spot)))
