from random import Random

import pytest
from helpers import dealt, play, random_game

import prial

WITH_DECISIONS = [game for game in prial.GAMES if game != "put-and-take"]


@pytest.mark.parametrize("game_id", WITH_DECISIONS)
def test_it_finishes_any_game_from_views_alone(game_id):
    rng = Random(game_id)
    for number in range(6):
        short = {"max_deals": 3} if "max_deals" in prial.GAMES[game_id].options else {}
        game = random_game(game_id, rng, **short, **{"chips": 10**9} if number % 2 else {})
        here, remote = prial.bot("easy", seed=number), prial.bot("easy", seed=number)
        for decision in range(1000):
            if game.is_over:
                break
            view = game.view(game.to_act[0])
            action = here.act(view)
            if decision < 5:
                assert remote.act(prial.View.from_dict(view.to_dict())) == action
            game.apply(view.seat, action)
        assert game.is_over


@pytest.mark.parametrize("game_id", WITH_DECISIONS)
def test_it_beats_random_play(game_id):
    rng, easy, won = Random(1), prial.bot("easy", seed=1), 0
    for seed in range(80):
        game, mine = prial.new_game(game_id, players=2, seed=seed // 2), seed % 2
        while not game.is_over:
            seat = game.to_act[0]
            game.apply(
                seat, easy.act(game.view(seat)) if seat == mine else game.random_action(seat, rng)
            )
        won += game.stacks[mine] - 100
    assert won > 0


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
        ("knock-poker", {}, dealt("9s9h9dKc2d", "2c3c4c5c6c", stock="Kd"), ["take"], "knock 2d"),
        ("seven-card-brag", {}, dealt("AsKsQs7c7d2h9c", "2c3c4c5c6cTdJh"), [], "set AsKsQs 9c7d7c"),
        ("bragg", {}, dealt("2s3h4d", "KcQd5c"), ["check"] * 2, "draw"),
    ],
)
def test_it_makes_the_obvious_play(game_id, options, pack, before, wanted):
    game = play(prial.new_game(game_id, players=2, packs=[pack], **options), *before)
    assert str(prial.bot("easy", seed=1).act(game.view(game.to_act[0]))) == wanted
