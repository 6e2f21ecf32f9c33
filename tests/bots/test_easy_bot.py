from random import Random

import pytest
from helpers import dealt, play, random_game

import prial
from prial._bots.guessing import chance

WITH_DECISIONS = [game for game in prial.GAMES if game != "put-and-take"]


@pytest.mark.parametrize("game_id", WITH_DECISIONS)
def test_it_finishes_any_game_from_views_alone(game_id):
    rng = Random(game_id)
    for number in range(2 if prial.GAMES[game_id].recipe else 6):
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


# The recipes' swings would need thousands of games, so they are left to benchmarks/bots.py.
@pytest.mark.parametrize("game_id", [it for it in WITH_DECISIONS if not prial.GAMES[it].recipe])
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
        ("knock-poker", {}, dealt("9s9h9dKc2d", "2c3c4c5c6c", stock="Kd"), ["take"], "knock 2d"),
        ("seven-card-brag", {}, dealt("AsKsQs7c7d2h9c", "2c3c4c5c6cTdJh"), [], "set AsKsQs 9c7d7c"),
    ],
)
def test_it_knocks_early_and_sets_strongest_first(game_id, options, pack, before, wanted):
    game = play(prial.new_game(game_id, players=2, packs=[pack], **options), *before)
    assert str(prial.bot("easy", seed=1).act(game.view(game.to_act[0]))) == wanted


@pytest.mark.parametrize(("game_id", "hand"), [("guts", "Kc9d"), ("draw-poker", "9s9h4d3c2d")])
def test_its_guesses_average_out_at_the_odds(game_id, hand):
    others = [other[: len(hand)] for other in ("AsAhKsKhQs", "AdAcKdQhQc")]
    view = prial.new_game(game_id, players=3, packs=[dealt(hand, *others)]).view(0)
    rng, (mine, *rivals) = Random(1), [player.cards for player in view.players]
    guess = sum(chance(view, mine, rivals, rng) for _ in range(60)) / 60
    odds = prial.odds(hand, game_id, players=3, seed=1)
    assert guess == pytest.approx(odds.win + odds.tie / 2, abs=0.02)
