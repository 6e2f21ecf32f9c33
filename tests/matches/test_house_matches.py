"""Matches of recipes."""

import json
import pickle
from pathlib import Path

import pytest

import prial

NAME = "[b]$x^$ \u0924\u093e\u0936"
RECIPE = f'format = 1\nname = "{NAME}"\nsteps = "down 2, up 1, bet, give 1, shared 2, bet"'


def test_workers_play_a_recipe_and_the_result_carries_it():
    game = prial.define(RECIPE)
    here, there = (
        prial.match(game, ["random", "caller"], deals=6, seed=1, workers=it, wild="3,9")
        for it in (1, 2)
    )
    assert here == there == pickle.loads(pickle.dumps(here))
    assert (here.game, here.options["wild"]) == (game.id, "3,9")
    assert prial.define(json.loads(json.dumps(here.to_dict()))["recipe"]) == game
    assert "recipe" not in prial.match(prial.GAMES["razz"], ["random"] * 2, deals=2).to_dict()


def test_a_faults_history_opens_without_the_recipes_file():
    with pytest.raises(prial.MatchError) as caught:
        prial.match(prial.define(RECIPE), ["own:silent", "random"], deals=2, seed=1)
    assert prial.loads(caught.value.history).view(0).recipe["name"] == NAME


@pytest.mark.extra
def test_the_command_takes_a_file_and_the_name_stays_text(match):
    Path("ours.toml").write_text(RECIPE, encoding="utf-8")
    result = match("ours.toml -b random,caller --deals 3 --workers 1 --csv a.csv --plot a.svg")
    assert (result.status, result.err) == (0, "")
    assert result.out.startswith(f"{NAME}, 2 players")
    assert f"{NAME}, 2 players" in Path("a.svg").read_text(encoding="utf-8")
    assert len(Path("a.csv").read_text().splitlines()) == 1 + 3 * 2


def test_bots_that_play_alike_break_exactly_even_in_every_game():
    """So the cards, the blinds and the order of play favour no entrant."""
    twins = [lambda seed: prial.bot("random", seed) for _ in range(3)]
    for info in prial.GAMES.values():
        short = {name: 2 for name in ("max_deals", "max_rounds") if name in info.options}
        result = prial.match(info, twins, deals=2, seed=1, chips=20, **short)
        assert [*result.by_deal.values()] == [(0, 0)] * 3, info
