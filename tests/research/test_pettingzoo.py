"""The PettingZoo adapter, under PettingZoo's own tests and wrappers."""

import copy
import pickle
from collections import Counter
from random import Random

import numpy as np
import pettingzoo
import pytest
from helpers import dealt
from pettingzoo.test import api_test, render_test, seed_test
from pettingzoo.utils import wrappers
from pettingzoo.utils.conversions import turn_based_aec_to_parallel
from research_helpers import SAMPLE, random_settings, random_step

import prial
from prial.research.pettingzoo import env


def play_out(environment, rng):
    """Each agent's total reward."""
    totals = Counter()
    for agent in environment.agent_iter():
        totals[agent] += environment.last()[1]
        random_step(environment, rng)
    return dict(totals)


@pytest.mark.parametrize("game_id", SAMPLE)
def test_api_test_and_seed_test(game_id):
    for settings in {}, random_settings(game_id, Random(game_id)):
        api_test(env(game_id, **settings), 60)
        seed_test(lambda: env(game_id, **settings), 20)  # noqa: B023


@pytest.mark.parametrize("game_id", SAMPLE)
def test_bots_play_the_same_game_through_ids(game_id):
    environment, bot = env(game_id, players=3), prial.bot("easy", seed=1)
    environment.reset(seed=5)
    game = prial.new_game(game_id, players=3, seed=5, **environment.view(None).options)
    while not game.is_over:
        seat = game.to_act[0]
        assert environment.agent_selection == f"player_{seat}"
        assert environment.agents == environment.possible_agents
        assert not any([*environment.rewards.values(), *environment.terminations.values()])
        game.apply(seat, action := bot.act(game.view(seat)))
        for step in environment.ids_for(action):
            environment.step(step)
    assert prial.dumps(environment.to_game()) == prial.dumps(game)
    wanted = {f"player_{seat}": stack - 100 for seat, stack in enumerate(game.stacks)}
    assert play_out(environment, Random(0)) == wanted


def test_a_game_that_ends_on_the_deal_takes_one_step():
    environment = env("seven-card-brag")
    environment.reset(options={"packs": [dealt("2c3c4c5c7d8d9d", "AsAhAdAc2d3d4d")]})
    observation, _, terminated, _, _ = environment.last()
    assert (terminated, observation["action_mask"].nonzero()[0].tolist()) == (False, [0])
    with pytest.raises(prial.IllegalAction, match=r"Allowed: 0 \(done\)"):
        environment.step(1)
    assert environment.action_for(0) is None
    assert play_out(environment, Random(0)) == {"player_0": -1, "player_1": 1}
    api_test(env("indian-poker", chips=1), 10)  # where the ante puts everyone all in


def hands(environment, episodes, **first):
    environment.reset(**first)
    for _ in range(episodes):
        yield environment.view("player_0").hand
        environment.reset()


def test_a_seed_fixes_later_episodes_too():
    once, again, other = ([*hands(env("crash"), 4, seed=seed)] for seed in (1, np.int64(1), -1))
    assert once == again
    assert len({*once, *other, *hands(env("crash"), 4), *hands(env("crash"), 4)}) == 16


@pytest.mark.parametrize("options", [{}, {"shuffle": "prial"}])
def test_brag_is_shuffled_for_each_episode_unless_told_otherwise(options):
    environment = env("three-card-brag", blind=False, **options)
    environment.reset(options={"packs": [dealt("AsKd7c", "Qs9d2c", stock="3c 4c 5c 6c 8c 9c")]})
    assert environment.view(None).options["shuffle"] == options.get("shuffle", "always")
    environment.step(*environment.ids_for("fold"))
    environment._dealer._seeds = Random(0)
    environment.reset()
    assert (str(environment.view("player_0").hand) == "(3c, 5c, 8c)") == bool(options)


def test_small_steps_show_in_the_observation():
    environment = env("seven-card-brag")
    environment.reset(options={"packs": [dealt("AsKsQs7d7c2h3c", "2c4c5c8d9dJdKh")]})
    for step in environment.ids_for("set AsKsQs 7d7c2h")[:4]:
        environment.step(step)
    pieces = environment.pieces(environment.last()[0]["observation"])
    chosen = {str(prial.Card(card)): it for card, it in enumerate(pieces["chosen_cards"]) if it}
    assert chosen == {"As": 1, "Ks": 2, "Qs": 3, "7d": 4}
    assert pieces["chosen_verb"].tolist() == [1]
    assert environment.pieces([environment.state()] * 5)["cards"].sum() == 5 * 14


def test_an_observation_is_the_callers_own():
    environment = env("three-card-brag")
    environment.reset(seed=0)
    first = environment.last()[0]
    kept = copy.deepcopy(first)
    for array in first.values():
        array[:] = 7
    np.testing.assert_equal(environment.last()[0], kept)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
@pytest.mark.parametrize("game_id", ["three-card-brag", "seven-card-brag"])
def test_a_copy_plays_on_alike(game_id, duplicate):
    environment = duplicate(env(game_id, players=3))
    environment.reset(seed=3)
    random_step(environment, Random(0))
    environment.last()
    other = duplicate(environment)
    np.testing.assert_equal(other.last(), environment.last())
    assert play_out(other, Random(1)) == play_out(environment, Random(1))
    assert [*hands(other, 2)] == [*hands(environment, 2)]


