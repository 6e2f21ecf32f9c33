"""The coach's answers, as the page shows them."""

from prial._coach.advice import UNITS, Suggestion, advise, amount, solution_words
from prial._engine.actions import Action
from prial._engine.events import write_masked
from prial._engine.view import View, knowledge_of
from prial._narration.phrases import hand_name
from prial._web.data import Json
from prial._words import capital


def advice_on(view: View, own: Action | str | None = None) -> Json:
    advice, known = advise(view, own=own), knowledge_of(view)

    def written(it: Suggestion) -> Json:
        action = it.action
        return {
            "action": str(action),
            "words": capital(action.verb if action.groups else str(action)),
            "groups": [write_masked(group) for group in action.groups],
            "names": [hand_name(known.rules, hand) for hand in action.groups if known.step.sets],
            "chances": it.chances,
            "worth": amount(it.worth, advice.unit),
            "cost": it.cost,
            "lost": amount(it.cost, advice.unit, ""),
            "tied": it.tied,
            "reason": capital(it.reason),
        }

    return {
        "choices": [written(it) for it in advice.choices],
        "own": advice.own and written(advice.own),
        "is_tie": advice.is_tie,
        "unit": advice.unit,
        "meaning": UNITS[advice.unit],
        "assumption": " ".join([advice.assumption, *solution_words(advice)]),
    }


def hint(view: Json) -> Json:
    return advice_on(View.from_dict(view))
