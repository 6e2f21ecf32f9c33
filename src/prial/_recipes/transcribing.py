"""A game's steps as a recipe, where the language can say them."""

from typing import Any

from prial._engine.rules import Rules, find_game
from prial._engine.step import Step
from prial._errors import PrialError
from prial._rankings.pairs import TwoCards
from prial._recipes.building import house_game
from prial._recipes.language import FORMAT, Outline
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.blinds import Blinds
from prial._steps.chaal import Chaal
from prial._steps.dealing import Blind, Down
from prial._steps.discarding import Discard
from prial._steps.drawing import Draw
from prial._steps.hands import BragHands, PokerHands, WildHands
from prial._steps.matching import Ghost, Match
from prial._steps.showdown import Showdown
from prial._steps.vie import Vie

_PLAIN: dict[type[Step], str] = {Bet: "bet", Vie: "vie", Chaal: "chaal", Match: "in-or-out"}


def transcribed(rules: Rules) -> dict[str, Any] | None:
    """It has the game's name and defaults. With the options in force, it plays as they do."""
    if not (fields := _fields(rules)):
        return None
    recipe = {"format": FORMAT, "name": rules.name, **fields}
    try:
        options = house_game(recipe).options
    except PrialError:
        return None
    defaults = {name: it.default for name, it in rules.options.items() if name in options}
    return recipe | {
        "options": {it: to for it, to in defaults.items() if to != options[it].default}
    }


def _fields(rules: Rules) -> dict[str, Any] | None:
    recipe = rules.recipe
    while recipe and "game" in recipe:
        recipe = find_game(recipe["game"]).recipe
    if recipe:
        return {it: recipe[it] for it in ("steps", *Outline._fields) if it in recipe}
    hands, words = rules.hands, [*map(_word, rules.plan)]
    carries_over = not rules.afresh.items() <= rules.values.items()
    if None in words or carries_over or not isinstance(hands, WildHands):
        return None
    fields: dict[str, Any] = {"steps": [*filter(None, words)]}
    if isinstance(hands, BragHands):
        fields["hands"] = "brag"
    elif not (isinstance(hands, PokerHands) or isinstance(rules.ranking, TwoCards)):
        return None
    return fields | ({"wins": "low"} if hands.lowest_wins else {})


def _word(step: Step) -> str | None:
    """Empty for a step that goes without saying. A subclass has a twist that no word says."""
    if type(step) in (Ante, Blinds, Showdown) or (type(step) is Ghost and not step.ghost):
        return ""
    if type(step) is Blind and step.blind:
        return f"blind {step.dealt}"
    if type(step) in (Down, Blind):
        return f"down {step.dealt}"
    if type(step) is Discard:
        return f"discard {step.count}"
    if type(step) is Draw:
        return f"draw {step.max_draw}"
    return _PLAIN.get(type(step))
