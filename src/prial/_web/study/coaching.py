"""The coach's answers, as the page shows them."""

from prial._coach.advice import UNITS, Suggestion, advise, amount, solution_words
from prial._engine.actions import Action
from prial._engine.events import Masked, write_masked
from prial._engine.view import View, knowledge_of
from prial._narration.phrases import hand_name, verbs_now
from prial._steps.offering import Offer
from prial._web.data import Json
from prial._words import capital


def _offered(view: View) -> tuple[Masked, ...]:
    """What an action gets for the card that it names, where the action does not say."""
    step = knowledge_of(view).step
    return (tuple(view.piles[step.pile]),) if isinstance(step, Offer) else ()


def advice_on(view: View, own: Action | str | None = None) -> Json:
    advice, known, verbs = advise(view, own=own), knowledge_of(view), verbs_now(view)

    def written(it: Suggestion) -> Json:
        action, offered = it.action, _offered(view) * bool(it.action.groups)
        label = verbs[action.verb].label or capital(action.verb)
        return {
            "action": str(action),
            "words": f"{label} {action.amount:,}" if action.amount else label,
            "groups": [write_masked(group) for group in (*offered, *action.groups)],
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
