"""The architecture page's game, added as one file to a copy of the package, works everywhere."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, dealt
from servers import serve

import prial

GAME = "kitchen-holdem"


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    shutil.copytree(Path(prial.__file__).parent, folder / "prial")
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    (source,) = re.findall("```python\n(.*?)```", page, re.S)
    (folder / "prial" / "_games" / "kitchen_holdem.py").write_text(source, encoding="utf-8")
    return {**os.environ, "PYTHONPATH": str(folder), "XDG_DATA_HOME": str(folder)}


def python(environment, *arguments, typing=""):
    done = subprocess.run(
        [sys.executable, *arguments], input=typing, env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return " ".join(done.stdout.split())


def test_its_rules_and_the_terminal(environment, tmp_path):
    pack = dealt("9h 8h", "As Ad", stock="7h 6h Ac 5h 2d")
    (tmp_path / "game.toml").write_text(
        f'format = 1\ngame = "{GAME}"\nstarting_stacks = [9, 9]\npacks = ["{pack}"]\n'
        f"actions = {['p1 check', 'p2 check'] * 3}\nfinishing_stacks = [10, 8]"
    )
    told = python(environment, "-m", "prial", "replay", "game.toml", "--seat", "spectator")
    assert "p1 has the best hand: a straight flush beats three of a kind" in told
    played = python(
        environment,
        "-m",
        "prial",
        "play",
        "kitchen holdem",
        "--games",
        "1",
        typing="?\n" + "c\n" * 20,
    )
    assert "The dealer turns up three cards, for all to use" in played
    assert "Standings after 1 game" in played


@pytest.mark.slow
def test_the_page(environment, visitor, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", environment["PYTHONPATH"])
    with serve("--pace", "0") as (_, served, _):
        ann = visitor(port=served.port).sit(served.playing(GAME, people=1, bots=2)[0])
        assert ann.wait() == "bet"
        assert ann.play_out() > 0
        ann.visit(f"learn/{GAME}")
        ann.sees("for all to use")
        ann.page.wait_for_selector(".judged")
        ann.page.goto("about:blank")
