"""The medium and hard bots. How well they play is for benchmarks/bots.py to say."""

from random import Random

import numpy as np
import pytest
from helpers import dealt, play, random_game

import prial
from prial._analysis.arrays import Ladder, share_below
from prial._analysis.race import antes_to_come, race_chance
from prial._analysis.splits import all_splits, triples
from prial._bots.styles import STYLES

WITH_DECISIONS = [game for game in prial.GAMES if game != "put-and-take"]


def choice(game, seed=1, level="hard"):
    return prial.bot(level, seed).act(game.view(game.to_act[0]))


def against(style, game, seed):
    """Plays hard in the first seat and a style in the rest, and returns hard's verbs."""
    other, verbs = STYLES[style](Random(seed)), []
    while not game.is_over:
        seat = game.to_act[0]
        action = other.act(game.view(seat)) if seat else choice(game, seed)
        verbs += [] if seat else [action.verb]
        game.apply(seat, action)
    return verbs


@pytest.mark.parametrize("game_id", WITH_DECISIONS)
def test_they_answer_legally_and_alike_under_any_house_rules(game_id):
    rng, answered = Random(game_id), 0
    while answered < 9:
        game = random_game(game_id, rng)
        for _ in range(3):
            for _ in range(rng.randrange(5)):  # random play reaches the odd corners
                if not game.is_over:
                    game.apply(game.to_act[0], game.random_action(game.to_act[0], rng))
            if game.is_over:
                break
            view, level = game.view(game.to_act[0]), ("hard", "medium")[answered % 2]
            action = prial.bot(level, answered).act(view)
            if answered < 2:
                assert (
                    prial.bot(level, answered).act(prial.View.from_dict(view.to_dict())) == action
                )
            game.apply(view.seat, action)
            answered += 1


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(
    ("game_id", "options"),
    [("brag", {"limit": 0}), ("brag", {"limit": 2}), ("teen-patti", {}), ("draw-poker", {})],
)
def test_two_fine_hands_and_deep_stacks_still_end(level, game_id, options):
    hands = ("AsKsQsJsTs", "AhKhQhJhTh") if "poker" in game_id else ("AsAhAd", "KsKhKd")
    game = prial.new_game(game_id, players=2, chips=10**9, packs=[dealt(*hands)], **options)
    for _ in range(60):
        if not game.is_over:
            game.apply(game.to_act[0], choice(game, level=level))
    assert game.is_over


def test_it_gives_up_on_a_blind_player_with_endless_chips():
    pack = dealt("AsAhAd", "2c4d7h")
    game = prial.new_game("brag", players=2, chips=10**9, packs=[pack])
    play(game, "look", *["bet 10", "bet 5"] * 350)
    assert str(choice(game)) == "fold"


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(
    ("game_id", "options", "pack", "before", "wanted"),
    [
        ("guts", {}, dealt("AsAh", "2c3c"), [], "in"),
        ("guts", {}, dealt("2s4h", "2c3c"), [], "out"),
        ("brag", {"blind": False}, dealt("2c3c9h", "2s4h7d"), ["bet 10"], "fold"),
        ("teen-patti", {"muflis": True}, dealt("2c3c9h", "AsAhAd"), ["bet 2", "look"], "fold"),
        ("indian-poker", {}, dealt("As", "5d"), ["bet 5"], "fold"),
        ("five-card-brag", {}, dealt("9s9h9dAcKd", "2c3c4c5c6c"), [], "discard AcKd"),
        (
            "five-card-brag",
            {"wild": "deuces"},
            dealt("9s9h2dAcKd", "2c3c4c5c6c"),
            [],
            "discard AcKd",
        ),
        ("draw-poker", {}, dealt("9s8s7s6s5s", "2c3c4c5c6c"), ["check"] * 2, "stand"),
        ("red-and-black", {}, dealt("KhQhJdKsTc", "2c3c4c5c6c"), ["check"] * 2, "discard KsTc"),
        ("bastard", {}, dealt("3s3h9d", "2c4c8h", stock="3d Kc 7s"), [], "swap 9d 3d"),
        ("knock-poker", {}, dealt("9s9h9dKc2d", "2c3c4c5c6c", stock="Kd"), [], "take"),
        ("bragg", {}, dealt("2s3h4d", "KcQd5c"), ["check"] * 2, "draw"),
    ],
)
def test_every_level_makes_the_obvious_play(level, game_id, options, pack, before, wanted):
    game = play(prial.new_game(game_id, players=2, packs=[pack], **options), *before)
    assert str(choice(game, level=level)) == wanted


