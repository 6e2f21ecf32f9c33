"""Hands to practise on."""

from random import Random

from prial._bots.easy import strongest_first
from prial._cards import high_first, write_cards
from prial._coach.advice import advise
from prial._engine.choices import Setting
from prial._engine.legal import choices_of
from prial._engine.rules import Rules
from prial._engine.view import View
from prial._errors import PrialError
from prial._odds import name_so_far
from prial._rankings.base import Board
from prial._steps.setting import Fours, fours_in
from prial._web.data import Json
from prial._web.scene.cards import wilds_in_hand
from prial._web.scene.prompts import prompt_for
from prial._web.study import asking
from prial._words import capital

_KINDS = "set", "declare", "draw", "discard"
_TRIES = 12
_TRAPS = 0.75  # the share of setting drills in which strongest-first is to be wrong


def drill(rules: Rules, players: int, asked: asking.Asked, seed: int | None = None) -> Json:
    """A question, on these cards or on some that are worth asking about. It holds no answer."""
    rules.check_players(players)
    if asking.question_of(rules) not in _KINDS:
        raise PrialError(
            f"{rules.name} has no drill. Those are for setting, drawing, discarding and in or out."
        )
    if asked.cards:
        hand, board = asking.read_asked(rules, asked)
        if asking.laid_before(asking.questions(rules)[0]) != (len(board.shared), len(board.cut)):
            raise PrialError(f"Those are not the cards on the table in a drill of {rules.name}.")
        view = asking.view_at_question(rules, players, hand, board)
    else:
        view, board = _worth_asking(rules, players, Random(seed))
    hand = high_first(view.hand)
    name = name_so_far(rules, hand, board) if not rules.sets_hands else ""
    return {
        "cards": write_cards(hand),
        "shared": write_cards(board.shared),
        "cut": write_cards(board.cut),
        "name": capital(name),
        "prompt": prompt_for(view),
        "wilds": wilds_in_hand(view),
    }


def _worth_asking(rules: Rules, players: int, rng: Random) -> tuple[View, Board]:
    """Most hands set themselves, or are plainly out, and those teach nothing."""
    trap = rng.random() < _TRAPS
    found: list[tuple[float, View, Board]] = []
    while len(found) < _TRIES:
        step = rng.choice(asking.questions(rules))
        own, (shared, cut) = asking.seen_before(step), asking.laid_before(step)
        cards = tuple(rng.sample(rules.pack, own + shared + cut))
        hand, board = cards[:own], Board(cards[own : own + shared], cards[own + shared :])
        if rules.step_of(Fours) and fours_in(hand):
            continue
        view = asking.view_at_question(rules, players, hand, board)
        if isinstance(setting := choices_of(view.legal_actions)[0], Setting):
            plain = advise(view, own=strongest_first(setting)).own
            if not trap or (plain and not plain.tied):
                return view, board
            found.append((0.0, view, board))
        else:
            *_, worse = choices = advise(view).choices
            found.append((worse.cost * rng.uniform(0.3, 1) + 1e6 * worse.tied, view, board))
            if (len(found) > 3 or len(choices) > 2) and not worse.tied:
                break
    return min(found, key=lambda it: it[0])[1:]
