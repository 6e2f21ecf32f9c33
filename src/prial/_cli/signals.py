"""Being told to stop: by Ctrl-C, by `kill`, or by a terminal that closes."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from time import monotonic

STOPS = "SIGINT", "SIGTERM", "SIGHUP"  # Windows has no SIGHUP
_REPEAT = 1  # seconds. `timeout` and a closing terminal each send their signal twice.


@contextmanager
def as_interrupts(received: list[int]) -> Iterator[None]:
    """Notes each signal and raises KeyboardInterrupt, so that a command has one way to stop."""
    raised = -inf

    def stop(number: int, _: object) -> None:
        nonlocal raised
        received.append(number)
        if signal.Signals(number).name == "SIGHUP":
            signal.raise_signal(signal.SIGTERM)  # which a server handles for itself
        elif monotonic() - raised > _REPEAT:
            raised = monotonic()
            raise KeyboardInterrupt

    # One that is ignored, as under nohup, stays so.
    numbers = [
        it for it in signal.Signals if it.name in STOPS and signal.getsignal(it) != signal.SIG_IGN
    ]
    try:
        for number in numbers:
            signal.signal(number, stop)
        yield
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def ending_on_hangup() -> Iterator[None]:
    """For a prompt, by which time the evening is saved.

    Where Python edits lines with libedit, as on macOS, `input` spins for ever on a terminal that
    has closed, and no handler gets to run.
    """
    with ExitStack() as undo:
        if sys.platform != "win32" and callable(signal.getsignal(signal.SIGHUP)):
            undo.callback(
                signal.signal, signal.SIGHUP, signal.signal(signal.SIGHUP, signal.SIG_DFL)
            )
        yield
