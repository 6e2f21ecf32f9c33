"""The `prial` command in a process of its own."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress

import pexpect
import pytest

PRIAL = [sys.executable, "-P", "-m", "prial"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and a Unix shell")


def prial_after(code):
    """The command, in a Python that first runs this code."""
    return [sys.executable, "-c", f"{code}\nimport _prial_command\n_prial_command.main()"]


def _heed_signals():
    for number in signal.SIGINT, signal.SIGHUP:  # which a test run in the background may ignore
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def started(line, command=PRIAL):
    """In a process group of its own, as a shell's job is. Nothing of that outlives the test."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [*command, *line.split()], text=True, process_group=0, preexec_fn=_heed_signals, **pipes
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def in_a_terminal(line, command=PRIAL, **variables):
    environment = {name: it for name, it in os.environ.items() if name != "NO_COLOR"}
    environment |= {"TERM": "xterm-256color", "PYTHONUTF8": "1"} | variables
    program, *arguments = *command, *line.split()
    how = {"encoding": "utf-8", "dimensions": (24, 80), "timeout": 60, "preexec_fn": _heed_signals}
    return pexpect.spawn(program, arguments, env=environment, **how)


def read_until(stream, words):
    assert any(words in line for line in stream), f"it ended without saying {words}"
