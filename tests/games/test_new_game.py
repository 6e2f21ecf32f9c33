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

GAME = "four-card-brag"
TIE = dealt("Kc Kd 4h 9s", "Kh Ks 4d 2c")


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    shutil.copytree(Path(prial.__file__).parent, folder / "prial")
    page = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    (source,) = re.findall("```python\n(.*?)```", page, re.S)
    (folder / "prial" / "_games" / "four_card_brag.py").write_text(source, encoding="utf-8")
    return {**os.environ, "PYTHONPATH": str(folder), "XDG_DATA_HOME": str(folder)}


def python(environment, *arguments, typing=""):
    done = subprocess.run(
        [sys.executable, *arguments], input=typing, env=environment, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return " ".join(done.stdout.split())


def test_its_rules_and_the_terminal(environment, tmp_path):
    (tmp_path / "tie.toml").write_text(
        f'format = 1\ngame = "{GAME}"\nstarting_stacks = [9, 9]\npacks = ["{TIE}"]\n'
        'actions = ["p1 discard 9s", "p2 discard 2c", "p1 bet 1", "p2 bet 1", "p1 see"]\n'
        "finishing_stacks = [11, 7]"
    )
    told = python(environment, "-m", "prial", "replay", "tie.toml", "--seat", "spectator")
    assert "p1 has the best discard: the nine beats the two" in told
    typing = "?\n" + "".join(f"d {rank}{suit}\n" for rank in "23456789TJQKA" for suit in "cdhs")
    played = python(
        environment, "-m", "prial", "play", "4 card brag", "--games", "1", typing=typing + "f\n"
    )
    assert "dealt four cards, and all discard one" in played
    assert "Standings after 1 game" in played


DOORS = f"""
from random import Random
import prial, pyspiel, prial.research.openspiel
from pettingzoo.test import api_test
from prial.research.pettingzoo import env

assert prial.rank("3s3d3c", "{GAME}") > prial.rank("AsAdAc", "{GAME}")
for seed, options in enumerate([{{}}, {{"blind": True}}, {{"wild": "joker"}}] * 2):
    game = prial.new_game("{GAME}", players=3, chips=12, seed=seed, **options)
    while not game.is_over:
        view = game.view(seat := game.to_act[0])
        assert view.sample_game(Random(1)).view(seat) == view
        game.apply(seat, prial.bot(["easy", "medium", "hard"][seat], seed).act(view))
    assert prial.loads(prial.dumps(game)).stacks == game.stacks

tie = prial.new_game("{GAME}", players=2, packs=["{TIE}"], shuffle="prial")
assert str(prial.advise(tie.view(0)).choices[0].action) in ("discard 4h", "discard 9s")
for action in "discard 9s", "discard 2c", "bet 1", "see":
    tie.apply(tie.to_act[0], action)
assert tie.view(None).sample_game(Random(1)).view(None) == tie.view(None)
assert tie.next_game().to_act
pyspiel.random_sim_test(pyspiel.load_game("prial_four_card_brag"), 5, True, False)
api_test(env("{GAME}", players=4), 50)
"""


@pytest.mark.extra
def test_the_bots_the_coach_and_the_adapters(environment):
    assert "Passed API test" in python(environment, "-W", "ignore", "-c", DOORS)


def test_the_page(environment, visitor, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", environment["PYTHONPATH"])
    with serve("--pace", "0") as (_, served, _):
        ann = visitor(port=served.port).sit(served.playing(GAME, people=1, bots=2)[0])
        assert ann.wait() == "discard"
        assert ann.play_out() > 0
        ann.visit(f"learn/{GAME}")
        ann.sees("the higher discard wins")
        ann.page.wait_for_selector(".judged")
        ann.page.goto("about:blank")
