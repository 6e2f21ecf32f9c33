"""The coach's answers, as the page shows them."""

from typing import TYPE_CHECKING

from prial._coach.advice import UNITS, Suggestion, advise, amount
from prial._engine.actions import Action
from prial._engine.events import Masked, write_masked
from prial._engine.view import View, knowledge_of
from prial._narration.phrases import hand_name, verbs_now
from prial._steps.offering import Offer
from prial._web.data import Json
from prial._words import capital

if TYPE_CHECKING:
    from prial._coach.marks import Mark


def _offered(view: View) -> tuple[Masked, ...]:
    """What an action gets for the card that it names, where the action does not say."""
    step = knowledge_of(view).step
    return (tuple(view.piles[step.pile]),) if isinstance(step, Offer) else ()


def in_words(view: View, action: Action) -> Json:
    known, offered = knowledge_of(view), _offered(view) * bool(action.groups)
    label = verbs_now(view)[action.verb].label or capital(action.verb)
    return {
        "action": str(action),
        "words": f"{label} {action.amount:,}" if action.amount else label,
        "groups": [write_masked(group) for group in (*offered, *action.groups)],
        "names": [hand_name(known.rules, hand) for hand in action.groups if known.step.sets],
    }


def mark_data(mark: "Mark") -> Json:
    return {"kind": mark.kind, "holding": mark.holding, "cost": mark.cost, "fault": mark.fault}


def advice_on(view: View, own: Action | str | None = None) -> Json:
    from prial._coach.marks import marked  # and so NumPy

    advice, mark = advise(view, own=own), None
    if it := advice.own:
        cost = 0 if it.tied else it.cost
        mark = marked(view, it.action, advice.choices[0].action, cost, advice.unit)

    def written(it: Suggestion) -> Json:
        return in_words(view, it.action) | {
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
        "assumption": advice.assumption,
        "reads": [words for _, words in sorted(advice.reads)],
        "mark": mark and mark_data(mark),
    }


def hint(view: Json) -> Json:
    return advice_on(View.from_dict(view))
