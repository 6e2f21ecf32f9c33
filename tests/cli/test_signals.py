"""Ctrl-C, `kill` and a closed terminal."""

import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from commands import PRIAL, in_a_terminal, posix_only, prial_after, read_until, started
from servers import until

import prial
from prial._cli import signals

pytestmark = [pytest.mark.slow, posix_only]
each_signal = pytest.mark.parametrize("name", signals.STOPS)
SOLVE = "solve indian-poker --within 0.000001 --out best.strategy"
REPORTING = prial_after("import prial._cli.commands.solve as it; it._QUIET = 0")


def stop(process, name):
    """Returns its status and what it then says."""
    process.send_signal(signal.Signals[name])
    said = process.stdout.read(), process.stderr.read()
    return process.wait(), *said


@each_signal
def test_solve_keeps_the_best_so_far(name):
    with started(SOLVE, REPORTING) as process:
        read_until(process.stderr, "exploitability")
        process.send_signal(signal.Signals[name])
        out, err = process.communicate(timeout=60)
    assert process.returncode == 128 + signal.Signals[name]
    assert "prial chart best.strategy" in out
    assert "Traceback" not in err
    assert prial.Strategy.load("best.strategy").stopped == "interrupt"


@each_signal
def test_play_saves_the_evening(name, prial_command):
    with started("play guts --seed 1") as process:
        read_until(process.stdout, "Your hand")
        status, out, err = stop(process, name)
    assert (status, err) == (0 if name == "SIGINT" else 128 + signal.Signals[name], "")
    assert "To carry on: prial resume" in out
    assert "Game 1: Guts" in prial_command("resume", *Path().rglob("last-evening.toml")).out


@each_signal
def test_serve_stops_quietly(name):
    with started("serve --port 0") as process:
        url = process.stdout.readline().split()[-1]
        assert httpx.get(f"{url}healthz", trust_env=False, timeout=30).status_code == 200
        status, _, err = stop(process, name)
    assert (status, err) == (0 if name == "SIGINT" else 128 + signal.Signals[name], "")


@pytest.mark.parametrize(
    ("line", "prompt", "file"),
    [("play guts", "You> ", "last-evening.toml"), (SOLVE, "exploitability", "best.strategy")],
)
def test_a_terminal_that_closes_loses_nothing(line, prompt, file):
    terminal = in_a_terminal(line)
    terminal.expect_exact(prompt)
    terminal.ptyproc.fileobj.close()  # as its window would. `close` goes on to kill the command.
    try:
        until(lambda: not terminal.isalive(), 60)
    finally:
        terminal.close(force=True)
    assert signal.SIGHUP in (terminal.signalstatus, (terminal.exitstatus or 0) - 128)
    assert len([*Path().rglob(file)]) == 1


def test_under_nohup_a_closed_terminal_stops_nothing():
    with started("play guts --seed 1", ["nohup", *PRIAL]) as process:
        read_until(process.stdout, "Your hand")
        process.send_signal(signal.SIGHUP)
        out, _ = process.communicate("help\n", timeout=60)
    assert process.returncode == 0
    assert "the standings" in out


@each_signal
@pytest.mark.parametrize("module", ["prial._errors", "typer", "numpy"])
def test_a_signal_while_the_command_loads(name, module):
    """The last is loaded by the command itself, and makes an ImportError of what stops it."""
    hook = f"""
import signal, sys
def hook(event, arguments):
    if event == "import" and arguments[0] == "{module}":
        try:
            signal.raise_signal(signal.{name})
        except KeyboardInterrupt as error:
            raise ImportError from error
sys.addaudithook(hook)"""
    with started("odds As Ks Qs", prial_after(hook)) as process:
        assert process.communicate(timeout=60) == ("", "")
    assert process.returncode in (-signal.Signals[name], 128 + signal.Signals[name])


def test_a_signal_that_is_sent_twice_interrupts_once():
    code = """
import signal
from prial._cli import signals
with signals.as_interrupts([]):
    for now in 0, 0.1, 5:
        signals.monotonic = lambda: now
        try:
            signal.raise_signal(signal.SIGTERM)
        except KeyboardInterrupt:
            print(now)"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["0", "5"]