def test_rendering(capsys):
    render_test(lambda render_mode: env("bastard", render_mode=render_mode))
    capsys.readouterr()
    environment = env("three-card-brag", render_mode="human")
    environment.reset(options={"packs": [dealt("7cAsKd", "Qs9d2c")]})
    environment.step(*environment.ids_for("bet 1"))
    assert capsys.readouterr().out.endswith(
        "Three-card Brag, deal 1, pot 3, stake 2, stock 46, decisions 1\n"
        "player_0  AsKd7c  stack 98, paid 2, blind\n"
        "player_1  Qs9d2c  stack 99, paid 1, blind, dealer\n"
        "Latest: player_0 bet 1\nTo act: player_1\n\n"
    )


def test_wrappers():
    def wrapped():
        inner = wrappers.TerminateIllegalWrapper(env("guts", players=3), illegal_reward=-50)
        return wrappers.OrderEnforcingWrapper(wrappers.AssertOutOfBoundsWrapper(inner))

    api_test(wrapped(), 20)
    environment = wrapped()
    environment.reset(seed=0)
    environment.step(0)
    assert play_out(environment, Random(0)) == {"player_0": -50, "player_1": 0, "player_2": 0}
    environment.reset(seed=0)
    assert environment.agent_selection == "player_0"
    assert environment.view("player_0").hand

    several = wrappers.MultiEpisodeEnv(env("guts"), 3)
    several.reset(seed=0)
    assert set(play_out(several, Random(0))) == {"player_0", "player_1"}

    parallel = turn_based_aec_to_parallel(env("three-card-brag"))
    parallel.reset(seed=0)
    fold = parallel.unwrapped.action_names.index("fold")
    assert parallel.step({"player_0": fold})[1] == {"player_0": -1, "player_1": 1}


def test_a_masked_sample_is_legal_even_and_seeded():
    space = env("draw-poker").action_space("player_0")
    mask = np.zeros(space.n, np.int8)
    assert space.sample(mask) == 0
    mask[[2, 70, 137]] = 1
    space.seed(0)
    drawn = [space.sample(mask) for _ in range(600)]
    assert set(drawn) == {2, 70, 137}
    assert min(Counter(drawn).values()) > 160
    space.seed(0)
    assert [space.sample(mask) for _ in range(600)] == drawn
    for wrong in mask * 2, mask[:-1], mask.astype(bool):
        with pytest.raises(AssertionError):
            space.sample(wrong)


def test_bad_input_is_refused_and_changes_nothing():
    environment, fresh = env("three-card-brag"), env("guts")
    environment.reset(seed=0)
    before = environment.last()
    for call, message in (
        (lambda: environment.step(1), r"1 \(cover\) is not legal now. Allowed: 2 \(fold\), 3"),
        (lambda: environment.step(-1), "from 0 to 14"),
        (lambda: environment.step(None), "whole number, not None"),
        (lambda: environment.step("fold"), "whole number, not 'fold'"),
        (lambda: environment.step(2.0), "whole number, not 2.0"),
        (lambda: environment.ids_for("bet 9"), "the most is 5"),
        (lambda: environment.observe("p1"), "player_0 to player_1, not 'p1'"),
        (lambda: environment.pieces(before[0]), r"\['observation'\]"),
        (lambda: environment.reset(seed="x"), "seed must be a whole number"),
        (lambda: environment.reset(options={"packs": ["AsAs"]}), "As is given twice"),
        (lambda: environment.reset(options=5), "options must be a dict"),
        (lambda: fresh.step(1), r"until reset\(\)"),
        (fresh.last, r"until reset\(\)"),
        (lambda: [*fresh.agent_iter()], r"until reset\(\)"),
        (lambda: env("put-and-take"), "no decisions"),
        (lambda: env("gutz"), "Did you mean guts"),
        (lambda: env("guts", limit=3), "Unknown option"),
        (lambda: env("guts", seed=3), r"reset\(seed="),
        (lambda: env("guts", render_mode="rgb_array"), "ansi or human"),
    ):
        with pytest.raises(prial.PrialError, match=message):
            call()
    np.testing.assert_equal(environment.last(), before)
    environment.step(np.array(2))
    with pytest.raises(prial.IllegalAction, match="must step with None"):
        environment.step(2)
    play_out(environment, Random(0))
    with pytest.raises(prial.IllegalAction, match="episode is over"):
        environment.step(None)


def test_the_state_is_in_its_space():
    environment, rng = env("draw-poker", players=3), Random(0)
    environment.reset(seed=0)
    for _ in environment.agent_iter():
        assert environment.state() in environment.state_space
        random_step(environment, rng)


def test_pettingzoos_registry_makes_an_environment():
    environment = pettingzoo.make("aec", "prial/three_card_brag-v0", players=4, limit=2)
    environment.reset(seed=0)
    assert (environment.num_agents, environment.view(None).options["limit"]) == (4, 2)
