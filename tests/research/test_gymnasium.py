"""One learner against bots."""

import pickle
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from helpers import STORED, dealt

import prial
from prial.research import pettingzoo
from prial.research.gymnasium import env


class Folds:
    def act(self, view):
        return "fold"


@pytest.mark.parametrize(
    ("game", "opponents"),
    [
        ("three-card-brag", ["easy"]),
        ("guts", ["random", "tight"]),
        ("seven-card-brag", ["easy"]),
        (prial.define('format = 1\nname = "Ours"\nsteps = ["down 2", "bet"]'), ["caller"]),
    ],
)
def test_check_env(game, opponents):
    check_env(env(game, opponents))


@pytest.mark.parametrize("game", ["teen-patti", "draw-poker", "guts"])
def test_it_agrees_with_pettingzoo_and_pays_what_the_referee_does(game):
    environment, rng, seats = env(game, ["easy", "random"]), Random(0), set()
    other = pettingzoo.env(game, players=3)
    for seed in range(12):
        (observation, info), rewards, over = environment.reset(seed=seed), [], False
        seats.add(seat := info["seat"])
        while not over:
            assert observation in environment.observation_space
            if environment.view().to_act and not environment._episode.begun:
                seen = {"observation": observation, "action_mask": environment.action_masks()}
                np.testing.assert_equal(seen, other.observe_view(environment.view()))
            step = rng.choice(info["action_mask"].nonzero()[0])
            observation, reward, over, cut, info = environment.step(step)
            assert (cut, info["illegal_action"]) == (False, False)
            rewards.append(reward)
        assert rewards == [0] * (len(rewards) - 1) + [environment.to_game().stacks[seat] - 100]
    assert seats == {0, 1, 2}


def test_a_game_that_the_learner_wins_unasked_takes_one_step():
    environment = env("brag", [Folds], seat=1)
    environment.reset()
    assert environment.action_masks().nonzero()[0].tolist() == [0]
    with pytest.raises(prial.IllegalAction, match=r"Allowed: 0 \(done\)\.$"):
        environment.step("look")
    assert environment.step(0)[1:3] == (1, True)
    with pytest.raises(prial.IllegalAction, match="episode is over"):
        environment.step(0)


def test_an_illegal_id_plays_as_the_clock_would():
    environment = env("brag", ["maniac"], seat=0)
    environment.reset()
    _, reward, over, _, info = environment.step(environment.action_names.index("see"))
    assert (reward, over, info["illegal_action"], info["played"]) == (-1, True, True, "fold")

    environment = env("seven-card-brag", ["easy"], seat=0)
    environment.reset(options={"packs": [dealt("AsKsQs7d7c2h3c", "2c4c5c8d9dJdKh")]})
    environment.step(environment.action_names.index("As"))
    played = environment.step(environment.action_names.index("Kh"))[4]["played"]
    assert environment.to_game().actions[0] == (0, prial.Action.parse(played))


def test_a_seed_fixes_later_episodes_and_a_copy_plays_on_alike():
    def games(environment):
        for _ in range(6):
            environment.reset()
            while not environment.step(environment.action_masks().nonzero()[0][-1])[2]:
                pass
            yield prial.dumps(environment.to_game())

    one, other = env("brag", ["random"]), env("brag", ["random"])
    one.reset(seed=3), other.reset(seed=3)
    assert len({*(played := [*games(one)])}) == 6
    assert played == [*games(pickle.loads(pickle.dumps(other)))]


def test_a_strategy_brings_its_table_and_the_registry_makes_vectors():
    strategy = prial.Strategy.load(STORED / "brag-1.strategy")
    environment = env("brag", [strategy])
    environment.reset()
    assert environment.view().options["limit"] == strategy.options["limit"] != 10
    several = gymnasium.make_vec("prial/guts-v0", 3, opponents=["easy"])
    assert several.reset(seed=0)[1]["action_mask"].shape == (3, 3)


def test_bad_input():
    environment = env("brag", ["easy"])
    for call, words in (
        (lambda: environment.step(2), r"until reset\(\)"),
        (lambda: (environment.reset(), environment.step(15)), "from 0 to 14"),
        (lambda: environment.step("fold"), "whole number"),
        (lambda: env("brag", "easy"), "opponents must be a list"),
        (lambda: env("brag", []), "2 to 17 players, not 1"),
        (lambda: env("brag", ["eazy"]), "Did you mean easy"),
        (lambda: env("brag", ["easy"], seat=2), "from 0 to 1"),
        (lambda: env("brag", ["easy"], players=3), "list a bot for each"),
        (lambda: env("brag", ["easy"], seed=3), r"reset\(seed="),
        (lambda: env("guts", [Folds], seat=1).reset(), "opponent Folds played illegally"),
    ):
        with pytest.raises(prial.PrialError, match=words):
            call()
