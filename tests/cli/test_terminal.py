"""Play on a real pseudo-terminal."""

import re
from pathlib import Path

import pytest
from commands import in_a_terminal, posix_only, prial_after
from helpers import dealt

import prial
from prial._cli.screen import Screen

pytestmark = posix_only
COLOUR = re.compile(r"\x1b\[[0-9;]*m")
WIPE = "\x1b[3J"


def spawn(*arguments, **variables):
    no_pauses = prial_after("import time; time.sleep = lambda _: None")
    return in_a_terminal(" ".join(arguments), no_pauses, **variables)


@pytest.mark.parametrize(("variables", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
@pytest.mark.parametrize("key", ["c", "d"])
def test_colour_and_leaving(variables, coloured, key):
    with spawn("play", "guts", "--seed", "1", **variables) as terminal:
        terminal.expect_exact("You> ")
        assert bool(COLOUR.search(terminal.before)) == coloured
        assert re.search("[♠♥♦♣]", terminal.before)
        terminal.sendcontrol(key)
        farewell = terminal.read()
        assert terminal.wait() == 0
    assert "Standings" in farewell
    assert "Traceback" not in farewell


def test_a_doubled_enter_does_not_show_the_next_hand():
    with spawn("play", "guts", "-n", "Ann,Bob") as terminal:
        terminal.expect_exact("screen> ")
        terminal.sendline()
        terminal.expect_exact("Ann> ")
        terminal.send("in\n\n")
        terminal.expect_exact("screen> ")
        terminal.sendline("q")
        assert "Bob's turn" not in terminal.read()


def test_people_at_one_keyboard_never_share_a_screen():
    pack = dealt("AsKsQsJs9s", "2h4h6h8hTh", stock="3s 3h")
    Path("game.toml").write_text(
        prial.dumps(prial.new_game("draw-poker", players=2, names=["Ann", "Bob"], packs=[pack]))
    )
    turns = [
        ("Ann", "c"),
        ("Bob", "c"),
        ("Ann", "d 9"),
        ("Bob", "d 2h"),
        ("Ann", "b"),
        ("Bob", "f"),
    ]
    with spawn("resume", "game.toml", "-n", "Ann,Bob") as terminal:
        seen = ""
        for name, entry in turns:
            while terminal.expect_exact([f"{name}> ", "screen> ", "your cards> "]):
                seen += terminal.before
                terminal.sendline()
            seen += terminal.before
            terminal.sendline(entry)
        terminal.expect_exact("Next> ")
        seen += terminal.before
    screens = [COLOUR.sub("", screen) for screen in seen.split(WIPE)]
    assert any("You draw 3♠" in screen for screen in screens)
    for screen in screens:
        assert ("♠" in screen, "♥" in screen) == ("Ann's turn" in screen, "Bob's turn" in screen)
        assert not ("Pass the keyboard" in screen and "'s turn" in screen)


def test_the_old_windows_console_is_cleared_by_its_own_command(monkeypatch, capsys):
    commands = []
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: True)
    monkeypatch.setattr("os.system", commands.append)
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    Screen().wipe()
    assert (commands, capsys.readouterr().out) == (["cls"], "")
