"""Recipes that end in vie or chaal: where a hand is placed, and how the solutions then play it."""

from itertools import combinations
from random import Random

import numpy as np
import pytest
from helpers import dealt, play

import prial
from prial import Action
from prial._engine.events import known
from prial._engine.view import knowledge_of
from prial._solver.holding import field_at, is_unbeatable, own_bands
from prial._solver.vying.bands import EDGES
from prial._solver.vying.following import course_at, turns_of
from prial._steps.vying import Vying

HARD, MEDIUM, FOLD = prial.bot("hard", 1), prial.bot("medium", 1), Action("fold")


def recipe(steps, wild="none", **fields):
    said = {"format": 1, "name": "Trial", "steps": steps.split(", "), "hands": "brag"}
    return prial.define(said | fields | {"options": {"wild": wild}})


def turn(game):
    return game.view(game.to_act[0])


def is_vying(view):
    return isinstance(knowledge_of(view).step, Vying)


def beats(view):
    """The share of hands that the viewer's is taken to beat."""
    return own_bands(view) @ (EDGES[1:] + EDGES[:-1]) / 2


RECIPES = {
    "stud": recipe("blind 2, up 2, cut 1, chaal", "after-queen,lowest-down", bust=True),
    "extras": recipe("down 2, up 2, vie", "joker", extra="4", hands="poker", wins="low"),
    "omaha": recipe("down 3, discard 1, shared 3, chaal", "last-shared", uses=2, hands="poker"),
    "passing": recipe("down 5, give 2, discard 1, roll 1, vie", "highest", hands="999"),
    "draw": recipe("down 3, cut 1, draw 2, draw 2, chaal", "beside-cut,Jc", wins="low"),
    "all-open": recipe("up 3, vie"),
    "one-card": recipe("blind 1, chaal", hands="poker"),
}


@pytest.mark.parametrize("game_id", [*RECIPES, "diwali-teen-patti"])
def test_the_bots_and_the_coach_play_it_legally_from_the_view_alone(game_id):
    rng, game_info = Random(game_id), RECIPES.get(game_id, game_id)
    is_chaal = "pot_limit" in prial.new_game(game_info, players=2).view(0).options
    for players in 2, 4, 3:
        limits = {"max_blind": 1, "pot_limit": 6 * players} if is_chaal else {}
        game = prial.new_game(game_info, players=players, chips=12, seed=players, **limits)
        while not game.is_over:
            view = turn(game)
            if not is_vying(view):
                game.apply(view.seat, game.random_action(view.seat, rng))
                continue
            mix, copy = HARD.probabilities(view), prial.View.from_dict(view.to_dict())
            assert sum(mix.values()) == pytest.approx(1)
            assert HARD.probabilities(copy) == mix
            advice = prial.advise(view)
            assert all(np.isfinite(it.worth) for it in advice.choices)
            actions = {*mix, *MEDIUM.probabilities(view), *[it.action for it in advice.choices]}
            assert all(it in view.legal_actions for it in actions)
            stays = [it for it in view.legal_actions if it != FOLD]
            game.apply(view.seat, rng.choice(stays or [FOLD]))


@pytest.mark.parametrize(
    "game_info",
    [
        "bust-card",
        "teen-patti-stud",
        recipe("down 2, shared 2, up 1, chaal", "last-shared,lowest-down", uses=2),
    ],
    ids=["bust", "stud", "all-at-once"],
)
def test_a_rivals_hands_are_those_that_the_referee_would_rank(game_info):
    game = prial.new_game(game_info, players=2, seed=4)
    view = turn(game)
    field, ranking = field_at(view), knowledge_of(view).ranking()
    hidden, values = field.hands[1]
    picks = np.linspace(0, len(values) - 1, 60).astype(int)
    hands = [[*map(prial.Card, hidden[at].tolist()), *field.showing[1]] for at in picks]
    scores = [*map(ranking.score, hands)]
    assert scores == sorted(scores)
    assert len({*scores}) == len({*values[picks].tolist()}) > 10


@pytest.mark.parametrize(
    ("game_id", "cut", "low", "high"),
    [
        ("teen-patti-joker", "9c", 0.55, 0.7),
        ("teen-patti-joker", "5c", 0.97, 1),
        ("up-and-down", "6c", 0.9, 1),
        ("bust-card", "2c", 0.1, 0.2),
    ],
)
def test_the_cut_decides_what_a_hand_is_worth(game_id, cut, low, high):
    game = prial.new_game(game_id, players=2, packs=[f"5s Ks 5h Kd 2d 3c {cut}"])
    view = turn(play(game, "look"))
    assert low < beats(view) < high
    assert course_at(view, 0).ready.plan


def test_a_rivals_face_up_cards_shift_the_play():
    def folds(players, theirs):
        hands = ["Kd 9s 5c 2h", f"7c {theirs}", "3c 4d 8h Jh"][:players]
        game = prial.new_game(recipe("down 1, up 3, vie"), players=players, packs=[dealt(*hands)])
        return HARD.probabilities(turn(game)).get(FOLD, 0)

    for players in 2, 3:
        assert folds(players, "Qs Qh Qd") > 0.9
    assert folds(2, "3d 6h Tc") < 0.5


