"""A hand tapped in by itself: its odds, and how to play it. Drills are such hands too."""

from dataclasses import asdict
from random import Random

from prial._bots.easy import strongest_first
from prial._cards import Cards, high_first, write_cards
from prial._coach.advice import advise
from prial._coach.real_table import Story, view_of
from prial._engine.choices import Setting
from prial._engine.events import write_masked
from prial._engine.legal import choices_of
from prial._engine.rules import Rules
from prial._engine.setup import check_cards
from prial._engine.view import View
from prial._errors import PrialError
from prial._library import set_up
from prial._odds import odds
from prial._steps.dealt import dealt_sizes
from prial._steps.setting import Fours, fours_in
from prial._web.data import Json
from prial._web.scene.cards import wilds_in_hand
from prial._web.scene.prompts import prompt_for
from prial._web.study.coaching import advice_on
from prial._words import capital, count, either

_TRIES = 12
_TRAPS = 0.75  # the share of setting drills in which strongest-first is to be wrong


def question_of(rules: Rules) -> str | None:
    """The kind of decision that a player's own cards are enough to answer."""
    return next((step.question for step in rules.plan if step.question), None)


def _view(rules: Rules, players: int, cards: Cards) -> View:
    """As eldest, with any betting or exchange on the way passed by."""
    setup = set_up(rules, players, max(100, rules.least_stack), None, None)
    step = question_of(rules)
    is_later = step in ("declare", "draw") and len(dealt_sizes(rules)) == 1
    return view_of(Story(setup, cards, (), (), step if is_later else None), 0)


def ask(rules: Rules, players: int, text: str, own: str | None) -> Json:
    rules.check_players(players)
    cards, sizes = check_cards(frozenset(rules.pack), text), dealt_sizes(rules)
    answer: Json = {"sizes": sizes, "pack": write_masked(rules.pack)}
    if len(cards) > sizes[-1]:
        raise PrialError(f"{rules.name} deals {either(sizes)}, not {count(len(cards), 'card')}.")
    if len(cards) not in sizes:
        return answer
    if (question := question_of(rules)) != "set":
        chances = odds(
            cards,
            rules.id,
            players=players,
            known=(),
            dead=(),
            samples=None,
            seed=0,
            **rules.values,
        )
        answer |= {"name": capital(rules.ranking.name_of(cards)), "odds": asdict(chances)}
    if question:
        try:
            view = _view(rules, players, cards)
        except PrialError:
            if question != "set":
                raise
            return answer | {"name": "Four of a rank, which win the pot at once"}
        answer |= {
            "prompt": prompt_for(view),
            "wilds": wilds_in_hand(view),
            "advice": advice_on(view, own),
        }
    return answer


def drill(rules: Rules, players: int, cards: str | None, seed: int | None = None) -> Json:
    """A question, on these cards or on some that are worth asking about. It holds no answer."""
    rules.check_players(players)
    if question_of(rules) not in ("set", "declare"):
        raise PrialError(f"{rules.name} has no drill. Those are for setting, and for in or out.")
    if cards:
        view = _view(rules, players, check_cards(frozenset(rules.pack), cards))
    else:
        view = _worth_asking(rules, players, Random(seed))
    hand = high_first(view.hand)
    name = "" if question_of(rules) == "set" else capital(rules.ranking.name_of(hand))
    return {
        "cards": write_cards(hand),
        "name": name,
        "prompt": prompt_for(view),
        "wilds": wilds_in_hand(view),
    }


def _worth_asking(rules: Rules, players: int, rng: Random) -> View:
    """Most hands set themselves, or are plainly out, and those teach nothing."""
    trap = rng.random() < _TRAPS
    found: list[tuple[float, View]] = []
    while len(found) < _TRIES:
        cards = tuple(rng.sample(rules.pack, rng.choice(dealt_sizes(rules))))
        if rules.step_of(Fours) and fours_in(cards):
            continue
        view = _view(rules, players, cards)
        if isinstance(setting := choices_of(view.legal_actions)[0], Setting):
            plain = advise(view, own=strongest_first(setting)).own
            if not trap or (plain and not plain.tied):
                return view
            found.append((0.0, view))
        else:
            worse = advise(view).choices[-1]
            found.append((worse.cost * rng.uniform(0.3, 1) + 1e6 * worse.tied, view))
            if len(found) > 3 and not worse.tied:
                break
    return min(found, key=lambda it: it[0])[1]
