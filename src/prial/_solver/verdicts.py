"""A solution's choices in Brag's betting, with reasons that a player can use."""

from collections.abc import Mapping

from prial._analysis.spot import Verdict, Worth, certain, percent
from prial._engine.actions import Action
from prial._engine.view import View
from prial._solver.holding import rivals_of

SOMETIMES = 0.02  # a choice that the solution makes as often as this is no mistake


def verdict_of(
    view: View,
    worths: Mapping[Action, float],
    mix: Mapping[Action, float],
    best: float,
    assumption: str,
    error: float,
) -> Verdict:
    """`best` is the chance of holding the best hand, and `error` a share of the kitty."""
    found, rivals = [], len(rivals_of(view))
    is_seen = None not in view.players[view.seat or 0].cards
    for action, worth in worths.items():
        chance = mix.get(action, 0)
        is_sound, is_bluff = chance >= SOMETIMES, is_seen and best * (rivals + 1) < 0.6
        reason = f"{_why(view, action, best, is_bluff)}; the solution {_how_often(chance)}"
        # Its choices are worth the same but for the model's errors, so the usual one comes first.
        nudge = view.pot * (chance + 100 * is_sound)
        outcome = certain(round(worth, 4) + 0.0)
        found.append(Worth(action, outcome, reason, nudge=nudge, sound=is_sound))
    return Verdict(found, "chips", assumption, error * view.pot)


def _how_often(chance: float) -> str:
    if chance < 0.005 or chance >= 0.995:
        return f"{'never' if chance < 0.005 else 'always'} does this"
    return f"does this {chance:.0%} of the time"


def _why(view: View, action: Action, chance: float, is_bluff: bool) -> str:
    best, legal = f"your hand is best {percent(chance)} of the time", view.legal_actions
    cost = legal.cost(action)
    match action.verb:
        case "look":
            return "it is free, and lets you give up a poor hand, but doubles your price"
        case "fold":
            return f"it costs nothing more, and {best}"
        case "see" | "show" | "cover":
            return f"{best}, and the price needs {percent(cost / (view.pot + cost))}"
        case "sideshow":
            return f"{best}, and it may settle one rival for the price of a bet"
        case "accept":
            return f"{best}, and one of you goes out now, for nothing"
        case "refuse":
            return f"{best}, and the asker must keep paying"
    if view.players[view.seat or 0].blind:
        return "you pay half price, and a seen player cannot make you show"
    if is_bluff:
        return f"a bluff, since {best}"
    raises = action.amount != legal.amounts("bet")[0]
    return f"{best}, and it {'raises the price for worse ones' if raises else 'stays in cheaply'}"
