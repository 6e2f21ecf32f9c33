"""`prial replay`."""

import json
from pathlib import Path

import pytest
from helpers import STORED, dealt, play

import prial

SHORT = STORED / "history-1-short.toml"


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
            "Nobody beats the ghost. p1 pays 2 to refill",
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


def test_only_the_reader_is_you(prial_command):
    game = prial.new_game("brag", players=2, names=["You", "Alf"], packs=[""])
    Path("game.toml").write_text(prial.dumps(play(game, "fold")))
    assert "You fold. Alf wins" in prial_command("replay", "game.toml").words
    assert '"You" folds. You win' in prial_command("replay", "game.toml", "--seat", "alf").words
