"""The `prial play` and `prial resume` commands."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from prial._bots import LEVELS
from prial._cli.files import exists, last_evening, read_file
from prial._cli.flags import GameFlag, GameWords, Settings, one_game
from prial._cli.naming import read_rules
from prial._cli.play.seating import reseat, seat_players, seat_strategy
from prial._cli.play.session import Session
from prial._cli.screen import Screen
from prial._engine.rules import Rules
from prial._errors import PrialError
from prial._evening.local import LocalEvening
from prial._evening.saving import read_evening
from prial._matches.entrants import Entrant, enter
from prial._strategy import FALLBACK, names_a_file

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
        str,
        typer.Option(metavar="BOT", help="easy, medium, hard, module:factory or a strategy file."),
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
        evening = LocalEvening(seats=seats, chips=seats[0].stack, seed=seed)
        _session(evening, pace, None, solved).run(games)
        return
    chips = 100 if chips is None else chips
    if option and chosen is None:
        raise PrialError("Options belong to a game, as in: prial play guts -o ghost=true")
    rules = None if chosen is None else read_rules(chosen, option)
    own = _own_bot(bots) if ":" in bots else None
    seats = seat_players(rules, name or (), players, chips, FALLBACK if own else bots)
    evening = LocalEvening(seats=seats, chips=chips, dealers_choice=dealers_choice, seed=seed)
    _session(evening, pace, None, rules, own).run(games)


def resume(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A saved evening, or a history.")
    ] = None,
    name: Names = None,
    bots: Annotated[
        str | None,
        typer.Option(metavar="BOT", help="Your own module:factory, to play for the bots."),
    ] = None,
    games: Games = None,
    pace: Pace = 0.5,
) -> None:
    """Carry on from a file, or from where you last left."""
    if file is None and not exists(last_evening()):
        raise PrialError("There is no evening to resume. Start one with 'prial play'.")
    evening, was_saved = read_evening(read_file(file or last_evening()))
    reseat(evening, name or ())
    # A bare history is someone's record, so it is never written over.
    file = file if was_saved and str(file) != "-" else None
    _session(evening, pace, file, None, None if bots is None else _own_bot(bots)).run(games)


def _own_bot(name: str) -> Entrant:
    """It is never saved with the evening, so that opening a file runs no code."""
    return enter([name])[0]


def _session(
    evening: LocalEvening,
    pace: float,
    file: Path | None,
    rules: Rules | None,
    own: Entrant | None = None,
) -> Session:
    if sys.stdin.isatty() and sys.stdout.isatty():
        with suppress(ImportError, AttributeError):
            import readline  # which gives prompts line editing

            readline.set_auto_history(False)  # the up arrow would show another player's cards
    return Session(Screen(), evening, pace if pace >= 0 else 0, file, rules, own)
