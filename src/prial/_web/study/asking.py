"""A hand tapped in by itself: its odds, and how to play it."""

from dataclasses import asdict
from itertools import takewhile
from typing import NamedTuple

from prial._cards import PIPS, Cards, distinct
from prial._coach.real_table import Story, view_of
from prial._engine.events import write_masked
from prial._engine.rules import Rules
from prial._engine.setup import check_cards
from prial._engine.step import Step
from prial._engine.view import View
from prial._errors import PrialError
from prial._library import check_board, set_up
from prial._odds import name_so_far, odds_of
from prial._rankings.base import Board
from prial._steps.dealing import Up
from prial._steps.dealt import dealt_sizes, extra_rank, face_up_among, full_size, grows, second_half
from prial._steps.discarding import Give, Roll
from prial._web.data import Json
from prial._web.scene.cards import wilds_in_hand
from prial._web.scene.prompts import prompt_for
from prial._web.study.coaching import advice_on
from prial._words import all_of, capital, cards, count, either


class Asked(NamedTuple):
    """As text, each in the order dealt."""

    cards: str = ""
    shared: str = ""
    cut: str = ""


def questions(rules: Rules) -> list[Step]:
    """The steps of the first kind that can be judged with no sight of other players' cards."""
    alone = takewhile(lambda step: not isinstance(step, Up | Give | Roll), rules.plan)
    asking = [step for step in alone if step.question]
    alike = [step for step in asking if step.question == asking[0].question]
    return alike[:1] if alike and grows(rules) else alike


def question_of(rules: Rules) -> str | None:
    return next((step.question for step in questions(rules)), None)


def laid_before(step: Step) -> tuple[int, int]:
    """How many shared and cut cards."""
    return sum(it.shared for it in step.earlier), sum(it.cut for it in step.earlier)


def seen_before(step: Step) -> int:
    """How many cards of their own a player has had."""
    return sum(max(0, it.dealt) for it in step.earlier)


def read_asked(rules: Rules, asked: Asked) -> tuple[Cards, Board]:
    hand = check_cards(frozenset(rules.pack), asked.cards)
    board = check_board(rules, asked.shared, asked.cut)
    distinct([*hand, *board.shared, *board.cut])
    return hand, board._replace(face_up=frozenset(face_up_among(rules, hand) if hand else ()))


def view_at_question(rules: Rules, players: int, hand: Cards, board: Board) -> View:
    """As eldest, with any betting or exchange on the way passed by."""
    setup = set_up(rules, players, max(100, rules.least_stack), None, None)
    step, *others = questions(rules)
    shared, cut = iter(board.shared), iter(board.cut)
    piles = [pile for it in step.earlier for pile in [shared] * it.shared + [cut] * it.cut]
    showing = tuple(map(next, piles))
    is_later = step.question in ("declare", "draw") and all(
        it.hand_size == step.hand_size for it in others
    )
    return view_of(Story(setup, hand, showing, (), step.question if is_later else None), 0)


def _sizes(rules: Rules, board: Board) -> list[int]:
    """The numbers of own cards that can be asked about."""
    if not grows(rules):
        return dealt_sizes(rules)
    sizes = sorted({*dealt_sizes(rules), full_size(rules)})
    extras = sum(PIPS[card] == extra_rank(rules) > 0 for card in board.face_up)
    return sorted({size + more for size in sizes for more in range(extras + 1)})


def ask(rules: Rules, players: int, asked: Asked, own: str | None) -> Json:
    rules.check_players(players)
    hand, board = read_asked(rules, asked)
    sizes = _sizes(rules, board)
    answer: Json = {
        "sizes": sizes,
        "pack": write_masked(rules.pack),
        "shared": rules.shared,
        "cut": rules.cut,
        "grows": grows(rules),
        "in_order": any(isinstance(step, Up) for step in rules.plan) and grows(rules),
        "face_up": write_masked(tuple(board.face_up)),
        "half": second_half(rules),
    }
    if len(hand) > sizes[-1]:
        raise PrialError(f"{rules.name} deals {either(sizes)}, not {count(len(hand), 'card')}.")
    if len(hand) not in sizes:
        return answer
    # With more to come, the odds depend on which cards are discarded first.
    extras = sizes[-1] - max(full_size(rules), *dealt_sizes(rules))
    if not rules.sets_hands and not (grows(rules) and len(hand) > full_size(rules) + extras):
        chances = odds_of(rules, [hand, *[()] * (players - 1)], board, (), None, 0)
        answer |= {"name": capital(name_so_far(rules, hand, board)), "odds": asdict(chances)}
    return answer | _advice(rules, players, hand, board, own)


def _advice(rules: Rules, players: int, hand: Cards, board: Board, own: str | None) -> Json:
    step = next((it for it in questions(rules) if seen_before(it) == len(hand)), None)
    if step is None:
        return {}
    if (due := laid_before(step)) != (len(board.shared), len(board.cut)):
        piles = [
            cards(many, name) for many, name in zip(due, ("shared", "cut"), strict=True) if many
        ]
        return {"wanted": f"For how to play it, give {all_of(piles) or 'your own cards alone'}."}
    try:
        view = view_at_question(rules, players, hand, board)
    except PrialError:
        if not step.sets:
            raise
        return {"name": "Four of a rank, which win the pot at once"}
    return {
        "prompt": prompt_for(view),
        "wilds": wilds_in_hand(view),
        "advice": advice_on(view, own),
    }
