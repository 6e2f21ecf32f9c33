"""From a view to an observation, and from a policy to a bot."""

import json
import pickle
from collections import Counter
from random import Random

import numpy as np
import pytest
from helpers import dealt
from research_helpers import SAMPLE, random_settings, random_step

import prial
from prial.research.pettingzoo import env

KUHN = {"ranks": 3, "suits": 1, "limit": 1, "max_raises": 0}


def evenly(observation):
    return np.ones(len(observation["action_mask"]))


def the_last(observation):
    return observation["action_mask"].nonzero()[0][-1]


@pytest.mark.parametrize("game_id", SAMPLE)
def test_a_view_gives_what_observe_does(game_id):
    rng = Random(game_id)
    environment = env(game_id, **random_settings(game_id, rng))
    environment.reset(seed=1)
    for _ in environment.agent_iter(40):
        if environment._episode.begun or environment.view(None).is_over:
            random_step(environment, rng)
            continue
        for agent in environment.agents:
            view = environment.view(agent)
            if agent == environment.agent_selection:
                view = prial.View.from_dict(json.loads(json.dumps(view.to_dict())))
            np.testing.assert_equal(environment.observe_view(view), environment.observe(agent))
        revealed = environment.observe_view(environment.to_game().reveal())
        np.testing.assert_equal(revealed["observation"], environment.state())
        assert not revealed["action_mask"].any()
        random_step(environment, rng)


@pytest.mark.parametrize("game_id", ["seven-card-brag", "bastard", "draw-poker", "guts"])
def test_a_bot_meets_each_small_step_as_an_agent_does(game_id):
    environment, rng, asked = env(game_id, players=3), Random(0), []

    def policy(observation):
        asked.append((observation, step := rng.choice(observation["action_mask"].nonzero()[0])))
        return step

    environment.reset(seed=2)
    game, bot = environment.to_game(), environment.as_bot(policy)
    while not game.is_over and len(asked) < 60:
        game.apply(game.to_act[0], bot.act(game.view(game.to_act[0])))
    for observation, step in asked:
        np.testing.assert_equal(observation, environment.last()[0])
        environment.step(step)
    assert environment.to_game().actions == game.actions


def test_a_bot_sees_any_table_as_it_saw_its_own():
    environment, asked = env("guts", players=3), []
    bot = environment.as_bot(lambda it: asked.append(it) or the_last(it))
    packs = [dealt("AsKs", "7c2d", "9h9d")]
    environment.reset(options={"packs": packs})
    environment.step(*environment.ids_for("in"))
    # Another seat deals, and the second to declare is asked before the first has answered.
    bot.act(prial.new_game("guts", players=3, dealer=0, packs=packs).view(2))
    np.testing.assert_equal(asked, [environment.last()[0]])


@pytest.mark.parametrize("limit", [0, 12])
def test_deeper_stacks_than_the_environments_allow_only_the_bets_that_have_ids(limit):
    bot = env("indian-poker", chips=5, limit=limit).as_bot(evenly)
    view = prial.new_game("indian-poker", players=2, limit=limit).view(0)
    assert [*map(str, bot.probabilities(view))] == ["check", *(f"bet {it}" for it in range(1, 6))]


def test_chances_are_kept_to_the_legal_ids_and_multiplied_along_an_action():
    game = prial.new_game("four-card-brag", players=2, seed=1, blind=False)
    bot = env("four-card-brag", blind=False).as_bot(evenly, seed=1)
    view = game.view(game.to_act[0])
    assert bot.probabilities(view) == dict.fromkeys(view.legal_actions, 0.25)
    assert min(Counter(bot.act(view) for _ in range(200)).values()) > 30
    view = prial.new_game("seven-card-brag", players=2, seed=1).view(0)
    mix = env("seven-card-brag").as_bot(evenly).probabilities(view)
    assert sum(mix.values()) == pytest.approx(1)
    assert all(it in view.legal_actions for it in mix)


def test_a_policy_is_measured_exactly_only_if_it_gives_its_chances():
    environment, rng = env("indian-poker", **KUHN), Random(0)
    known = prial.exploitability(environment.as_bot(evenly), "indian-poker", **KUHN)
    assert (known.exact, known.value) == (True, pytest.approx(11 / 24))  # as OpenSpiel finds
    drawing = environment.as_bot(lambda it: rng.choice(it["action_mask"].nonzero()[0]))
    assert not prial.exploitability(drawing, "indian-poker", questions=500, **KUHN).exact


def test_a_policy_repeats_its_match():
    bot = env("three-card-brag").as_bot(evenly)
    first, again = (
        prial.match("brag", [it, "easy"], deals=10, seed=1)
        for it in (bot, pickle.loads(pickle.dumps(bot)))
    )
    assert (first, first.bots) == (again, ("evenly", "easy"))
    assert prial.match("brag", [bot, "easy"], deals=10, seed=1) == first


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (1, r"1 \(cover\) is not legal now"),
        (99, "from 0 to 14"),
        (None, "an id, or a chance for each of the 15 ids, not None"),
        ("fold", "not 'fold'"),
        (2.0, "not 2.0"),
        ((np.array(2), None), "A policy must return"),
        ([0.5, 0.5], r"shape \(2,\)"),
        ([-1.0] * 15, "logits"),
        ([np.nan] * 15, "NaN"),
        ([1.0] + [0] * 14, "no chance to a legal id"),
    ],
)
def test_a_bad_answer_is_refused(answer, words):
    with pytest.raises(prial.PrialError, match=words):
        env("brag").as_bot(lambda _: answer).act(prial.new_game("brag", players=2).view(0))


def test_other_settings_are_refused_by_name():
    environment = env("brag")
    for given, words in (
        (prial.new_game("guts", players=2).view(0), "for Three-card Brag, not Guts"),
        (prial.new_game("brag", players=3).view(0), "for 2 players, not 3"),
        (prial.new_game("brag", players=2, limit=2).view(0), "for limit=10, not limit=2"),
        (prial.new_game("brag", players=2), "needs a view"),
    ):
        for call in environment.observe_view, environment.as_bot(evenly).act:
            with pytest.raises(prial.PrialError, match=words):
                call(given)
    with pytest.raises(prial.PrialError, match="function of an observation"):
        environment.as_bot("easy")


def test_slips_get_a_warning():
    environment = env("guts")
    with pytest.warns(UserWarning, match="'pack'. Did you mean packs") as caught:
        environment.reset(options={"pack": ["As"]})
    with pytest.warns(UserWarning, match="render_mode=") as also:
        assert environment.render() is None
    assert caught[0].filename == also[0].filename == __file__
