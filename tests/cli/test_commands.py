"""`prial games`, `rules`, `rank` and `replay`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import STORED, dealt, play

import prial

SHORT = STORED / "history-1-short.toml"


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


def test_replay_of_the_whole_table(prial_command):
    words = prial_command("replay", SHORT).words
    assert "Cy is dealt 9h 5c 3d." in words
    assert "Bob pays 4 to see." in words
    assert "Ann has the best hand: a running flush beats a pair. Ann wins 13" in words
    assert json.loads(prial_command("replay", SHORT, "--json").out)["stacks"] == [58, 43, 49]


@pytest.mark.parametrize("seat", ["p1", "bob", "Cy", "spectator"])
def test_replay_from_a_seat_never_shows_a_blind_folded_hand(prial_command, seat):
    for flags in [], ["--json"]:
        told = prial_command("replay", SHORT, "--seat", seat, *flags).out
        assert "As Ks Qs" in told
        assert not any(card in told for card in ("9h", "5c", "3d"))


@pytest.mark.parametrize(
    ("game", "options", "pack", "actions", "told"),
    [
        (
            "brag",
            {"blind": False},
            dealt("AsKd9c", "AhKc9d"),
            ["bet 1", "see"],
            "p2 loses, as the challenger does on a tie",
        ),
        (
            "brag",
            {"blind": False},
            dealt("3s3d3c", "AhAcAd"),
            ["bet 1", "see"],
            "threes are the top prial",
        ),
        (
            "brag",
            {"blind": False, "wild": "deuces"},
            dealt("4s4d4c", "5h5c2d"),
            ["bet 1", "see"],
            "the prial with fewer wild cards wins",
        ),
        (
            "brag",
            {"blind": False},
            dealt("9s9dKc", "9h9cQd"),
            ["bet 1", "see"],
            "the odd card decides",
        ),
        (
            "brag",
            {"chips": [2, 9]},
            "",
            ["bet 1", "bet 1", "cover"],
            "p1 bets 1, blind, all in. p2 bets 1, blind. p1 covers",
        ),
        (
            "bragg",
            {},
            dealt("2s3sKd", "2h3hKs"),
            [],
            "p1 has the highest face-up card: a tie goes to the elder hand",
        ),
        (
            "guts",
            {"ghost": True},
            dealt("Ks9d", "2h3h", stock="Kh9c"),
            ["in", "out"],
            "Nobody beats the ghost. p1 pays 2 to match",
        ),
        ("crash", {}, "2c 3c 2d 3d 2h 3h 2s 3s", [], "p2 shows 3s 3h 3d 3c: four of a rank"),
        (
            "seven-card-brag",
            {},
            dealt("AsKsQs7c7d2h9c", "2c3d5h8c9dJhKc"),
            ["set AsKsQs 7c7d2h", "set KcJh9d 8c5h3d"],
            "p2 has nothing as good",
        ),
    ],
)
def test_replay_says_why(prial_command, game, options, pack, actions, told):
    Path("game.toml").write_text(
        prial.dumps(play(prial.new_game(game, players=2, packs=[pack], **options), *actions))
    )
    assert told in prial_command("replay", "game.toml").words


def test_names_are_never_markup(prial_command):
    Path("game.toml").write_text(
        prial.dumps(prial.new_game("guts", players=2, names=["[red]A[/]", ":smile: {x}"]))
    )
    words = prial_command("replay", "game.toml").words
    assert "[red]A[/] is dealt" in words
    assert ":smile: {x} is dealt" in words


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rules gutz", "Did you mean guts?"),
        ("rules", "Name a game"),
        ("rules guts -o gost=true", "Did you mean ghost?"),
        ("rules guts -o ghost=maybe", "ghost must be true or false, not 'maybe'"),
        ("rules guts -o ante", "as in ante=1"),
        ("rules guts -o ante=two", "ante must be a whole number, not 'two'"),
        ("rules guts -o ante=1 -o ante=2", "given twice"),
        ("rank As As Kd", "The card As is given twice."),
        ("rank", "Missing argument"),
        ("replay nowhere.toml", "Cannot read nowhere.toml: no such file"),
        ("replay .", "Cannot read ."),
        ("play crash --players 5", "Crash is for 2 to 4 players, not 5."),
        ("play --players 40", "from 2 to 17"),
        ("play --players many", "--players"),
        ("play bragg --chips 2", "needs 3 chips to start, and you have 2."),
        ("play --bots eazy", "Did you mean easy?"),
        ("play -n A -n A", "Two players are called 'A'."),
        ("play -n A,B,C -p 2", "3 people are named"),
        ("play -o ante=2", "Options belong to a game"),
        ("play guts --dealers-choice", "not both"),
        ("play --sed 1", "--seed"),
        ("resume", "There is no evening to resume."),
        ("plya", "play"),
        ("guts", "prial play guts"),
        ("play guts gost=true", "Did you mean ghost?"),
    ],
)
def test_bad_input_exits_with_one_message(prial_command, arguments, message):
    result = prial_command(*arguments.split())
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def test_a_huge_file_is_refused_unread(prial_command):
    with Path("huge.toml").open("wb") as file:
        file.truncate(2**32)
    assert "at most 10 MB" in prial_command("replay", "huge.toml").err


def test_a_terminal_that_lacks_a_letter_is_no_crash():
    command = [sys.executable, "-m", "prial", "rules", "brag"]
    done = subprocess.run(
        command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"Playing blind" in done.stdout


def test_a_reader_may_stop_early():
    command = [sys.executable, "-m", "prial", "rules", "brag"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
