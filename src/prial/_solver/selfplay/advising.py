"""How self-play plays a hand, what each choice is worth, and what the others probably hold."""

from dataclasses import replace

import numpy as np

from prial._analysis.arrays import Floats
from prial._analysis.spot import Verdict
from prial._engine.actions import Action
from prial._engine.view import View
from prial._solver.holding import as_played, field_at, middling, mix_of
from prial._solver.selfplay.features import SPAN, foresee, worth_of
from prial._solver.selfplay.following import Decision, decision_at
from prial._solver.selfplay.networks import learnt
from prial._solver.selfplay.reading import is_last, takings
from prial._solver.verdicts import verdict_of
from prial._solver.vying.bands import SHARES
from prial._words import all_of

_ERROR = 0.05  # of the kitty, in a worth
_TELLING = 0.15  # how far a range must be from any hand at all to be worth a word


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
    mix = mix_of(view, met.mix, bands)
    return verdict_of(view, worths, mix, best, _assumption(view, met, rivals), _ERROR)


def _assumption(view: View, met: Decision, rivals: list[int]) -> str:
    words = ["The solution here was learnt by self-play, and is not exact."]
    if met.is_booked:
        words = ["The mix is from the solution for three, and the worths are estimates."]
    ranges = met.deal.ranges[rivals]
    hands = [middling(view, it) for it in ranges if np.abs(it - SHARES).sum() / 2 > _TELLING]
    signs = "the betting" if field_at(view).ranges is None else "the cards and the betting"
    if len(hands) == 1:
        words.append(f"Going by {signs}, a typical hand for one rival is {hands[0]}.")
    elif hands:
        words.append(f"Going by {signs}, typical hands from your left are {all_of(hands)}.")
    else:
        words.append(f"The other{'s' * (len(rivals) > 1)} may hold anything.")
    if met.beliefs.stubborn(met.deal.seat)[rivals].max() > 0.25:
        words.append("It departs from the solution here, since someone seems never to give up.")
    return " ".join(words)
