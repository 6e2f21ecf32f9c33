"""Marks a player's decisions, each by the chips that it lost, on what they knew at the time."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from prial._analysis.race import race_chance, survival_chance
from prial._analysis.spot import typical
from prial._analysis.values import kinds, value
from prial._coach.advice import EFFORT, suggestion, verdict_on
from prial._engine.actions import Action
from prial._engine.events import known
from prial._engine.game import Game, referee_of, start_game
from prial._engine.shuffling import Shuffler
from prial._engine.view import View, knowledge_of
from prial._engine.viewing import recent_view
from prial._rankings.base import with_article
from prial._solver.consulting import solved_mix
from prial._solver.verdicts import SOMETIMES
from prial._steps.vying import Vying

_KINDS = {
    **dict.fromkeys(("bet", "between"), "Betting"),
    **dict.fromkeys(("declare", "high-low"), "Declaring"),
    "vie": "Betting seen",
    "sideshow": "Sideshows",
    "set": "Setting hands",
}
_GIVING_UP, _SEEING = ("fold", "out"), ("see", "show")
_COMMON = 0.1  # a kind of hand that comes so often is parted into low, middling and high


class Mark(NamedTuple):
    kind: str  # of decision
    holding: str  # such as "a middling pair", if the hand has a name
    cost: float  # in chips
    best: Action
    fault: str  # as it would follow "you", if it was a mistake


class Decided(NamedTuple):
    move: int  # its place among the game's actions
    view: View
    action: Action


def decisions(game: Game, seat: int, first: int = 0) -> Iterator[Decided]:
    """The seat's own, from that move on. A turn with only one choice is no decision."""
    referee = referee_of(game)
    again = start_game(referee.setup, Shuffler(referee.packs(), None))
    for number, (actor, action, legal) in enumerate(referee.moves):
        if actor == seat and number >= first and len([*islice(legal, 2)]) > 1:
            yield Decided(number, recent_view(referee_of(again), seat), action)
        again.apply(actor, action)


def mark(view: View, action: Action) -> Mark:
    """Most choices are plainly sound, and only the rest get the coach's whole effort."""
    if isinstance(knowledge_of(view).step, Vying):
        is_sound = solved_mix(view).get(action, 0) >= SOMETIMES
    else:
        is_sound = not suggestion(verdict_on(view, action, 0, 1), action).cost
    if is_sound:
        return marked(view, action, action, 0, "chips")
    verdict = verdict_on(view, action, 0, EFFORT)
    own = suggestion(verdict, action)
    return marked(view, action, verdict.worths[0].action, own.cost * (not own.tied), verdict.unit)


def marked(view: View, action: Action, best: Action, cost: float, unit: str) -> Mark:
    is_blind = view.players[view.seat or 0].blind
    kind = "Playing blind" if is_blind else _KINDS.get(view.legal_actions.step or "")
    fault = _fault(action, best) if cost else ""
    return Mark(kind or "Changing cards", _holding(view), cost * _chips_in(view, unit), best, fault)


def _chips_in(view: View, unit: str) -> float:
    """A point or a life is worth the share of the pot that it moves."""
    score, seat = knowledge_of(view).rules.score, view.seat or 0
    if unit not in ("points", "lives") or not score:
        return 1 if unit == "chips" else view.pot
    scores = [player.score for player in view.players]
    step = 1 if unit == "points" else -1
    after = [it + step * (at == seat) for at, it in enumerate(scores)]
    chance = partial(race_chance, target=score.end) if unit == "points" else survival_chance
    return view.pot * abs(chance(after, seat) - chance(scores, seat))


def _holding(view: View) -> str:
    knows = knowledge_of(view)
    cards, rules = knows.cards_of(view.seat or 0), knows.rules
    if not rules.rankings or rules.sets_hands or None in cards or view.contest != "hand":
        return ""
    ranking, hand = knows.ranking(), known(cards)
    if not (hand and ranking.can_rank(hand)):
        return ""
    kind = ranking.called(ranking.kind(ranking.score(hand)))
    if ranking.reads_board:
        return with_article(kind)
    own, ladder = value(ranking, hand), typical(rules, len(hand))
    alike = ladder[kinds(ladder) == kinds(np.array(own))]
    if len(alike) < _COMMON * len(ladder):
        return with_article(kind)
    third = min(2, 3 * int(alike.searchsorted(own)) // len(alike))
    return f"a {('weak', 'middling', 'strong')[third]} {kind}"


def _fault(own: Action, best: Action) -> str:
    if "look" in (own.verb, best.verb):
        return "look too soon" if own.verb == "look" else "stay blind too long"
    if own.verb in _GIVING_UP:
        return "give up too readily"
    if best.verb in _GIVING_UP:
        return "pay to see when you are beaten" if own.verb in _SEEING else "stay in too long"
    if own.amount and best.amount:
        return "bet too much" if own.amount > best.amount else "bet too little"
    if best.amount:
        return "see too early" if own.verb in (*_SEEING, "sideshow") else "are too timid"
    if own.amount:
        return "bet on when you should see" if best.verb in _SEEING else "bet too readily"
    if own.verb == best.verb:
        return "set your hands badly" if own.verb == "set" else "keep the wrong cards"
    return f"choose {own.verb} where {best.verb} is better"
