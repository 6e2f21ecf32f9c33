"""Play in the terminal, through a pipe."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest
from helpers import STORED, dealt, play

import prial
from prial._cli.play.session import Session
from prial._cli.screen import Screen


@pytest.fixture
def self_playing(monkeypatch):
    """Answers each person's turn as the easy bot would, and other prompts with Enter."""
    turn, answers = Session._turn, []

    def answered_turn(session, game, seat):
        answers.append(str(prial.bot("easy", seed=1).act(game.view(seat))))
        turn(session, game, seat)

    monkeypatch.setattr(Session, "_turn", answered_turn)
    monkeypatch.setattr(Screen, "ask", lambda *_: answers.pop() if answers else "")


def ledger(path):
    return tomllib.loads(Path(path).read_text())["_evening"]


def resume_from(game):
    Path("game.toml").write_text(prial.dumps(game))
    return "resume", "game.toml"


@pytest.mark.usefixtures("self_playing")
@pytest.mark.parametrize("game", prial.GAMES)
def test_every_game_plays_at_a_full_table_in_eighty_columns(prial_command, game):
    info = prial.GAMES[game]
    short = ["-o", "max_deals=2"] if "max_deals" in info.options else []
    names = "A name that goes on for rather a long time,Bob"
    result = prial_command(
        "play", info.id, "-p", info.players[-1], "-n", names, "--games", 2, "--seed", 1, *short
    )
    assert (result.status, result.err) == (0, "")
    assert "Standings after 2 games" in result.out
    assert max(map(len, result.out.splitlines())) <= 80
    assert "\x1b" not in result.out


@pytest.mark.usefixtures("self_playing")
def test_an_evening_of_dealers_choice_tops_up_and_balances(prial_command):
    arguments = "play", "--dealers-choice", "--chips", 5, "--games", 12, "--seed", 2
    result = prial_command(*arguments)
    assert len(set(re.findall(r"Game \d+: ([\w' -]+?) -", result.out))) > 4
    assert re.findall(r"(\w+) ha\w+ the deal", result.out)[0] == "Cyril"
    assert "You have the deal. Choose the game." in result.out
    assert "up by" in result.out
    seats = ledger("data/last-evening.toml")["seats"]
    assert sum(seat["stack"] for seat in seats) == sum(seat["bought"] for seat in seats) > 20
    assert prial_command(*arguments).out == result.out


@pytest.mark.usefixtures("self_playing")
def test_a_winner_may_pass_the_largest_starting_stack(prial_command):
    assert (
        prial_command("play", "knock-poker", "--chips", 10**9, "--games", 3, "--seed", 1).status
        == 0
    )
    assert prial_command("resume", "--games", 1).status == 0
    assert max(seat["stack"] for seat in ledger("data/last-evening.toml")["seats"]) > 10**9


def test_the_menu_takes_a_number_a_name_and_options(prial_command):
    crash, guts = ([*prial.GAMES].index(it) + 1 for it in ("crash", "guts"))
    typing = ["99", "gutz", f"? {crash}", f"{guts} ghost = yes"]
    result = prial_command("play", "--seed", 1, typing=typing)
    numbered = f"numbered 1 to {len(prial.GAMES)}"
    for words in numbered, "Did you mean guts?", "Scoring", "Game 1: Guts", "ghost=true":
        assert words in result.words


def test_the_menu_offers_only_games_for_the_head_count(prial_command):
    result = prial_command("play", "-p", 6, typing=["crash"])
    assert result.out.count("Crash") == 1
    assert "Crash is for 2 to 4 players, not 6." in result.out


def test_a_turn_shows_prices_explains_mistakes_and_asks_again(prial_command):
    game = prial.new_game(
        "brag", players=2, names=["Ann", "Bob"], packs=[dealt("AsKsQs", "2c4d9h")]
    )
    result = prial_command(*resume_from(game), typing=["b 9", "", "?", "help", "log", "l"])
    blind, looked = result.words.split("You look.")
    assert "bet 1-5 costs 1-5" in blind
    assert "Cannot bet 9: the most is 5." in blind
    assert "Playing blind" in blind
    assert "As" not in blind
    assert "Your hand: As Ks Qs running flush (A-K-Q)" in looked
    assert "2c" not in result.out
    assert (result.status, result.err) == (0, "")


def test_a_saved_game_resumes_at_the_same_decision(prial_command):
    first = prial_command("play", "draw-poker", "--seed", 4, typing=["c", "save my game.toml", "q"])
    assert "prial resume 'my game.toml'" in first.words
    table = first.out[first.out.rindex("Pot ") : first.out.rindex("You> save")]
    assert table in prial_command("resume", "my game.toml").out
    assert "unfinished" in prial_command("replay", "my game.toml").out


def test_leaving_keeps_the_evening(prial_command):
    prial_command("play", "brag", "--seed", 3, typing=["f", "t"])
    result = prial_command("resume", typing=["f"])
    assert "Standings after 2 games" in result.out
    # A resumed evening has no seed, so the second game may go either way.
    chips, bought, net = map(int, re.findall(r"You +(\d+) +(\d+) +([-+]?\d+)", result.out)[-1])
    assert (bought, net) == (200, chips - 200)


