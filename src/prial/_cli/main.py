"""The `prial` command."""

import signal
import sys
from typing import Annotated

import typer

from prial import GAMES, PrialError, __version__
from prial._cli.commands.advise import advise
from prial._cli.commands.chart import chart
from prial._cli.commands.exploit import exploit
from prial._cli.commands.match import match
from prial._cli.commands.odds import odds
from prial._cli.commands.play import play, resume
from prial._cli.commands.reference import list_games, rank, rules
from prial._cli.commands.replay import replay
from prial._cli.commands.review import review
from prial._cli.commands.serve import owner, serve, verify
from prial._cli.commands.solve import solve
from prial._cli.flags import with_cards_gathered
from prial._cli.signals import as_interrupts
from prial._cli.streams import finish_streams, note, prepare_streams
from prial._files import cause_of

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
app.command()(review)
app.command()(match)
app.command()(serve)
app.command()(verify)
app.command()(owner)
app.command()(solve)
app.command()(chart)
app.command()(exploit)


def run(arguments: list[str]) -> int:
    """Runs a command, and returns its exit status."""
    try:
        status = _invoke(arguments)
        sys.stdout.flush()
    except PrialError as error:
        message = str(error)
    except typer.TyperException as error:
        message = f"{error.format_message().rstrip('.')}. See 'prial --help'.".replace("?.", "?")
    except BrokenPipeError:  # the reader has seen enough
        return 0
    except OSError as error:  # of a standard stream, since a named file has its own message
        message = f"Input or output failed: {cause_of(error)}."
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    else:
        return status
    note("prial: " + "".join(it if it.isprintable() else "?" for it in message)[:1000])
    return 2


def _invoke(arguments: list[str]) -> int:
    if arguments[:1] == ["help"]:
        arguments = [*arguments[1:], "--help"]
    elif arguments and arguments[0] in GAMES:
        raise PrialError(f"To play it, type: prial play {GAMES[arguments[0]].id}")
    command = typer.main.get_command(app)  # calling the app would make a closed pipe an error
    try:
        with command.make_context("prial", with_cards_gathered(arguments)) as context:
            command.invoke(context)
    except typer.Exit as stop:
        return stop.exit_code
    return 0


def main() -> None:
    prepare_streams()
    signals: list[int] = []
    try:
        with as_interrupts(signals):
            status = run(sys.argv[1:])
    except BaseException:  # a library that is interrupted as it loads may raise anything
        if not signals:
            raise
        status = 128 + signals[0]
    finish_streams()
    # Ctrl-C is the usual way to leave some commands, so its status is theirs to give.
    sys.exit(next((128 + it for it in signals if it != signal.SIGINT), status))
