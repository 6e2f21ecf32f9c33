"""Both adapters, by their own libraries' tests and by ours."""

import pyspiel
import pytest
from helpers import described
from knowledge_checks import check_observations, check_twins
from pettingzoo.test import api_test
from research_helpers import load, play_within_bounds

import prial
from prial._engine.rules import find_game
from prial.research import openspiel
from prial.research.pettingzoo import env


def check_the_adapters(game):
    """It takes an id or a GameInfo."""
    info = described(game)
    if not info.describe().actions:
        with pytest.raises(prial.PrialError, match=f"{info.name} has no decisions"):
            env(game)
        return
    if info.id.startswith("trial-"):
        openspiel._register(find_game(game))
    short = {name: 2 for name in ("max_deals", "max_rounds") if name in info.options}
    loaded = load(game, chips=12, **short)
    assert pyspiel.load_game(str(loaded))._frame.rules.values == loaded._frame.rules.values
    games = 1 if info.recipe else 4  # recipes are many, and share their steps
    pyspiel.random_sim_test(loaded, 1, True, False)
    api_test(env(game, info.players[-1], **short), 30 if games > 1 else 3)
    play_within_bounds(game, 6 * games)
    check_observations(game, games)
    for adapter in "openspiel", "pettingzoo":
        check_twins(game, adapter, games)
