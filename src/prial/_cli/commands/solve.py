"""The `prial solve` command."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from math import log
from pathlib import Path
from time import monotonic
from typing import Annotated, Any

import typer

from prial import _strategy
from prial._cli.commands.chart import print_strategy
from prial._cli.files import check_outputs, last_evening, quoted
from prial._cli.flags import GameFlag, GameWords, Json, Plot, Settings, one_game
from prial._cli.naming import read_game
from prial._cli.screen import Screen
from prial._cli.signals import STOPS
from prial._cli.streams import note
from prial._errors import PrialError, quote
from prial._files import write_file
from prial._pictures import as_picture, check_plot
from prial._processes import ignoring_signals, one_thread
from prial._settings import read_options
from prial._strategy import MEMORY, SUFFIX, WITHIN, Strategy

_QUIET = 10  # seconds between reports, where there is no terminal for a bar


def solve(
    context: typer.Context,
    words: GameWords = None,
    game: GameFlag = None,
    option: Settings = None,
    players: Annotated[
        int, typer.Option("--players", "-p", metavar="N", help="Two, or in Guts up to ten.")
    ] = 2,
    chips: Annotated[
        str,
        typer.Option(metavar="N[,N]", help="Each player's chips, or eldest's and the dealer's."),
    ] = "100",
    within: Annotated[
        float,
        typer.Option(
            metavar="CHIPS",
            help="Stop at this exploitability. Without it, a simplified game stops at 0.005 antes,"
            " or after ten minutes.",
        ),
    ] = WITHIN,
    seconds: Annotated[
        float | None, typer.Option(metavar="N", help="Stop after this long, with the best so far.")
    ] = None,
    memory: Annotated[
        float, typer.Option(metavar="GB", help="Simplify a game that needs more, or refuse it.")
    ] = MEMORY,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help=f"Save it here, as in brag{SUFFIX}.")
    ] = None,
    plot: Plot = None,
    seed: Annotated[int | None, typer.Option(hidden=True)] = None,  # nothing here is random
    json: Json = False,
) -> None:
    """Find an equilibrium, simplifying Brag if it must. Ctrl-C keeps the best so far."""
    name, option = one_game(words, game, option)
    if name is None:
        raise PrialError("Name a game, as in 'prial solve indian-poker -o limit=1'.")
    chosen = read_game(name)
    options, stacks = read_options(chosen, option), _stacks(chips)
    if (source := context.get_parameter_source("within")) and source.name == "DEFAULT":
        within = WITHIN  # which the parser has made into a plain number
    with one_thread():  # the products are small, and on a busy machine more threads only wait
        check_outputs({"--out": out, "--plot": plot})
        if plot:
            check_plot(plot)
        began = monotonic()
        with _progress(within) as progress:
            settings: dict[str, Any] = options | {
                "within": within,
                "seconds": seconds,
                "memory": memory,
            }
            strategy = _strategy.solve(
                chosen, players=players, chips=stacks, progress=progress, **settings
            )
    with ignoring_signals(*STOPS):
        taken, file = monotonic() - began, _keep(strategy, out)
    if plot:
        write_file(plot, as_picture(strategy.plot(), plot))
    if json:
        Screen().json(strategy.to_dict() | {"seconds": taken, "file": file and str(file)})
    else:
        print_strategy(screen := Screen(), strategy, strategy.chart())
        saved = f" To see more: prial chart {quoted(file)}" if file else " It could not be saved."
        screen.say()
        screen.say(f"It took {taken:,.1f} s.{saved}")
    if strategy.stopped == "interrupt":
        raise typer.Exit(130)


def _stacks(text: str) -> int | list[int]:
    if re.fullmatch(r"\s*[0-9]{1,3}(,000){1,3}\s*", text):  # a round number, not several stacks
        text = text.replace(",", "")
    parts = text.replace(",", " ").split()
    if not parts or not all(re.fullmatch(r"[-+]?[0-9]{1,18}", part) for part in parts):
        raise PrialError(f"--chips is a whole number, or one for each player, not {quote(text)}.")
    return [*map(int, parts)] if len(parts) > 1 else int(parts[0])


def _keep(strategy: Strategy, out: Path | None) -> Path | None:
    """Saves to the file asked for, or else with the saved evenings, so that no work is lost."""
    spare, fault = last_evening().with_name(f"last{SUFFIX}"), None
    if out:
        try:
            strategy.save(out)
            return out
        except PrialError as error:
            fault = error
    kept = None
    with suppress(OSError, PrialError):
        spare.parent.mkdir(parents=True, exist_ok=True)
        strategy.save(spare)
        kept = spare
    if fault:
        raise PrialError(f"{fault} It is in {quoted(kept)}." if kept else str(fault))
    return kept


def _so_far(iterations: int, exploitability: float | None) -> str:
    measured = "" if exploitability is None else f", exploitability {exploitability:.2g}"
    return f"Iteration {iterations:,}{measured}"


@contextmanager
def _progress(within: float) -> Iterator[Callable[[int, float | None], None]]:
    if not sys.stderr.isatty():
        due = monotonic() + _QUIET

        def report(iterations: int, exploitability: float | None) -> None:
            nonlocal due
            if monotonic() > due:
                due = monotonic() + _QUIET
                note(_so_far(iterations, exploitability))

        yield report
        return
    from rich.progress import BarColumn, TimeElapsedColumn

    from prial._cli.progress import progress_bar

    with progress_bar(BarColumn(20), TimeElapsedColumn(), "{task.description}") as bar:
        task, first = bar.add_task("Sizing the tree", total=None), 0.0

        def advance(iterations: int, exploitability: float | None) -> None:
            nonlocal first
            done = 0.0
            if exploitability is not None and exploitability > within:
                first = first or exploitability
                done = log(first / exploitability) / log(first / within)
            words = f"{_so_far(iterations, exploitability)} (Ctrl-C keeps it)"
            bar.update(task, total=1, completed=done, description=words)

        yield advance
