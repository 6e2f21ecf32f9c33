"""Standard streams that are closed, full, narrow or short of letters."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from commands import PRIAL, posix_only, prial_after, started
from helpers import STORED

pytestmark = [pytest.mark.slow, posix_only]
has_a_full_device = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
# Each prints in its own way: text, JSON, help, a prompt, or after a match.
LINES = [
    "games",
    "games --json",
    "--help",
    "--version",
    "play guts --games 1",
    "match guts -b easy --deals 2 --workers 2",
]


def shell(line, command=PRIAL, **variables):
    done = subprocess.run(
        f"{shlex.join(command)} {line}",
        shell=True,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        env=os.environ | variables,
        timeout=60,
    )
    return done.returncode, done.stdout, done.stderr


@has_a_full_device
@pytest.mark.parametrize("line", [*LINES, "serve --port 0"])
def test_a_full_disk_is_named(line):
    message = "prial: Input or output failed: no space left on device.\n"
    assert shell(f"{line} >/dev/full") == (2, "", message)


@has_a_full_device
def test_a_full_disk_for_messages_changes_no_status_and_loses_no_work():
    assert shell("rules gutz 2>/dev/full") == (2, "", "")
    reporting = prial_after("import prial._cli.commands.solve as it; it._QUIET = 0")
    assert shell("solve indian-poker limit=1 --out kept 2>/dev/full", reporting)[0] == 0
    assert Path("kept").exists()


@pytest.mark.parametrize("line", LINES)
def test_closed_streams_are_as_good_as_empty(line):
    assert shell(f"{line} <&- >&-") == (0, "", "")


def test_a_closed_stream_for_messages():
    assert shell("rules gutz 2>&-") == (2, "", "")
    status, out, _ = shell(f"{LINES[-1]} <&- 2>&-")
    assert (status, out[:4]) == (0, "Guts")


@pytest.mark.parametrize(
    ("command", "what"), [("replay", "saved game"), ("resume", "saved game"), ("verify", "proof")]
)
def test_closed_input_is_an_empty_file(command, what):
    message = f"prial: This is not a {what}: it has no 'format' line.\n"
    assert shell(f"{command} - <&-") == (2, "", message)


@pytest.mark.parametrize("line", LINES)
def test_a_reader_may_stop_early(line):
    with started(line) as process:
        process.stdout.close()
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)


@pytest.mark.parametrize("columns", ["0", "00", "1", "-1", "wide"])
def test_a_senseless_width_is_ignored(columns, prial_command):
    history = STORED / "history-1-short.toml"
    told = prial_command("replay", history).out
    assert shell(f"replay {shlex.quote(str(history))}", COLUMNS=columns) == (0, told, "")


def test_a_terminal_that_lacks_a_letter_is_no_crash():
    status, out, err = shell("rules brag", PYTHONIOENCODING="ascii")
    assert (status, err) == (0, "")
    assert "Playing blind" in out
