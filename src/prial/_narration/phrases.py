"""Putting a game's own words into sentences."""

import re
from functools import lru_cache

from prial._engine.events import Masked
from prial._engine.legal import LegalActions, barred_reasons
from prial._engine.rules import Rules
from prial._engine.step import Step, Verb
from prial._engine.view import View, knowledge_of
from prial._narration.hands import name_by

_IRREGULAR = {"are": "is", "have": "has", "pass": "passes"}


@lru_cache(maxsize=4096)
def says(name: str, phrase: str) -> str:
    """Puts a player before a phrase, and makes the verb agree."""
    verb, rest = re.split(r"\b(?!^)", phrase, maxsplit=1)
    return f"{name} {verb if name == 'You' else _IRREGULAR.get(verb, verb + 's')}{rest}"


def spaced(code: str) -> str:
    return code.replace("-", " ")


def hand_name(rules: Rules, cards: Masked, contest: str = "hand") -> str:
    """For cards whose name owes nothing to those on the table, such as a set hand."""
    return name_by(rules.rankings[contest], cards) if contest in rules.rankings else ""


def verbs_now(view: View) -> dict[str, Verb]:
    """The words for each of the choices that a view offers."""
    step, blind = knowledge_of(view).step, view.players[view.seat or 0].blind
    return {verb: step.verb_for(verb, blind) for verb in view.legal_actions.verbs}


def remark_on(legal: LegalActions, step: Step) -> str:
    """Why the usual choices are not all there, if a player would wonder."""
    return next((step.remarks[it] for it in barred_reasons(legal) if it in step.remarks), "")
