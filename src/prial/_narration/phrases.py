"""Putting a game's own words into sentences."""

import re
from functools import lru_cache

from prial._engine.events import Masked, known
from prial._engine.rules import Rules
from prial._engine.step import Verb
from prial._engine.view import View, knowledge_of
from prial._rankings.base import Ranking

_IRREGULAR = {"are": "is", "have": "has", "pass": "passes"}


@lru_cache(maxsize=4096)
def says(name: str, phrase: str) -> str:
    """Puts a player before a phrase, and makes the verb agree."""
    verb, rest = re.split(r"\b(?!^)", phrase, maxsplit=1)
    return f"{name} {verb if name == 'You' else _IRREGULAR.get(verb, verb + 's')}{rest}"


def spaced(code: str) -> str:
    return code.replace("-", " ")


def hand_name(rules: Rules, cards: Masked, contest: str = "hand") -> str:
    """The name of some cards, if they are all known and make a hand."""
    ranking = rules.rankings.get(contest)
    if ranking is None or None in cards or len(cards) not in ranking.counts:
        return ""
    return _name_of(ranking, cards)


@lru_cache(maxsize=1024)
def _name_of(ranking: Ranking, cards: Masked) -> str:
    """Every seat is told of the same hands."""
    return ranking.name_of(known(cards))


def verbs_now(view: View) -> dict[str, Verb]:
    """The words for each of the choices that a view offers."""
    step, blind = knowledge_of(view).step, view.players[view.seat or 0].blind
    return {verb: step.verb_for(verb, blind) for verb in view.legal_actions.verbs}
