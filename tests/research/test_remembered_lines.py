"""OpenSpiel's short cuts give what the referee and OpenSpiel's own methods do."""

from random import Random

import pyspiel
import pytest
from research_helpers import load, states

from prial.research._chance import ChanceEpisode


@pytest.mark.parametrize(
    ("game_id", "settings"),
    [
        ("three-card-brag", {"chips": [3, 5, 4], "limit": 2, "wild": "ak47"}),
        ("teen-patti", {"chips": [4, 6, 5], "pot_limit": 9, "muflis": True}),
        ("indian-poker", {"chips": [2, 4, 3], "limit": 1, "ranks": 3}),
        ("indian-poker", {"chips": [1, 1, 5]}),  # which ends on the deal
    ],
)
def test_a_remembered_line_ends_as_the_referee_would_end_it(game_id, settings):
    game, rng, unasked = load(game_id, players=3, **settings), Random(0), 0
    for _ in range(600):
        state, plain = game.new_initial_state(), ChanceEpisode(game._frame)
        while not state.is_terminal():
            assert state.current_player() == plain.player
            assert plain.wanted or state.legal_actions() == plain.ids()
            if rng.random() < 0.05:  # a look at a copy's table, which must disturb neither
                twin = state.clone()
                assert plain.recall(1) in twin.information_state_string(0)
                state = rng.choice([state, twin])
            state.apply_action(step := rng.choice(state.legal_actions()))
            plain.deal(step) if plain.wanted else plain.take(step)
        assert state.returns() == plain.winnings()
        unasked += bool(state._episode._untold)
        assert state._episode.referee.table.stacks == plain.referee.table.stacks
    assert unasked > 100 or not plain.referee.moves


@pytest.mark.parametrize("game_id", ["teen-patti", "draw-poker", "guts"])
def test_the_quick_methods_agree_with_openspiels_own(game_id):
    game = load(game_id, players=3, chips=9)
    for state in states(game, Random(0)):
        if len(state.history()) > 40:
            break
        for name in "is_chance_node", "legal_actions", "rewards":
            assert getattr(state, name)() == getattr(pyspiel.State, name)(state)
        for name in "legal_actions", "observation_tensor", "information_state_tensor":
            assert getattr(state, name)(1) == getattr(pyspiel.State, name)(state, 1)