def test_saving_asks_before_it_replaces_a_file_and_survives_a_bad_path(prial_command):
    Path("notes").write_text("mine")
    result = prial_command(
        "play", "guts", typing=["save notes", "n", "save no/such/folder", "scores"]
    )
    assert Path("notes").read_text() == "mine"
    assert "Cannot write" in result.out
    assert result.out.count("Standings") == 2


def test_resuming_a_bare_history_leaves_it_alone(prial_command):
    shutil.copy(STORED / "history-1-short.toml", "old.toml")
    result = prial_command("resume", "old.toml", "-n", "bob")
    assert "Bob> " in result.out
    assert Path("old.toml").read_text() == (STORED / "history-1-short.toml").read_text()


def test_a_stored_evening_opens_whole(prial_command):
    shutil.copy(STORED / "evening-1.toml", "evening.toml")
    assert "Your hand: 9c 5d" in prial_command("resume", "evening.toml").out
    now = tomllib.loads(Path("evening.toml").read_text())
    was = tomllib.loads((STORED / "evening-1.toml").read_text())
    assert now == was | {"options": was["options"] | {"wild": "none", "cap_wins": False}}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("[_evening]\nformat = 1", "[_evening]\nformat = 2", "newer"),
        ('"Ann", stack = 100', '"Ann", stack = 500', "chips do not add up"),
        ('name = "Ann"', 'name = "Al"', "not its game's players"),
        ("buy_in = 100", "buy_in = 0", "buy-in must be from 1"),
    ],
)
def test_a_damaged_evening_is_refused(prial_command, old, new, message):
    Path("evening.toml").write_text((STORED / "evening-1.toml").read_text().replace(old, new))
    result = prial_command("resume", "evening.toml")
    assert result.status == 2
    assert message in result.err


def test_a_player_who_declines_a_top_up_sits_out(prial_command):
    game = play(
        prial.new_game("brag", players=3, chips=[1, 9, 9], names=["A", "B", "C"]), "fold", "fold"
    )
    result = prial_command(*resume_from(game), "-n", "A,B", typing=["n"])
    assert "A has 0 chips" in result.out
    assert [seat["playing"] for seat in ledger("data/last-evening.toml")["seats"]] == [
        False,
        True,
        True,
    ]


def test_brag_keeps_its_unshuffled_pack_from_game_to_game(prial_command):
    game = play(prial.new_game("brag", players=2, packs=[""]), "fold")
    prial_command(*resume_from(game), "-n", "p1,p2")
    pack = tomllib.loads(Path("data/last-evening.toml").read_text())["packs"][0]
    assert pack.endswith("As 2c 2h 3c 2d 2s 3d")


def test_the_menu_searches_and_keeps_its_numbers(prial_command):
    high, low = (str([*prial.GAMES].index(it) + 1) for it in ("chicago", "low-chicago"))
    result = prial_command("play", typing=["face-down spade", low])
    found = result.out.split("face-down spade\n")[1].split("Game [")[0]
    assert re.findall(r"(\d+)\.  (.*?)  ", found) == [(high, "Chicago"), (low, "Low Chicago")]
    assert "Game 1: Low Chicago" in result.out


def test_a_name_in_figures_is_not_a_place_on_the_menu(prial_command):
    assert "Game 1: 999" in prial_command("play", typing=["999"]).out


def test_an_evening_keeps_its_recipes_when_their_files_are_gone(prial_command):
    Path("snap.toml").write_text('format = 1\nname = "Snap Two"\nsteps = "down 2"')
    prial_command("play", "snap.toml", typing=["g", "put and take", "save ours.toml", "q"])
    Path("snap.toml").unlink()
    result = prial_command("resume", "ours.toml", typing=["g", "snap two"])
    assert "Game 3: Put and Take" in result.out
    assert f"{len(prial.GAMES) + 1}. Snap Two" in result.words
    assert "Game 4: Snap Two" in result.out


def test_the_table_shows_what_is_face_up_and_wild(prial_command):
    game = prial.new_game("follow-the-queen", players=2, packs=["5c 2d 9h 3d Qs 5h"])
    words = prial_command(*resume_from(game)).words
    assert "Pot 2. Wild: queens, fives" in words
    assert "p2 99 5h* ?? ??" in words
    assert "Your hand: 9h 5c*, and face up Qs* three of a kind (9-9-9)" in words


def test_a_cross_is_drawn_as_one(prial_command):
    pack = dealt("2c3c4c5c7d", "2h3h4h5h7s") + " As Ks Qs Js"
    game = play(prial.new_game("iron-cross", players=2, packs=[pack]), *["check"] * 8)
    drawn = "across or down:\n      As\n  Qs  ..  Js\n      Ks\n"
    assert drawn in prial_command(*resume_from(game)).out
