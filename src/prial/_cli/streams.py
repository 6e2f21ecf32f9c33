"""The standard streams, which may be closed, full or gone."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout, suppress


def prepare_streams() -> None:
    for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
        if getattr(sys, name) is None:
            # This takes the closed descriptor's number, which a file of ours would otherwise get.
            nothing = os.open(os.devnull, os.O_RDWR)
            os.set_inheritable(nothing, True)
            setattr(sys, name, os.fdopen(nothing, mode, encoding="utf-8", closefd=False))
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a letter that the terminal lacks is no crash
    if not os.environ.get("COLUMNS", "").strip("0"):  # Rich would take it literally
        os.environ.pop("COLUMNS", None)


def finish_streams() -> None:
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:  # Python would try again as it exits, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            stream.flush()
    os.dup2(2, 1)  # what a bot's compiled code has printed may only now leave its buffer


@contextmanager
def stdout_to_stderr() -> Iterator[None]:
    """Whatever prints: Python, compiled code or a child process."""
    stdout, kept = sys.stdout, os.dup(1)
    os.dup2(2, 1)
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        with suppress(OSError):
            stdout.flush()
        os.dup2(kept, 1)
        os.close(kept)


def note(message: str) -> None:
    """A line on standard error. Work goes on if nobody can read it."""
    with suppress(OSError):
        print(message, file=sys.stderr, flush=True)