def test_the_solver_for_two_plays_unless_the_cards_showing_favour_one_seat():
    def view(mine, theirs):
        pack = dealt(f"2c 3d {mine}", f"4h 6s {theirs}")
        return turn(prial.new_game("teen-patti-stud", players=2, packs=[pack]))

    assert turns_of(view("9c", "9d"))
    uneven = view("Ac", "7d")
    assert not turns_of(uneven)
    mine, theirs = field_at(uneven).ranges @ (EDGES[1:] + EDGES[:-1]) / 2
    assert mine - theirs > 0.2
    assert "read from the cards as well" in prial.advise(uneven).assumption


def test_a_draw_is_taken_to_help_and_standing_to_mean_a_good_hand():
    pack = dealt("2c 7d 9h Js Kc", "3c 4d 8h Ts Qc", "3d 4h 8s Tc Qd")
    game = prial.new_game(recipe("down 5, draw 3, vie", hands="poker"), players=3, packs=[pack])
    view = turn(play(game, "discard 2c7d9h", "stand", "discard 3d4h8s"))
    undrawn = turn(prial.new_game(recipe("down 5, vie", hands="poker"), players=2))
    usual = np.median(field_at(undrawn).ladder)
    drew, stood, _ = ((it.values > usual).mean() for it in field_at(view).hands)
    assert 0.55 < drew < stood


def test_a_card_that_was_passed_on_is_known_to_be_there():
    pack = dealt("Ac Ad 2h", "3c 7d 9h")
    game = prial.new_game(recipe("down 3, give 2, vie"), players=2, packs=[pack])
    view = turn(play(game, "give AcAd", "give 3c7d"))
    assert HARD.probabilities(view)[FOLD] > 0.8
    assert "pair of aces" in field_at(view).name_at(0.9)


@pytest.mark.parametrize("players", [2, 3])
def test_it_does_not_pay_to_see_where_a_tie_is_likely_since_that_loses(players):
    """Any hand without a nine makes 998."""
    pack = dealt(*["2c 3d", "4h 5s", "2d 4c"][:players], stock="9s 9h 8c 2h 3h")
    game_info = recipe("down 2, shared 5, vie", hands="999")
    game = prial.new_game(game_info, players=players, packs=[pack], chips=30)
    view = turn(play(game, "bet 1", *["bet 1", "fold"][: 2 * players - 4]))
    assert HARD.probabilities(view).get(Action("see"), 0) < 0.02
    assert prial.advise(view, own="see").own.worth < -1.5


def cannot_lose(view):
    """By the ranking itself, against every hand that a rival may hold."""
    knows = knowledge_of(view)
    ranking = knows.ranking()
    own = ranking.score(knows.cards_of(view.seat))
    rivals = [it for at, it in enumerate(view.players) if at != view.seat]
    return all(
        ranking.score([*known(rival.cards), *hidden, *knows.shared]) <= own
        for rival in rivals
        if rival.status in ("playing", "covered")
        for hidden in combinations(knows.unseen, rival.cards.count(None))
    )


@pytest.mark.parametrize(
    "game_info",
    [
        recipe("down 1, up 2, chaal", "ak47"),
        recipe("down 1, shared 3, cut 1, vie", "cut", hands="999"),
        recipe("down 1, up 1, shared 1, cut 2, vie", bust=True, wins="low"),
    ],
    ids=["stud", "999", "bust"],
)
def test_a_hand_that_cannot_lose_is_never_folded(game_info):
    rng, met = Random(1), 0
    for seed in range(60):
        game = prial.new_game(game_info, players=2 + seed % 2, chips=30, seed=seed)
        while not game.is_over:
            view = turn(game)
            assert is_unbeatable(view) == cannot_lose(view)
            if met < 25 and cannot_lose(view):
                met += 1
                assert FOLD not in HARD.probabilities(view) | MEDIUM.probabilities(view)
                assert prial.advise(view).choices[0].action != FOLD
            bets = view.legal_actions.amounts("bet")
            staying = Action("bet", rng.choice([bets[0], bets[-1]])) if bets else None
            game.apply(view.seat, staying or game.random_action(view.seat, rng))
    assert met >= 10


@pytest.mark.slow
def test_with_few_blind_bets_allowed_the_dealer_outwaits_eldest():
    game = prial.new_game("diwali-teen-patti", players=2, seed=1)
    assert HARD.probabilities(turn(game)) == {Action("look"): 1}
    for _ in range(4):
        assert HARD.probabilities(turn(play(game, "bet 1"))) == {Action("bet", 1): 1}
        play(game, "bet 1")
    assert HARD.probabilities(turn(game)) == {Action("look"): 1}


@pytest.mark.parametrize(("hand", "verb"), [("Ks Kd 4h", "bet"), ("7s 5d 2h", "fold")])
def test_the_bet_that_fills_the_pot_is_made_on_the_odds(hand, verb):
    pack = dealt(hand, "2c 7d 9h", "3c 8d Th")
    game = prial.new_game("teen-patti", players=3, packs=[pack], pot_limit=5)
    view = turn(play(game, "look"))
    assert HARD.probabilities(view) == {Action(verb, 2 if verb == "bet" else None): 1}
    best = prial.advise(view, own="bet 2")
    assert best.own.worth == pytest.approx(5 * beats(view) ** 2 - 2, abs=0.05)
