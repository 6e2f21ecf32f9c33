"""The script that plays one bot against all the others."""

import re
import runpy
import subprocess
import sys

import pytest
from helpers import ROOT

import prial


@pytest.mark.slow
def test_it_tabulates_the_matches_that_apply():
    flags = "--bot caller --games guts --players 4 --opponents easy blind --workers 2 --scale 0.01"
    command = [sys.executable, ROOT / "benchmarks" / "bots.py", *flags.split()]
    out = subprocess.check_output(command, text=True)
    figure = re.search(r"guts, 4 players, against easy +(\S+ ± \S+) +loss", out)[1]
    assert f"| Game | Players | easy |\n|---|--:|--:|\n| guts | 4 | **{figure} (loss)** |" in out
    assert "Losses: 1 of 1" in out
    assert f"- 4 players, against easy: {figure}" in out


def test_every_game_with_decisions_has_a_seed_of_its_own(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    schedule = runpy.run_path(str(ROOT / "benchmarks" / "bots.py"))["SCHEDULE"]
    assert {*schedule} == {*prial.GAMES} - {"put-and-take"}
    assert len({seed for seed, *_ in schedule.values()}) == len(schedule)
