"""A decision, as the page needs it: the legal choices, with their words."""

from functools import lru_cache
from itertools import combinations, repeat
from typing import Any

from prial._cards import Cards
from prial._engine.choices import Setting
from prial._engine.legal import LegalActions, choices_of
from prial._engine.position import Position
from prial._engine.view import View, knowledge_of
from prial._narration.phrases import remark_on
from prial._rankings.base import Ranking, Score
from prial._words import capital


def prompt(legal: LegalActions, position: Position, seat: int) -> dict[str, Any]:
    choices = []
    for choice in choices_of(legal):
        verb = position.current.verb_for(choice.verb, position.blind[seat])
        data = choice.to_dict() | {"help": verb.help, "label": verb.label or capital(choice.verb)}
        choices.append(data | _hands(choice) if isinstance(choice, Setting) else data)
    return {"step": legal.step, "choices": choices, "remark": remark_on(legal, position.current)}


def prompt_for(view: View) -> dict[str, Any]:
    return prompt(view.legal_actions, knowledge_of(view).position, view.seat or 0)


def _hands(setting: Setting) -> dict[str, Any]:
    """Every three cards, with their place and name, so that the page need rank nothing."""
    texts = [*map(str, setting.cards)]
    scores = [*map(_score, repeat(setting.ranking), combinations(setting.cards, 3))]
    order = sorted(set(scores))
    places = [*map({score: at for at, score in enumerate(order)}.__getitem__, scores)]
    return {
        "places": dict(zip(map("".join, combinations(texts, 3)), places, strict=True)),
        "names": [_name(setting.ranking, score) for score in order],
    }


@lru_cache(maxsize=32_768)  # which holds every three cards, for one ranking
def _score(ranking: Ranking, hand: Cards) -> Score:
    return ranking.score(hand)


@lru_cache(maxsize=8192)
def _name(ranking: Ranking, score: Score) -> str:
    return ranking.name(score)