def chances_of_betting(level, *hands):
    games = [
        prial.new_game("brag", players=3, blind=False, packs=[dealt(it, "2c3d5h", "Ks9c6h")])
        for it in hands
    ]
    return [
        1 - prial.bot(level).probabilities(it.view(0)).get(prial.Action("fold"), 0) for it in games
    ]


def test_medium_misjudges_its_hand_both_ways():
    hard, medium = (chances_of_betting(it, "Ts7h4d", "Ad8h4d") for it in ("hard", "medium"))
    assert hard[0] < medium[0] < medium[1] < hard[1]


def test_hard_plays_blind_and_medium_does_not():
    game = prial.new_game("brag", players=2, seed=1)
    assert choice(game).verb == "bet"
    assert choice(game, level="medium").verb == "look"


@pytest.mark.parametrize(
    ("game_id", "pack"),
    [("brag", dealt("Ks9s4s", "2c4d7h")), ("draw-poker", dealt("AsAhKdKc4s", "2c4d7h9sJc"))],
)
def test_it_does_not_fold_a_good_hand_to_one_who_always_bets_the_limit(game_id, pack):
    game = prial.new_game(game_id, players=2, packs=[pack], seed=1)
    assert "fold" not in against("maniac", game, seed=1)
    assert game.stacks[0] > 110


def test_a_whole_table_that_bets_the_limit_is_not_believed():
    """Taken one by one, three raises would say that its own card is the lowest."""
    game = prial.new_game("indian-poker", players=4, packs=[dealt("9s", "4d", "7h", "Kc")])
    assert choice(play(game, "bet 10", "raise 20", "raise 30")).verb != "fold"


def worth_of(verb, view):
    return next(it.worth for it in prial.advise(view).choices if it.action.verb == verb)


def test_it_reads_strength_from_a_draw():
    def calling(draw):
        pack = dealt("2c3c4c5c6c", "JsJh9d9s2s", stock="7h 8h Kd Qd 3s 5s")
        game = prial.new_game("draw-poker", players=2, packs=[pack])
        return worth_of("call", play(game, "bet 2", "call", draw, "stand", "bet 4").view(1))

    assert calling("discard 2c") < calling("discard 2c3c4c") - 1


def test_it_reads_strength_from_a_raise():
    def seeing(bet):
        pack = dealt("2c3c9h", "Jd6c2h", "8s8h4d")
        game = prial.new_game("brag", players=3, blind=False, packs=[pack])
        view = play(game, f"bet {bet}", "fold").view(2)
        return (prial.advise(view, own="see").own.worth + 2 * bet) / (view.pot + 2 * bet)

    assert seeing(8) < seeing(1) - 0.1  # the chance of holding the better hand


def test_it_learns_who_is_always_in():
    poor, poorer = "2c5d", "2h3s"
    packs = [dealt(poor, poorer)] + [dealt(poorer, poor), dealt(poor, poorer)] * 2
    game = prial.new_game("guts", players=2, packs=packs, cap=2)
    first = worth_of("in", game.view(0))
    play(game, *["in"] * 8)
    assert (game.pot, game.view(0).deal) == (2, 5)
    assert worth_of("in", game.view(0)) < first - 0.5  # it no longer hopes to be alone


def test_it_learns_how_ready_a_player_is_to_go_in():
    def after_showing(theirs):
        packs = [dealt("AsAh", theirs), dealt(theirs, "AsAh")] * 3 + [dealt("Kc9d", "2s3h")]
        game = prial.new_game("guts", players=2, packs=packs, cap=2)
        return worth_of("in", play(game, *["in"] * 12).view(0))

    assert after_showing("KdKh") < after_showing("9c4d") - 0.1


def test_a_ladder_measures_as_a_plain_search_does():
    rng = np.random.default_rng(1)
    values, asked = rng.integers(10, 60, 80, np.int32), np.arange(70)
    assert (Ladder(values).share_below(asked) == share_below(np.sort(values), asked)).all()


@pytest.mark.parametrize(("size", "ways"), [(7, 70), (9, 280), (13, 200_200)])
def test_every_split_is_tried_once(size, ways):
    splits = np.sort(all_splits(size), axis=0).T
    assert len(np.unique(splits, axis=0)) == len(splits) == ways
    used = np.bitwise_or.reduce((1 << triples(size)).sum(axis=1)[splits], axis=1)
    assert (np.bitwise_count(used) == size - size % 3).all()


def test_a_race():
    assert race_chance([2, 0], 0, 3) == pytest.approx(7 / 8, abs=1e-3)
    assert race_chance([1, 1, 1], 2, 7) == pytest.approx(1 / 3, abs=1e-3)
    worths = np.array([antes_to_come([2, 0, 1], seat, 3, 3) for seat in range(3)])
    assert worths.sum(axis=0) == pytest.approx(0, abs=1e-9)
    assert (worths[0] > 0).all()
