"""A decision, as the page needs it: the legal choices, with their words."""

from itertools import combinations
from typing import Any

from prial._account.phrases import catch
from prial._bots.easy import strongest_first
from prial._cards import write_cards
from prial._engine.choices import Setting
from prial._engine.events import write_masked
from prial._engine.legal import LegalActions
from prial._engine.rules import Rules


def prompt(legal: LegalActions, rules: Rules) -> dict[str, Any]:
    choices = []
    for choice in legal._choices:
        data = choice.to_dict() | {"help": rules.verbs[choice.verb] + catch(choice)}
        choices.append(data | _hands(choice) if isinstance(choice, Setting) else data)
    return {"step": legal.step, "choices": choices}


def _hands(setting: Setting) -> dict[str, Any]:
    """Every three cards, with their place and name, so that the page need rank nothing."""
    ranking = setting.ranking
    scores = {hand: ranking.score(hand) for hand in combinations(setting.cards, 3)}
    order = sorted(set(scores.values()))
    places = {score: place for place, score in enumerate(order)}
    return {
        "places": {write_cards(hand): places[score] for hand, score in scores.items()},
        "names": [ranking.name(score) for score in order],
        "strongest": [write_masked(hand) for hand in strongest_first(setting).groups],
    }
