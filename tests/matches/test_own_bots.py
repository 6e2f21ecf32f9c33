"""Bots that print, raise or cannot be used."""

import json
import subprocess
from pathlib import Path

import pytest
from commands import PRIAL

import prial


@pytest.mark.parametrize("workers", [1, 2])
def test_what_a_bot_prints_stays_out_of_the_json(workers):
    line = f"match guts -b own:Chatty,tight -o max_deals=1 --deals 2 --json --workers {workers}"
    done = subprocess.run([*PRIAL, *line.split()], capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["games"] == 4
    assert {"by print", "by descriptor", "by a child"} <= {*done.stderr.splitlines()}


@pytest.mark.parametrize(
    ("factory", "words"),
    [
        ("Raises", "raised ZeroDivisionError: division by zero (own.py, line"),
        ("illegal", "played illegally. Cannot bet 3"),
        ("silent", "not None"),
        ("malformed", "is not a verb"),
        ("exits", "raised SystemExit: 3"),
        ("actless", "has no attribute 'act'"),
    ],
)
def test_a_faulty_bot_is_reported_with_its_history(match, prial_command, factory, words):
    Path("match-error-1.toml").write_text("an earlier one")
    result = match(f"guts -b own:{factory},caller --seed 1 --workers 1")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert f"of seed 1, own:{factory} (p" in result.err
    assert words in result.err
    assert result.err.endswith("prial replay match-error-2.toml\n")
    assert prial_command("replay", "match-error-2.toml").status == 0
    assert Path("match-error-1.toml").read_text() == "an earlier one"


@pytest.mark.parametrize(
    ("bots", "words"),
    [
        ("easy", "must be a list"),
        ([3, 4], "A bot is a name"),
        ([lambda: None, "easy"], "top level"),
    ],
)
def test_the_call_refuses_bad_bots(bots, words):
    with pytest.raises(prial.PrialError, match=words):
        prial.match("guts", bots, deals=2, workers=2)


@pytest.mark.parametrize(
    ("given", "advice"),
    [(lambda observation: 0, "as_bot"), ("mybot.py", "such as mybot:make")],
    ids=["policy", "file"],
)
def test_a_near_miss_is_told_the_way(tmp_path, given, advice):
    (tmp_path / "mybot.py").write_text("")
    with pytest.raises(prial.PrialError, match=advice):
        prial.match("guts", [given, "easy"], deals=2)
