"""Matches, the sparring styles, and the benchmark that uses them."""

import csv
import json
import multiprocessing
import os
import re
import runpy
import signal
import socket
import statistics
import subprocess
import sys
from pathlib import Path
from random import Random

import pexpect
import pytest
from helpers import ROOT, dealt, play, random_game

import prial
from prial._bots import LEVELS
from prial._bots.styles import STYLES
from prial._engine.rules import rules_for
from prial._matches.intervals import critical_t
from prial._matches.plan import make_plan
from prial._matches.running import run_match, runner_for

OWN_BOTS = """
import os, random, sys, threading
import prial

class Coin:
    def __init__(self, seed):
        self.rng = random.Random(seed)
    def act(self, view):
        return self.rng.choice(["in", "out"])

class Chatty:
    def act(self, view):
        print("thinking")
        return prial.Action("in")

class OneThread:
    def act(self, view):
        assert os.environ["OPENBLAS_NUM_THREADS"] == os.environ["OMP_NUM_THREADS"] == "1"
        return "in"

class Raises:
    def act(self, view):
        return "in" if max(view.hand) < 48 else 1 / 0

def answering(answer):
    return lambda: type("Bot", (), {"act": lambda self, view: answer()})()

def stick():
    print("stuck", flush=True)
    threading.Event().wait()

illegal, silent = answering(lambda: "bet 3"), answering(lambda: None)
malformed = answering(lambda: prial.Action(["in"]))
exits, dies = answering(lambda: sys.exit(3)), answering(lambda: os._exit(7))
stuck = answering(stick)
actless, needy, number = lambda: 3, lambda size: None, 3
"""


@pytest.fixture(autouse=True)
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "own.py").write_text(OWN_BOTS)
    monkeypatch.setattr("sys.path", [*sys.path])
    yield
    sys.modules.pop("own", None)


@pytest.fixture
def match(prial_command):
    return lambda line: prial_command("match", *line.split())


def spy(log):
    """A factory whose bots are always in, and note their seed, seat and first hand."""

    class Spy:
        def __init__(self, seed):
            self.seed = seed

        def act(self, view):
            if view.deal == 1:
                log.append((view.seat, self.seed, view.hand))
            return "in"

    return Spy


def test_each_bot_holds_each_hand_with_that_seats_seed():
    logs = [], [], []
    result = prial.match("guts", [*map(spy, logs)], deals=4, seed=1, max_deals=1)
    assert result.bots == ("Spy", "Spy #2", "Spy #3")
    assert sorted(logs[0]) == sorted(logs[1]) == sorted(logs[2])
    assert len({seed for _, seed, _ in logs[0]}) == result.games == 12
    assert {*result.means.values(), *result.margins.values()} == {0}


@pytest.mark.parametrize(
    ("bots", "rotations"),
    [("easy easy easy", 1), ("easy caller easy caller", 2), ("easy caller caller caller", 4)],
)
def test_identical_rotations_are_played_once(bots, rotations):
    assert prial.match("guts", bots.split(), deals=2, max_deals=2).games == 2 * rotations


def test_the_figures_agree_with_games_played_directly():
    bots, deals = ["tight", "caller", "caller"], 5
    plan, figures = make_plan("draw-poker", bots, deals, 7, 30, {}), []
    for deal in range(deals):
        won = 0
        for mine in range(3):
            game = prial.new_game("draw-poker", players=3, chips=30, seed=plan.deal_seed(deal))
            seated = [
                STYLES["tight" if seat == mine else "caller"](Random(plan.bot_seed(deal, seat)))
                for seat in range(3)
            ]
            while not game.is_over:
                play(game, seated[game.to_act[0]].act(game.view(game.to_act[0])))
            won += game.stacks[mine] - 30
        figures.append(won / 3)
    result = prial.match("draw-poker", bots, deals=deals, seed=7, chips=30)
    assert result.by_deal["tight"] == tuple(figures)
    assert result.means["tight"] == pytest.approx(statistics.mean(figures))
    assert result.means["caller"] == pytest.approx(-statistics.mean(figures) / 2)
    assert result.margins["tight"] == pytest.approx(2.776445 * statistics.stdev(figures) / 5**0.5)
    assert result.margins["tight"] > 0


def test_students_t_agrees_with_the_tables():
    table = {1: 12.7062, 2: 4.3027, 3: 3.1824, 10: 2.2281, 29: 2.0452, 200: 1.9719, 1000: 1.9623}
    assert {freedom: round(critical_t(freedom), 4) for freedom in table} == table


