"""The flags and reports of `prial match`."""

import csv
import json
import re
import shutil
import signal
import statistics
import sys
from pathlib import Path

import pytest
from commands import in_a_terminal, posix_only

from prial._bots import LEVELS


def test_a_drawn_seed_is_printed_and_repeats_the_match(match):
    line = "brag -b easy,random --deals 5 --workers 1"
    first = match(line)
    assert (first.status, first.err) == (0, "")
    assert match(f"{line} --seed {re.search('seed ([0-9]+)', first.words)[1]}") == first
    assert match(line) != first


def test_seats_and_defaults(match):
    def played(line):
        return json.loads(match(f"{line} --deals 2 --workers 1 --json").out)

    assert played("brag")["bots"] == [LEVELS[-1], LEVELS[0]]
    filled = played("-g brag -b Tight,blind -b caller -p 4 --chips 20")
    assert filled["bots"] == ["tight", "blind", "caller", "caller"]
    assert (filled["options"]["shuffle"], filled["chips"]) == ("always", 20)
    assert played("brag -b caller -o shuffle=prial")["options"]["shuffle"] == "prial"
    assert "blind does not apply" in match("guts -b blind,easy --deals 2 --workers 1").words


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "Name one game"),
        ("guts -g brag", "Name one game"),
        ("guts -b maniak", "Did you mean maniac?"),
        ("guts -b easy,", "Unknown bot: ''"),
        ("guts -b own.py:Coin", "as module:factory"),
        ("guts -b absent:make", "No module named 'absent'"),
        ("guts -b broken:make", "(broken.py, line 1)"),
        ("guts -b own:absent", "has no attribute 'absent'"),
        ("guts -b own:number", "must be a function or class"),
        ("guts -b own:needy", "must need no arguments"),
        ("guts -b easy,easy,easy -p 2", "3 bots are named"),
        ("guts -p 99999999999", "for 2 to 10 players"),
        ("guts --deals 1", "deals must be from 2"),
        ("guts --chips 0", "needs 1 chip"),
        ("guts --workers 0", "Workers must be from 1"),
        ("guts --workers 2 --scheduler=", "not both"),
        ("guts --scheduler=", "named by its address"),
        ("guts --csv absent/deals.csv", "Cannot write"),
        ("guts --csv .", "not an ordinary file"),
        ("guts --plot absent/match.png", "Cannot write"),
        ("guts --plot match.doc", "must end in .png"),
        ("guts --plot same.png --csv ./same.png", "different files"),
    ],
)
def test_bad_input_is_refused_before_play(match, monkeypatch, line, words):
    Path("broken.py").write_text("def make(:")
    monkeypatch.setattr("prial._cli.commands.match.run_match", lambda *_: pytest.fail("play began"))
    result = match(line)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert words in result.err


@pytest.mark.parametrize(
    ("module", "flag", "extra"),
    [("matplotlib.figure", "--plot match.png", "plot"), ("distributed", "--scheduler x", "dask")],
)
def test_a_missing_extra_is_named(match, monkeypatch, module, flag, extra):
    monkeypatch.setitem(sys.modules, module, None)
    result = match(f"guts -b own:illegal {flag}")
    assert result.status == 2
    assert f'pip install ".[{extra}]"' in result.err


@pytest.mark.extra
def test_the_csv_and_the_plot(match):
    shutil.copy("own.py", "=$^$.py")
    line = "guts -b =$^$:Coin,easy --deals 9 --workers 1 --json --csv deals.csv --plot match.png"
    means = json.loads(match(line).out)["means"]
    rows = [*csv.DictReader(Path("deals.csv").read_text().splitlines())]
    assert [row["bot"] for row in rows] == ["'=$^$:Coin", "easy"] * 9
    assert statistics.mean(float(it["chips"]) for it in rows[1::2]) == pytest.approx(means["easy"])
    assert Path("match.png").read_bytes().startswith(b"\x89PNG")
    match("guts -b tight,caller --deals 2 --workers 1 --plot match.svg")
    assert "tight: " in Path("match.svg").read_text(encoding="utf-8")


@posix_only
def test_a_terminal_shows_progress_and_ctrl_c_leaves_cleanly():
    with in_a_terminal("match guts -b own:stuck,easy --deals 77 --seed 3 --workers 2") as terminal:
        terminal.expect("Seed 3.*0/77")
        terminal.expect("stuck")
        terminal.sendintr()
        assert "Traceback" not in terminal.read()  # which ends only when every worker has gone
        assert terminal.wait() == 128 + signal.SIGINT
