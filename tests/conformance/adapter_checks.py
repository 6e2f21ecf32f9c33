"""Both adapters, by their own libraries' tests and by ours."""

import pyspiel
import pytest
from knowledge_checks import check_observations, check_twins
from pettingzoo.test import api_test
from research_helpers import load, play_within_bounds

import prial
from prial._engine.rules import find_game
from prial.research import openspiel
from prial.research.pettingzoo import env


def check_the_adapters(game_id):
    info = prial.GAMES[game_id]
    if not info.describe().actions:
        with pytest.raises(prial.PrialError, match=f"{info.name} has no decisions"):
            env(game_id)
        return
    if game_id.startswith("trial-"):
        openspiel._register(find_game(game_id))
    short = {name: 2 for name in ("max_deals", "max_rounds") if name in info.options}
    pyspiel.random_sim_test(load(game_id, chips=12, **short), 2, True, False)
    api_test(env(game_id, info.players[-1], **short), 30)
    play_within_bounds(game_id, 25)
    check_observations(game_id)
    for adapter in "openspiel", "pettingzoo":
        check_twins(game_id, adapter)
