"""Matches on worker processes."""

import multiprocessing
import os
import re
import subprocess
import sys
from multiprocessing.process import BaseProcess
from pathlib import Path

import pytest

import prial
from prial._matches.plan import make_plan
from prial._matches.running import run_match, runner_for
from prial._processes import start_pool


@pytest.mark.slow
def test_a_seed_gives_one_result_on_any_number_of_workers():
    def result(seed, workers):
        bots = ["own:Coin", "easy", "random"]
        return prial.match("guts", bots, deals=70, seed=seed, workers=workers, max_deals=2)

    assert result(5, 1) == result(5, 2) == result(5, 3)
    assert result(5, 1).by_deal != result(6, 1).by_deal
    assert not multiprocessing.active_children()


def test_workers_have_one_blas_thread_and_the_caller_keeps_its_own(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    before = dict(os.environ)
    assert prial.match("guts", ["own:OneThread", "tight"], deals=2, workers=2).games == 4
    assert dict(os.environ) == before


def test_workers_report_the_same_fault_and_its_history_shows_it(fault):
    message, history = fault(workers=2)
    assert (message, history) == fault(workers=1)
    game, seat = prial.loads(history), int(re.search(r"\(p(\d)\)", message)[1]) - 1
    assert seat in game.to_act
    assert str(max(game.view(seat).hand)).startswith("A")


def test_a_pool_is_fit_for_use_after_a_fault_or_a_death():
    def result(bot, runner):
        return run_match(make_plan("guts", [bot, "tight"], 20, 1, 100, {}), runner)

    with runner_for(2) as pool, runner_for(1) as here:
        with pytest.raises(prial.MatchError):
            result("own:illegal", pool)
        with pytest.raises(prial.PrialError, match="A worker died, with status 7"):
            result("own:dies", pool)
        for bot in "caller", "random":
            assert result(bot, pool) == result(bot, here)


def test_a_worker_that_is_still_starting_when_the_pool_stops_says_nothing(monkeypatch, capfd):
    # As on a busy machine, it gets as far as it can before it is told to end.
    monkeypatch.setattr(BaseProcess, "terminate", lambda it: it.join(60))
    pool = start_pool(1)
    pool.stop()
    pool.join()
    assert capfd.readouterr().err == ""


def test_a_script_without_its_main_guard_is_told_of_the_death():
    Path("script.py").write_text(
        "import prial\nprial.match('guts', ['easy', 'easy'], deals=999, workers=2)"
    )
    done = subprocess.run([sys.executable, "script.py"], capture_output=True, text=True, timeout=60)
    assert "PrialError: A worker died before it had any deals" in done.stderr


def test_a_factory_that_workers_cannot_find(monkeypatch):
    factory = type("Unseen", (), {"__module__": "os"})
    monkeypatch.setattr(os, "Unseen", factory, raising=False)
    with pytest.raises(prial.PrialError, match="must be at the top level of a module"):
        prial.match("guts", [factory, "easy"], deals=2, workers=2)


def test_importing_prial_loads_nothing_that_only_a_match_needs():
    heavy = {"multiprocessing", "pebble", "dask", "distributed", "matplotlib"}
    code = f"import prial, sys; prial.match; print(*{heavy} & {{*sys.modules}})"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""
