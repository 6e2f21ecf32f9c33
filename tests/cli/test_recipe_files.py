"""A recipe's file wherever a command takes a game, and options as people type them."""

import json
from pathlib import Path

import pytest

from prial._settings import split_settings

RECIPE = """format = 1
name = "Gran's Game"
steps = ["down 2", "cut 1", "bet", "shared 3", "bet"]

[options]
wild = "cut"
"""


@pytest.mark.parametrize("name", ["gran.toml", "gran", "my  game.txt", "a=b.toml", "./guts"])
def test_a_file_is_a_game(prial_command, name):
    Path(name).write_text(RECIPE, encoding="utf-16")
    data = json.loads(prial_command("rules", name, "ante=3", "--json").out)
    assert (data["name"], data["in_force"]["ante"]) == ("Gran's Game", 3)
    assert "Gran's Game" in prial_command("rules", "--game", name).out


def test_a_file_does_not_hide_a_game_of_its_name(prial_command):
    Path("guts").write_text(RECIPE, encoding="utf-8")
    assert json.loads(prial_command("rules", "guts", "--json").out)["id"] == "guts"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("lost.toml", "Cannot read lost.toml: no such file"),
        ("folder/lost", "no such file"),
        ("folder", "Cannot read folder: "),
        ("notepad.toml", "Did you mean notepad.toml.txt?"),
        ("huge.toml", "huge.toml: A recipe may be at most 3,000 bytes"),
        ("empty.toml", "empty.toml: This is not a recipe"),
        ("wrong.toml", "wrong.toml: Step 4: Unknown step: 'shard'"),
        ("bare.toml", "with words in quotation marks"),
        ("gutz", "Unknown game: 'gutz'. Did you mean guts?"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(prial_command, name, cause):
    Path("folder").mkdir()
    Path("empty.toml").touch()
    Path("bare.toml").write_text(RECIPE.replace('"cut"', "cut"), encoding="utf-8")
    Path("notepad.toml.txt").write_text(RECIPE, encoding="utf-8")
    Path("wrong.toml").write_text(RECIPE.replace("shared", "shard"), encoding="utf-8")
    with Path("huge.toml").open("wb") as file:
        file.truncate(2**32)
    result = prial_command("rules", name)
    assert result.status == 2
    assert cause in result.err


@pytest.mark.parametrize(
    ("typed", "wild"),
    [
        (["-o", "wild=3,9"], "3,9"),
        (["wild=3+9"], "3,9"),
        (["wild=3,", "9", "ante=2"], "3,9"),
        (["wild=black twos"], "2c,2s"),
        (["-o", 'wild="black twos"'], "2c,2s"),
    ],
)
def test_wild_cards_as_typed(prial_command, typed, wild):
    data = json.loads(prial_command("rules", "draw", "poker", *typed, "--json").out)
    assert data["in_force"]["wild"] == wild


@pytest.mark.parametrize(
    "line",
    [
        "draw poker wild=black twos ante=2",
        'draw poker -o wild = "black twos" -o ante=2',
        "wild='black twos' ante=2 draw poker",
        '"draw poker" "wild=black twos" ante=2',
        "draw poker wild=\u201cblack twos\u201d ante=2",
    ],
)
def test_a_line_at_the_menu(line):
    assert split_settings(line) == ("draw poker", ["wild=black twos", "ante=2"])
