"""`prial games`, `rules` and `rank`."""

import json
from itertools import product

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
    assert "Twos are wild." in result.words
    assert "Playing blind" not in result.words


def test_rank(prial_command):
    assert prial_command("rank", "a♠", "2S", "3-s").out.startswith(
        "As 2s 3s: running flush (3-2-A)"
    )
    data = json.loads(prial_command("rank", "5s5h2d", "-o", "wild=deuces", "--json").out)
    assert (data["kind"], data["cards"]) == ("prial", ["5s", "5h", "2d"])


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("5 card brag", ["five-card-brag"]),
        ("no limit hold em", ["no-limit-holdem"]),
        ("criss cross", ["iron-cross"]),
        ("cincinatti", ["cincinnati"]),
        ("Omaha", ["omaha", "omaha-high-low"]),
        ("spade half", ["chicago", "low-chicago"]),
        ("crash -p 5", ["nine-card-crash"]),
    ],
)
def test_games_are_found_by_name_or_description(prial_command, words, found):
    data = json.loads(prial_command("games", *words.split(), "--json").out)
    assert [game["id"] for game in data] == found


def test_a_search_may_find_nothing(prial_command):
    assert "no game like 'whist' for 4 players" in prial_command("games", "whist", "-p", 4).err


@pytest.mark.parametrize(
    "cards",
    [
        ["As 2d 3h Kc", "--shared", "4s 5d Kd 8h 9c"],
        ["As", "2d", "3h", "Kc", "--shared", "4s", "5d", "Kd", "8h", "9c"],
        ["As2d3hKc", "--shared=4s", "5d", "Kd", "--shared", "8h", "9c"],
        ["--shared", "4s 5d Kd 8h 9c", "As", "2d", "3h", "Kc"],
    ],
)
def test_rank_names_both_halves_and_the_cards_that_make_them(prial_command, cards):
    assert prial_command("rank", "-g", "omaha-high-low", *cards).words == (
        "As 2d 3h Kc with 4s 5d Kd 8h 9c: pair of kings (K-K-A-9-8), in Omaha High-Low"
        " Made of As Kd Kc 9c 8h. For the low half: low of 8-5-4-2-A Made of As 8h 5d 4s 2d."
    )


def test_rank_follows_the_cut(prial_command):
    hand = "rank", "As 7d 3h", "-g", "teen-patti-joker"
    assert "with --cut" in prial_command(*hand).words
    assert prial_command(*hand, "--cut", "7c").words.endswith(
        "sequence (3-2-A), one wild, in Teen Patti Joker Made of As 7d 3h, with 7d wild."
    )


@pytest.mark.parametrize(
    ("command", "game"),
    [*product(["rank", "odds"], ["holdem", "friday.toml"]), ("advise", "friday.toml")],
)
def test_a_game_among_the_cards_is_sent_to_its_flag(prial_command, command, game):
    assert f"--game {game}" in prial_command(command, game, "As", "Kd").err
