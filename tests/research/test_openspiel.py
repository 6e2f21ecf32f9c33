"""The OpenSpiel adapter, under OpenSpiel's own tests and algorithms."""

import copy
import pickle
import re
import subprocess
import sys
from collections import Counter
from random import Random

import numpy as np
import pyspiel
import pytest
from helpers import dealt
from open_spiel.python import rl_environment
from open_spiel.python.algorithms import (
    expected_game_score,
    generate_playthrough,
    get_all_states,
    ismcts,
    mcts,
    outcome_sampling_mccfr,
)
from open_spiel.python.algorithms.exploitability import exploitability
from research_helpers import PLAYABLE, SAMPLE, deal, load, random_settings, states

import prial

KUHN = {"ranks": 3, "suits": 1, "limit": 1, "max_raises": 0}


def test_every_game_with_decisions_is_registered():
    names = {name for name in pyspiel.registered_names() if re.match("prial_(?!trial_)", name)}
    assert names == {f"prial_{game.replace('-', '_')}" for game in [*PLAYABLE, "recipe"]}


@pytest.mark.parametrize("game_id", SAMPLE)
def test_random_sim_test(game_id):
    for settings in {}, random_settings(game_id, Random(game_id), players=3, chips=20, dealer=None):
        pyspiel.random_sim_test(load(game_id, **settings), 1, serialize=True, verbose=False)


@pytest.mark.parametrize("game_id", SAMPLE)
def test_a_state_plays_as_the_referee_does(game_id):
    rng = Random(game_id)
    for _ in range(3):
        settings = random_settings(game_id, rng)
        game = load(game_id, **settings)
        *_, state = states(game, rng)
        record = prial.loads(prial.dumps(state.to_game()))
        assert state.returns() == [*np.subtract(record.stacks, settings["chips"])]
        assert state.view(0) == record.view(0)
        dealt_cards = sum(move.player < 0 for move in state.full_history())
        assert dealt_cards <= game.max_chance_nodes_in_history()
        assert state.move_number() - dealt_cards <= game.max_game_length()


def test_indian_poker_can_be_kuhn_poker():
    game, kuhn = load("indian-poker", **KUHN), pyspiel.load_game("kuhn_poker")
    for size in "max_game_length", "min_utility", "max_utility":
        assert getattr(game, size)() == getattr(kuhn, size)()
    assert len(get_all_states.get_all_states(game)) == len(get_all_states.get_all_states(kuhn))
    solver = pyspiel.CFRPlusSolver(game)
    for _ in range(100):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = pyspiel.expected_returns(game.new_initial_state(), policy, -1, True)
    assert value[0] == pytest.approx(-1 / 18, abs=0.001)
    assert pyspiel.exploitability(game, policy) < 0.002


def test_mccfr_learns():
    np.random.seed(0)
    game = load("indian-poker", **KUHN)
    solver = outcome_sampling_mccfr.OutcomeSamplingSolver(game)
    for _ in range(800):
        solver.iteration()
    policy = solver.average_policy()
    assert exploitability(game, policy) < 0.2  # random play has 0.458
    assert abs(expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)[0]) < 0.2


def ismcts_bot(game, simulations):
    rng = np.random.RandomState(0)
    evaluator = mcts.RandomRolloutEvaluator(1, rng)
    bot = ismcts.ISMCTSBot(game, evaluator, 2, simulations, random_state=rng)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.uniform))
    return bot


@pytest.mark.parametrize("game_id", SAMPLE)
def test_ismcts_runs(game_id):
    rng = Random(game_id)
    game = load(game_id, **random_settings(game_id, rng, players=2, chips=20, dealer=None))
    bot = ismcts_bot(game, 4)
    bot.set_resampler(None)  # as it comes
    met = [it.clone() for _ in range(2) for it in states(game, rng) if it.current_player() >= 0]
    for state in met[0], met[-1]:
        assert bot.step(state) in state.legal_actions()


def test_ismcts_goes_in_with_aces_and_out_with_rubbish():
    game = load("guts", max_deals=2)
    for cards, wanted in ("As 2c Ah 3d", "in"), ("2c As 3d Ah", "out"):
        state = deal(game.new_initial_state(), cards)
        assert state.action_to_string(ismcts_bot(game, 150).step(state)) == wanted


def test_resampling_is_even_and_follows_its_sampler():
    state = deal(load("indian-poker", ranks=4, suits=1).new_initial_state(), "As Ks")
    rng = Random(0)
    own = Counter(state.resample_from_infostate(0, rng.random).history()[0] for _ in range(300))
    assert {str(prial.Card(card)) for card in own} == {"As", "Qs", "Js"}
    assert min(own.values()) > 75
    state = next(it for it in states(load("crash", fours=False), rng) if not it.is_chance_node())
    once, again = (state.resample_from_infostate(0, Random(1).random) for _ in range(2))
    assert once.history() == again.history() != state.history()