def test_a_seed_gives_one_result_on_any_number_of_workers():
    def result(seed, workers):
        bots = ["own:Coin", "easy", "random"]
        return prial.match("guts", bots, deals=70, seed=seed, workers=workers, max_deals=2)

    assert result(5, 1) == result(5, 2) == result(5, 3)
    assert result(5, 1).by_deal != result(6, 1).by_deal
    assert not multiprocessing.active_children()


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


def test_workers_have_one_blas_thread_and_the_caller_keeps_its_own(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "8")
    before = dict(os.environ)
    assert prial.match("guts", ["own:OneThread", "tight"], deals=2, workers=2).games == 4
    assert dict(os.environ) == before


@pytest.mark.parametrize("workers", [1, 2])
def test_what_a_bot_prints_stays_out_of_the_json(workers):
    line = f"-P -m prial match guts -b own:Chatty,tight --deals 2 --json --workers {workers}"
    done = subprocess.run([sys.executable, *line.split()], capture_output=True, check=True)
    assert json.loads(done.stdout)["games"] == 4
    assert b"thinking" in done.stderr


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


def fault(**where):
    with pytest.raises(prial.MatchError) as caught:
        prial.match("guts", ["own:Raises", "caller"], deals=200, seed=2, **where)
    return str(caught.value), caught.value.history


def test_workers_report_the_same_fault_and_its_history_shows_it():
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


def test_an_endless_game_is_an_error(monkeypatch):
    monkeypatch.setattr("prial._matches.playing.MOST_DECISIONS", 300)
    with pytest.raises(prial.MatchError, match="not ended after 300 decisions") as caught:
        prial.match("brag", ["blind", "blind"], deals=2, chips=10**9)
    assert prial.loads(caught.value.history).pot == 2 + 300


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


@pytest.mark.parametrize(
    ("bots", "words"),
    [("easy", "must be a list"), ([3, 4], "A bot is a name"), ([spy([]), "easy"], "top level")],
)
def test_the_call_refuses_bad_bots(bots, words):
    with pytest.raises(prial.PrialError, match=words):
        prial.match("guts", bots, deals=2, workers=2)


def test_the_csv_and_the_plot(match):
    Path("=$^$.py").write_text(OWN_BOTS)
    line = "guts -b =$^$:Coin,easy --deals 9 --workers 1 --json --csv deals.csv --plot match.png"
    means = json.loads(match(line).out)["means"]
    rows = [*csv.DictReader(Path("deals.csv").read_text().splitlines())]
    assert [row["bot"] for row in rows] == ["'=$^$:Coin", "easy"] * 9
    assert statistics.mean(float(it["chips"]) for it in rows[1::2]) == pytest.approx(means["easy"])
    assert Path("match.png").read_bytes().startswith(b"\x89PNG")
    match("guts -b tight,caller --deals 2 --workers 1 --plot match.svg")
    assert "tight: " in Path("match.svg").read_text(encoding="utf-8")


def test_a_terminal_shows_progress_and_ctrl_c_leaves_cleanly():
    line = "-m prial match guts -b own:stuck,easy --deals 77 --seed 3 --workers 2"
    environment = {**os.environ, "TERM": "xterm"}
    with pexpect.spawn(sys.executable, line.split(), env=environment, timeout=120) as terminal:
        terminal.expect("Seed 3.*0/77")
        terminal.expect("stuck")
        terminal.sendintr()
        assert b"Traceback" not in terminal.read()  # which ends only when every worker has gone
        assert terminal.wait() == 128 + signal.SIGINT


@pytest.fixture
def cluster():
    from distributed import LocalCluster

    loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as started:
        yield started


def test_a_dask_cluster_gives_the_same_results(cluster, match, monkeypatch):
    address, line = cluster.scheduler_address, "guts -b own:Coin,easy,random --deals 70 --seed 4"
    there = match(f"{line} --json --scheduler {address}")
    assert (there.status, there.out) == (0, match(f"{line} --json --workers 1").out)
    assert fault(scheduler=address) == fault(workers=1)
    assert prial.match("guts", ["own:OneThread", spy([])], deals=2, scheduler=address).games == 4

    cluster.scale(0)
    cluster.sync(cluster._correct_state)
    monkeypatch.setattr("prial._matches.cluster.PATIENCE", 2)
    assert "has no workers" in match(f"{line} --scheduler {address}").err


