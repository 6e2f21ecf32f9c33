"""The `prial` command."""

import io
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from prial import GAMES, PrialError, __version__, loads
from prial._bots import LEVELS
from prial._catalogue import game_data, rules_data
from prial._cli.commands import reference
from prial._cli.commands.advise import advise
from prial._cli.commands.match import match
from prial._cli.commands.odds import odds
from prial._cli.commands.replay import print_replay, replay_data, view_from
from prial._cli.commands.serve import serve, verify
from prial._cli.commands.solve import chart, solve
from prial._cli.files import exists, last_evening, read_file
from prial._cli.flags import GameFlag, GameOrBrag, GameWords, Json, Settings, one_game
from prial._cli.play.seating import reseat, seat_players, seat_strategy
from prial._cli.play.session import Session
from prial._cli.screen import Screen
from prial._engine.rules import Rules
from prial._evening.evening import Evening
from prial._evening.saving import read_evening
from prial._library import check_hand
from prial._settings import read_rules
from prial._strategy import names_a_file

app = typer.Typer(
    help="Brag, and the dealer's-choice games of the kitchen table. For play money only.",
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Names = Annotated[
    list[str] | None,
    typer.Option(
        "--name", "-n", metavar="NAME", help="A person at this keyboard. May be repeated."
    ),
]
Games = Annotated[int | None, typer.Option(min=1, metavar="N", help="Stop after this many games.")]
Pace = Annotated[
    float, typer.Option(min=0, max=10, metavar="SECONDS", help="The pause before a bot's move.")
]


@app.callback(invoke_without_command=True)
def _start(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version or context.invoked_subcommand is None:
        print(f"prial {__version__}" if version else context.get_help())
        raise typer.Exit


@app.command()
def play(
    words: GameWords = None,
    game: GameFlag = None,
    option: Settings = None,
    players: Annotated[
        int | None,
        typer.Option(
            "--players", "-p", metavar="N", help="Seats in all. Bots fill the spare ones."
        ),
    ] = None,
    name: Names = None,
    chips: Annotated[
        int | None, typer.Option(metavar="N", help="Each player's to start.  [default: 100]")
    ] = None,
    bots: Annotated[
        str, typer.Option(metavar="LEVEL", help="easy, medium, hard, or a strategy file.")
    ] = "easy",
    dealers_choice: Annotated[
        bool, typer.Option("--dealers-choice", help="Each dealer picks the game.")
    ] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat the same evening.")] = None,
    games: Games = None,
    pace: Pace = 0.5,
) -> None:
    """Play against bots, or with friends at one keyboard."""
    chosen, option = one_game(words, game, option)
    if chosen is not None and dealers_choice:
        raise PrialError("Name a game or give --dealers-choice, not both.")
    if bots.strip().lower() not in LEVELS and names_a_file(bots):
        if dealers_choice:
            raise PrialError("A strategy plays one game, so it cannot go with --dealers-choice.")
        solved, seats = seat_strategy(bots, chosen, option, name or (), players, chips)
        _session(Evening(seats, seats[0].stack, False, seed), pace, None, solved).run(games)
        return
    chips = 100 if chips is None else chips
    if option and chosen is None:
        raise PrialError("Options belong to a game, as in: prial play guts -o ghost=true")
    rules = None if chosen is None else read_rules(chosen, option)
    evening = Evening(
        seat_players(rules, name or (), players, chips, bots), chips, dealers_choice, seed
    )
    _session(evening, pace, None, rules).run(games)


@app.command()
def resume(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A saved evening, or a history.")
    ] = None,
    name: Names = None,
    games: Games = None,
    pace: Pace = 0.5,
) -> None:
    """Carry on from a file, or from where you last left."""
    if file is None and not exists(last_evening()):
        raise PrialError("There is no evening to resume. Start one with 'prial play'.")
    evening, was_saved = read_evening(read_file(file or last_evening()))
    reseat(evening, name or ())
    # A bare history is someone's record, so it is never written over.
    _session(evening, pace, file if was_saved and str(file) != "-" else None, None).run(games)


def _session(evening: Evening, pace: float, file: Path | None, rules: Rules | None) -> Session:
    if sys.stdin and sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(ImportError, AttributeError):
            import readline  # which gives prompts line editing

            readline.set_auto_history(False)  # the up arrow would show another player's cards
    return Session(Screen(), evening, pace if pace >= 0 else 0, file, rules)


@app.command("games")
def list_games(json: Json = False) -> None:
    """List the games."""
    if json:
        Screen().json([game_data(info) for info in GAMES.values()])
    else:
        reference.print_games(Screen())


@app.command()
def rules(
    words: GameWords = None, game: GameFlag = None, option: Settings = None, json: Json = False
) -> None:
    """Explain a game, with its ranking and options."""
    chosen, option = one_game(words, game, option)
    if chosen is None:
        raise PrialError("Name a game, as in 'prial rules guts'. 'prial games' lists them.")
    in_force = read_rules(chosen, option)
    if json:
        Screen().json(rules_data(in_force))
    else:
        reference.print_rules(Screen(), in_force)


@app.command()
def rank(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help="Such as: As Ks Qs")],
    game: GameOrBrag = "three-card-brag",
    option: Settings = None,
    json: Json = False,
) -> None:
    """Name a hand."""
    in_force, screen = read_rules(game, option or ()), Screen()
    hand = check_hand(in_force, " ".join(cards))
    if json:
        screen.json(reference.rank_data(in_force, hand))
    else:
        screen.say(hand, f": {in_force.ranking.name_of(hand)}, in {in_force.name}")


@app.command()
def replay(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A history, or - for standard input.")
    ],
    seat: Annotated[
        str | None,
        typer.Option(
            "--seat", metavar="WHO", help="Show only what one saw: a name, p1, p2... or spectator."
        ),
    ] = None,
    json: Json = False,
) -> None:
    """Tell the story of a recorded game."""
    game = loads(read_file(file))
    view = view_from(game, seat)
    if json:
        Screen().json(replay_data(game, view))
    else:
        print_replay(Screen(), game, view)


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
