"""The `prial` command."""

import io
import os
import signal
import sys
from typing import Annotated

import typer

from prial import GAMES, PrialError, __version__
from prial._cli.commands.advise import advise
from prial._cli.commands.match import match
from prial._cli.commands.odds import odds
from prial._cli.commands.play import play, resume
from prial._cli.commands.reference import list_games, rank, rules
from prial._cli.commands.replay import replay
from prial._cli.commands.serve import serve, verify
from prial._cli.commands.solve import chart, solve

app = typer.Typer(
    help="Brag, and the dealer's-choice games of the kitchen table. For play money only.",
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback(invoke_without_command=True)
def _start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version or context.invoked_subcommand is None:
        print(f"prial {__version__}" if version else context.get_help())
        raise typer.Exit


app.command()(play)
app.command()(resume)
app.command("games")(list_games)
app.command()(rules)
app.command()(rank)
app.command()(replay)
app.command()(odds)
app.command()(advise)
app.command()(match)
app.command()(serve)
app.command()(verify)
app.command()(solve)
app.command()(chart)


def run(arguments: list[str]) -> int:
    """Runs a command, and returns its exit status."""
    try:
        if arguments[:1] == ["help"]:
            arguments = [*arguments[1:], "--help"]
        elif arguments and arguments[0] in GAMES:
            raise PrialError(f"To play it, type: prial play {GAMES[arguments[0]].id}")
        status = app(arguments, prog_name="prial", standalone_mode=False)
    except PrialError as error:
        message = str(error)
    except typer.TyperException as error:
        message = f"{error.format_message().rstrip('.')}. See 'prial --help'.".replace("?.", "?")
    except typer.Abort:
        return 130
    else:
        return status or 0
    print(
        "prial:", "".join(it if it.isprintable() else "?" for it in message)[:1000], file=sys.stderr
    )
    return 2


def main() -> None:
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):  # a letter that the terminal lacks is no crash
            stream.reconfigure(errors="replace")
    for name in "SIGHUP", "SIGTERM":  # so that a closed terminal still saves the evening
        if number := getattr(signal, name, None):
            signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0
    sys.exit(status)
