"""How self-play plays a hand, what each choice is worth, and what the others probably hold."""

from dataclasses import replace

import numpy as np

from prial._analysis.arrays import Floats
from prial._analysis.spot import Read, Verdict
from prial._engine.actions import Action
from prial._engine.view import View, knowledge_of
from prial._solver.holding import as_played, field_at, mix_of, read_of
from prial._solver.selfplay.features import SPAN, foresee, worth_of
from prial._solver.selfplay.following import Decision, decision_at
from prial._solver.selfplay.networks import learnt
from prial._solver.selfplay.reading import is_last, takings
from prial._solver.verdicts import verdict_of

_ERROR = 0.05  # of the kitty, in a worth


def learnt_mix(view: View, doubt: float = 0) -> dict[Action, float]:
    met = decision_at(view)
    return mix_of(view, met.mix, as_played(view, met.deal.ranges[met.deal.seat], doubt))


def worths_of(met: Decision, action: Action) -> Floats:
    """For each band."""
    deal, like, cost = met.deal, met.likeness(action), met.legal.cost(action)
    if action.verb == "fold":
        return np.zeros_like(met.places)
    if is_last(deal, slot := int(like.argmax())) or met.scene.is_closing(action):
        return takings(replace(deal, pot=deal.pot + cost), deal.seat) - cost
    features = met.features.copy()
    foresee(deal, slot, cost, like @ met.chances, met.places, features)
    shown, grain = worth_of(deal, slot, cost)
    return np.interp(met.places, range(SPAN), shown + grain * learnt().judged(features[None])[0])


def weigh_learnt(view: View, own: Action | None) -> Verdict:
    met = decision_at(view)
    deal, bands = met.deal, as_played(view, met.deal.ranges[met.deal.seat])
    actions = [*met.actions.values(), *[Action("fold")] * (not deal.asked), *filter(None, [own])]
    worths = {action: float(worths_of(met, action) @ bands) for action in actions}
    rivals = [it % deal.players for it in range(deal.seat + 1, deal.seat + deal.players)]
    rivals = [seat for seat in rivals if deal.claims[seat]]
    best = float(deal.below[rivals].prod(axis=0) @ bands)
    mix, order = mix_of(view, met.mix, bands), knowledge_of(view).position.order

    def reads() -> dict[int, Read]:
        return {order[at]: read_of(view, deal.ranges[at], bands) for at in rivals}

    return verdict_of(view, worths, mix, best, _assumption(view, met, rivals), _ERROR, reads)


def _assumption(view: View, met: Decision, rivals: list[int]) -> str:
    words = ["The solution here was learnt by self-play, and is not exact."]
    if met.is_booked:
        words = ["The mix is from the solution for three, and the worths are estimates."]
    if field_at(view).ranges is not None:
        words.append("Others' hands are read from the cards as well as the betting.")
    if met.beliefs.stubborn(met.deal.seat)[rivals].max() > 0.25:
        words.append("It departs from the solution here, since someone seems never to give up.")
    return " ".join(words)
