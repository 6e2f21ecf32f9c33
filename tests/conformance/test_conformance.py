"""Takes every game, and every trial game, through every door."""

import os
from random import Random

import pytest
from felt_checks import check_the_felt, check_the_narration
from made_up import made_up_game
from player_checks import (
    check_retelling,
    check_sampling,
    check_the_bots,
    check_the_coach,
    check_the_solver,
)
from referee_checks import check_copies_and_files, check_secrecy, check_seeds, check_the_rules_text
from trials import TRIALS

import prial

GAMES = [*prial.GAMES, *TRIALS]
SEEDS = range(int(os.environ.get("PRIAL_RECIPES", 12)))
MADE_UP = [*SEEDS[:2], *(pytest.param(seed, marks=pytest.mark.slow) for seed in SEEDS[2:])]


def check_the_adapters(game_id, rng):
    import adapter_checks

    adapter_checks.check_the_adapters(game_id)


DOORS = (
    *(check_the_rules_text, check_secrecy, check_copies_and_files, check_seeds, check_sampling),
    *(check_the_bots, check_the_coach, check_the_narration, check_the_felt, check_the_solver),
    check_retelling,
    pytest.param(check_the_adapters, marks=pytest.mark.extra),
)


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize("game_id", GAMES)
def test_every_game_through_every_door(game_id, door):
    door(game_id, Random(game_id))


@pytest.mark.parametrize("door", DOORS)
@pytest.mark.parametrize("seed", MADE_UP)
def test_a_made_up_recipe_through_every_door(seed, door):
    game = made_up_game(Random(seed))
    print(game.recipe)
    door(game, Random(seed))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "door"),
    [
        *[(seed, check_retelling) for seed in (38, 64, 129)],  # hands passed round, then compared
        (4829, check_retelling),  # seventeen players, who leave one card in the stock
        *[(seed, check_sampling) for seed in (207, 491, 752, 779)],  # rolled, then shown as held
    ],
)
def test_a_recipe_that_is_hard_on_one_door(seed, door):
    door(made_up_game(Random(seed)), Random(seed))