def test_a_scheduler_that_does_not_answer(match, monkeypatch):
    monkeypatch.setattr("prial._matches.cluster.PATIENCE", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        result = match(f"guts --scheduler tcp://127.0.0.1:{ours.getsockname()[1]}")
    assert result.status == 2
    assert "Cannot reach the Dask scheduler" in result.err


def test_importing_prial_stays_light():
    heavy = {"multiprocessing", "numpy", "rich", "dask", "distributed", "matplotlib"}
    code = f"import prial, sys; prial.match; print(*{heavy} & {{*sys.modules}})"
    assert subprocess.check_output([sys.executable, "-c", code]).strip() == b""


NEVER = {
    "caller": {"fold", "raise", "out", "refuse"},
    "maniac": {"fold", "check", "see", "show", "out"},
}


@pytest.mark.parametrize("game_id", prial.GAMES)
def test_styles_play_legally_and_keep_their_habits(game_id):
    rng, decided = Random(game_id), False
    for name in [*STYLES] * 2:
        game, bot = random_game(game_id, rng), STYLES[name](rng)
        for _ in range(60):
            if game.is_over:
                break
            view, decided = game.view(game.to_act[0]), True
            action, legal = bot.act(view), view.legal_actions
            assert action in legal
            assert action.verb not in NEVER.get(name, ())
            if name == "blind" and legal.step == "vie":
                assert action.verb in ("bet", "cover")
            if action.amount and name != "random" and (legal.step == "vie" or name in NEVER):
                end = {"maniac": -1, "caller": 0, "blind": 0}.get(name)
                assert end is None or action.amount == legal.amounts(action.verb)[end]
            play(game, action)
    assert STYLES["random"].applies(rules_for(game_id, {})) == decided


@pytest.mark.parametrize(
    ("style", "game_id", "hands", "before", "expected"),
    [
        ("caller", "brag", ["7c5d2h", "AsKsQs"], ["look", "bet 1", "look", "bet 1"], "see"),
        ("tight", "brag", ["9c9d2h", "AsKsQs"], ["look"], "bet 10"),
        ("tight", "brag", ["Kc9d2h", "AsKsQs"], ["look"], "fold"),
        ("tight", "guts", ["AcKd", "2s3s"], [], "in"),
        ("tight", "guts", ["Jc8d", "2s3s"], [], "out"),
        ("tight", "indian-poker", ["As", "2c"], [], "bet 10"),
        ("tight", "indian-poker", ["As", "Kc"], [], "check"),
        (
            "tight",
            "five-card-brag",
            ["4c4d9hJs2s", "AsKsQs7d7h"],
            ["discard 9h2s", "discard 7d7h"],
            "fold",
        ),
        (
            "strongest-first",
            "seven-card-brag",
            ["AsKsQs7d7c2h4d", "2c3c5h6h9sTdJd"],
            [],
            "set AsKsQs 7d7c4d",
        ),
    ],
)
def test_what_styles_do(style, game_id, hands, before, expected):
    game = play(prial.new_game(game_id, players=2, packs=[dealt(*hands)]), *before)
    assert STYLES[style](Random(1)).act(game.view(0)) == prial.Action.parse(expected)


@pytest.mark.parametrize(
    ("game_id", "options", "styles"),
    [
        ("brag", {}, "random caller maniac blind tight"),
        ("brag", {"blind": False}, "random caller maniac tight"),
        ("teen-patti", {}, "random caller maniac blind tight"),
        ("guts", {}, "random caller tight"),
        ("crash", {}, "random strongest-first"),
        ("put-and-take", {}, ""),
    ],
)
def test_where_styles_apply(game_id, options, styles):
    rules = rules_for(game_id, options)
    assert [name for name, style in STYLES.items() if style.applies(rules)] == styles.split()


def test_the_benchmark():
    script = ROOT / "benchmarks" / "bots.py"
    schedule = runpy.run_path(script)["SCHEDULE"]
    assert {*schedule} == {it for it in prial.GAMES if STYLES["random"].applies(rules_for(it, {}))}
    seed, _, (deals, *_) = schedule["guts"]
    flags = "--bot caller --games guts --players 4 --opponents easy blind --workers 2 --scale"
    command = [sys.executable, script, *flags.split(), str(20 / deals)]
    out = subprocess.check_output(command, text=True)
    result = prial.match("guts", ["caller", *["easy"] * 3], deals=20, seed=seed)
    figure = f"{result.means['caller']:+.2f} ± {result.margins['caller']:.2f}"
    loses = result.means["caller"] < -result.margins["caller"]
    assert "| Game | Players | easy |\n" in out
    assert figure in re.search(r"\| guts \| 4 \|.*", out)[0]
    assert f"Losses: {loses:d} of 1" in out
