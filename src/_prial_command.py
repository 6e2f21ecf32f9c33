"""Starts the `prial` command. It is outside the package so as to run before that is imported."""

import signal


def main() -> None:
    # Until the command has its own handler, Ctrl-C ends the process with no traceback.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    from prial._cli import main as command

    command.main()
