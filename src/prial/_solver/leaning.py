"""A solution, leant towards what pays against ordinary opponents."""

import numpy as np

from prial._analysis.spot import Verdict
from prial._engine.actions import Action
from prial._solver.solution import Mix

# An action that seems better by this share of the pot becomes e times as likely.
_SCALE = 0.15


def leant(mix: Mix, verdict: Verdict, pot: int) -> Mix:
    """A solution mixes only choices that are worth the same against the best play.

    It wins little from weak play, so the mix is shifted towards those that the analysis prefers.
    """
    worths = {worth.action: worth.mean for worth in verdict.worths}

    def worth_of(action: Action) -> float:
        """Not every size of bet is weighed, so the nearest stands in."""
        alike = [it for it in worths if it.verb == action.verb]
        return worths[min(alike, key=lambda it: abs((it.amount or 0) - (action.amount or 0)))]

    played = [action for action in mix if mix[action]]
    leads = np.array([*map(worth_of, played)]) / (_SCALE * pot)
    weights = np.exp(leads - leads.max()) * [mix[it] for it in played]
    return dict(zip(played, (weights / weights.sum()).tolist(), strict=True))
