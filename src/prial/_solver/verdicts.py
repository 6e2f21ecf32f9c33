"""A solution's choices in Brag's betting, with reasons that a player can use."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from prial._analysis.spot import A_BLUFF, Read, Verdict, Worth, certain, percent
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
    reads: Callable[[], dict[int, Read]],
) -> Verdict:
    """`best` is the chance of holding the best hand, and `error` a share of the kitty."""
    is_seen = None not in view.players[view.seat or 0].cards
    is_bluff = is_seen and best * (len(rivals_of(view)) + 1) < 0.6
    found = [
        Worth(action, certain(round(worth, 4) + 0.0), _why(view, action, best, is_bluff))
        for action, worth in worths.items()
    ]
    return by_the_mix(view, Verdict(found, "chips", assumption, error * view.pot, reads=reads), mix)


def by_the_mix(view: View, verdict: Verdict, mix: Mapping[Action, float]) -> Verdict:
    """Its choices are worth the same but for the model's errors, so the usual one comes first."""
    for worth in verdict.worths:
        chance = mix.get(worth.action, 0)
        worth.sound = chance >= SOMETIMES
        worth.nudge = max(view.pot, 1) * (chance + 100 * worth.sound)
        worth.reason += f"; the solution {_how_often(chance)}"
    return replace(verdict, mix=mix)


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
        return A_BLUFF + best
    raises = action.amount != legal.amounts("bet")[0]
    return f"{best}, and it {'raises the price for worse ones' if raises else 'stays in cheaply'}"