@pytest.mark.parametrize(
    "duplicate",
    [
        pyspiel.State.clone,
        copy.copy,
        copy.deepcopy,
        lambda state: pickle.loads(pickle.dumps(state)),
        lambda state: state.get_game().deserialize_state(state.serialize()),
        lambda state: pyspiel.deserialize_game_and_state(
            pyspiel.serialize_game_and_state(state.get_game(), state)
        )[1],
    ],
)
def test_a_copy_is_whole_and_independent_at_every_step(duplicate):
    rng, game = Random(2), load("five-card-brag", chips=[5, 9], top_prial="3", blind=False)
    for state in states(game, rng):
        other, before = duplicate(state), (str(state), state.information_state_string(0))
        assert (str(other), other.information_state_string(0)) == before
        assert other.history() == state.history()
        while not other.is_terminal():
            other.apply_action(rng.choice(other.legal_actions()))
        assert (str(state), state.information_state_string(0)) == before


def test_a_pickle_opens_in_a_new_process_which_ends_cleanly():
    state = deal(load("guts", ghost=True).new_initial_state(), "As 2c Ah 3d 7c 8c")
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).view(0).hand)"
    done = subprocess.run([sys.executable, "-c", code], input=pickle.dumps(state), stdout=-1)
    assert (done.returncode, done.stdout.strip()) == (0, b"(As, Ah)")


@pytest.mark.parametrize("game_id", SAMPLE)
def test_every_choice_of_an_option_survives_the_games_string(game_id):
    for name, option in prial.GAMES[game_id].options.items():
        for value in option.choices:
            game = pyspiel.load_game(str(load(game_id, **{name: value})))
            assert game._frame.rules.values[name] == value


def test_brag_starts_with_a_shuffle_for_every_game():
    assert load("three-card-brag").get_parameters()["shuffle"] == "always"


def test_a_game_may_end_on_the_deal():
    state = deal(
        load("seven-card-brag").new_initial_state(), dealt("2c3c4c5c7d8d9d", "AsAhAdAc2d3d4d")
    )
    assert state.is_terminal()
    assert state.returns() == [-1, 1]
    pyspiel.random_sim_test(load("indian-poker", chips=1), 2, serialize=True, verbose=False)


def test_ids_and_actions_translate():
    state = deal(load("draw-poker").new_initial_state(), dealt("AsKd7c4h2c", "QsQd9c8h3c"))
    assert state.action_for(state.string_to_action("bet 3")) == prial.Action("bet", 3)
    for _ in range(2):
        state.apply_action(*state.ids_for("check"))
    verb, seven, two, done = state.ids_for("discard 2c 7c")
    for step in verb, seven:
        assert state.action_for(step) is None
        state.apply_action(step)
    assert state.information_state_string().endswith("player_0 has chosen: discard 7c")
    assert state.ids_for("discard 7c2c") == [two, done]
    assert str(state.action_for(done)) == "discard 7c"
    with pytest.raises(prial.IllegalAction, match="begun, with: discard 7c"):
        state.ids_for("stand")


def test_bad_input_is_refused_and_changes_nothing():
    state = deal(load("indian-poker", **KUHN).new_initial_state(), "As")
    for call, message in (
        (lambda: state.apply_action(51), "cannot deal As"),
        (lambda: state.apply_action(99), "A card must be from 0 to 52"),
        (lambda: state.view(0), "at a chance node"),
        (lambda: state.resample_from_infostate(0, Random(0).random), "at a chance node"),
        (lambda: state.action_for(1), "No player is to act"),
        (lambda: deal(state, "Ks").apply_action(1), r"1 \(call\) is not legal now. Allowed: 2 \("),
        (lambda: state.view(2), "A seat must be from 0 to 1"),
        (lambda: load("guts", players=11), "2 to 10 players"),
        (lambda: load("guts", stacks="5;6"), "as in '20 50'"),
        (lambda: load("guts", all_out="weeny"), "Did you mean weenie"),
        (lambda: load("bastard").new_initial_state().information_state_tensor(0), "over 100,000"),
    ):
        with pytest.raises(prial.PrialError, match=message):
            call()
    assert state.history() == [51, 47]
    assert not load("bastard").get_type().provides_information_state_tensor


def test_openspiels_other_tools_run():
    playthrough = generate_playthrough.playthrough(str(load("indian-poker", **KUHN)), None, seed=1)
    assert "IsTerminal() = True" in playthrough
    environment = rl_environment.Environment(load("three-card-brag", chips=10))
    environment.seed(0)
    step = environment.reset()
    while not step.last():
        step = environment.step([step.observations["legal_actions"][step.current_player()][-1]])
    assert step.rewards[0] == -step.rewards[1] != 0
