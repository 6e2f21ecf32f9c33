"""The solver's figures, as OpenSpiel measures them."""

import pytest
from open_spiel.python.algorithms.expected_game_score import policy_value
from open_spiel.python.algorithms.exploitability import exploitability
from open_spiel.python.policy import Policy
from research_helpers import load

import prial


@pytest.mark.parametrize("within", [0.05, 0.001])
def test_openspiel_finds_the_same_exploitability(within):
    options = {"ranks": 3, "suits": 2, "limit": 1, "max_raises": 1}
    strategy, game = (
        prial.solve("indian-poker", within=within, **options),
        load("indian-poker", **options),
    )

    class Ours(Policy):
        def action_probabilities(self, state, player_id=None):
            mix = strategy.probabilities(state.view(state.current_player()))
            return {state.ids_for(action)[0]: chance for action, chance in mix.items()}

    policy = Ours(game, [0, 1])
    value = policy_value(game.new_initial_state(), [policy] * 2)[0]
    assert exploitability(game, policy) == pytest.approx(strategy.exploitability, abs=1e-9)
    assert value == pytest.approx(strategy.value, abs=1e-9)
    assert strategy.exploitability > 1e-5
