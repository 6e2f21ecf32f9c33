"""`prial games`, `rules` and `rank`."""

import json

import pytest

import prial


def test_games(prial_command):
    listed = prial_command("games").out
    assert all(game in listed for game in prial.GAMES)
    data = json.loads(prial_command("games", "--json").out)
    assert [game["id"] for game in data] == list(prial.GAMES)
    assert data[0]["options"]["limit"]["default"] == 10


@pytest.mark.parametrize("game", prial.GAMES)
def test_rules_fit_eighty_columns(prial_command, game):
    result = prial_command("rules", game)
    assert max(map(len, result.out.splitlines())) <= 80
    assert all(f"{name}=" in result.out for name in prial.GAMES[game].options)
    assert json.loads(prial_command("rules", game, "--json").out)["sections"]


def test_rules_follow_the_options(prial_command):
    result = prial_command("rules", "Three", "Card", "Brag", "-o", "WILD=Deuces", "-o", "blind=no")
    assert "The twos are wild." in result.words
    assert "Playing blind" not in result.words


def test_rank(prial_command):
    assert prial_command("rank", "a♠", "2S", "3-s").out.startswith(
        "As 2s 3s: running flush (3-2-A)"
    )
    data = json.loads(prial_command("rank", "5s5h2d", "-o", "wild=deuces", "--json").out)
    assert (data["kind"], data["cards"]) == ("prial", ["5s", "5h", "2d"])
