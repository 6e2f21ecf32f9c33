"""The `prial match` command."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count as counting
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from prial._bots import LEVELS
from prial._bots.styles import STYLES
from prial._cli.files import check_outputs, exists, last_evening, quoted
from prial._cli.flags import GameFlag, GameWords, Json, Plot, Settings
from prial._cli.naming import read_game
from prial._cli.screen import Screen
from prial._cli.streams import stdout_to_stderr
from prial._engine.rules import Rules, find_game, rules_for
from prial._errors import PrialError, quote
from prial._files import write_file
from prial._matches.entrants import labelled, strategy_among
from prial._matches.keeping import Keeper
from prial._matches.plan import Plan, make_plan
from prial._matches.plot import as_plot
from prial._matches.result import MatchError, MatchResult
from prial._matches.running import run_match, runner_for
from prial._matches.settings import CHIPS
from prial._matches.spreadsheet import as_csv
from prial._pictures import check_plot
from prial._settings import read_options

T = TypeVar("T")
_BOT_HELP = (
    f"{', '.join([*LEVELS, *STYLES])} or your own module:factory or strategy file, with LABEL= in"
    " front to rename it. May be repeated, and the last fills the spare seats."
    f"  [default: {LEVELS[-1]},{LEVELS[0]}]"
)


def match(
    words: GameWords = None,
    game: GameFlag = None,
    option: Settings = None,
    bot: Annotated[
        list[str] | None, typer.Option("--bot", "-b", metavar="BOT", help=_BOT_HELP)
    ] = None,
    players: Annotated[
        int | None,
        typer.Option("--players", "-p", metavar="N", help="Seats.  [default: one for each bot]"),
    ] = None,
    deals: Annotated[
        int, typer.Option(metavar="N", help="Deals, each played in every rotation of the seats.")
    ] = 500,
    chips: Annotated[
        str | None,
        typer.Option(
            metavar="N", help="Each seat's in each game, or as in 20,100.  [default: 100]"
        ),
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat the same match.")] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Processes.  [default: one for each core]")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the result of each deal.")
    ] = None,
    decisions: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Write a row for each decision, as .csv or .parquet."),
    ] = None,
    views: Annotated[
        bool, typer.Option("--views", help="Put the seat's whole view in each of those rows.")
    ] = False,
    histories: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the history of each game.")
    ] = None,
    plot: Plot = None,
    json: Json = False,
) -> None:
    """Play bots against each other, on duplicate deals."""
    if bool(words) == bool(game):
        raise PrialError("Name one game, as in 'prial match guts'. 'prial games' lists them.")
    if workers is not None and scheduler is not None:
        raise PrialError("Give --workers or --scheduler, not both.")
    name = read_game(game or " ".join(words or ()))
    options = read_options(name, option or ())
    typed = [labelled(it) for names in bot or [LEVELS[-1], LEVELS[0]] for it in names.split(",")]
    solved, stacks = strategy_among([it for _, it in typed]), _read_chips(chips)
    if players is None and isinstance(stacks, list):
        players = len(stacks)
    if players is None and solved and solved.game == find_game(name).id:
        players = len(solved.chips)
    labels, bots = zip(*_seated(rules_for(name, options), typed, players), strict=True)
    check_outputs({"--csv": csv, "--plot": plot, "--decisions": decisions})
    if plot:
        check_plot(plot)
    with stdout_to_stderr():  # what a bot prints must stay out of the report
        plan = make_plan(name, bots, deals, seed, stacks, options, labels)
        result = _play(plan, workers, scheduler, Keeper(decisions, views, histories))
    try:
        if json:
            Screen().json(result.to_dict())
        else:
            _report(Screen(), plan, result)
            if solved and (warning := solved._off_tree(plan.stacks)):
                Screen().say(warning)
    finally:  # even if the reader of a pipe has left
        if csv:
            write_file(csv, as_csv(result))
        if plot:
            write_file(plot, as_plot(result, plot))


def _read_chips(typed: str | None) -> int | list[int]:
    if typed is None:
        return CHIPS
    stacks = typed.split(",")
    # 1,000 is never taken for two stacks.
    if not all(re.fullmatch(r"\s*[-+]?(0|[1-9](_?[0-9]){0,17})\s*", it) for it in stacks):
        raise PrialError(
            f"--chips is a number, as in 1000, or each seat's, as in 20,100, not {quote(typed)}."
        )
    return [*map(int, stacks)] if stacks[1:] else int(typed)


def _seated(rules: Rules, bots: list[T], players: int | None) -> list[T]:
    players = max(len(bots), rules.players[0]) if players is None else players
    rules.check_players(players)
    if len(bots) > players:
        raise PrialError(f"{len(bots)} bots are named, but --players is {players}.")
    return bots + bots[-1:] * (players - len(bots))


def _play(plan: Plan, workers: int | None, scheduler: str | None, keeper: Keeper) -> MatchResult:
    try:
        with runner_for(workers, scheduler) as runner, _progress(plan) as advance:
            return run_match(plan, runner, advance, keeper)
    except MatchError as error:
        raise PrialError(f"{str(error)[:700]} {_saved(error.history)}") from None


def _saved(history: str) -> str:
    """Keeps a history here, or failing that with the saved evenings, and says where."""
    for folder in Path(), last_evening().parent:
        files = (folder / f"match-error-{number}.toml" for number in counting(1))
        file = next(file for file in files if not exists(file))
        with suppress(OSError, PrialError):
            folder.mkdir(parents=True, exist_ok=True)
            write_file(file, history)
            return f"See it with: prial replay {quoted(file)}"
    return "Its history could not be saved."


@contextmanager
def _progress(plan: Plan) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda deals: None
        return
    from rich.progress import MofNCompleteColumn, Progress

    from prial._cli.progress import progress_bar

    with progress_bar(*Progress.get_default_columns(), MofNCompleteColumn()) as bar:
        task = bar.add_task(f"Seed {plan.seed}", total=plan.deals)
        yield lambda deals: bar.advance(task, deals)


def _report(screen: Screen, plan: Plan, result: MatchResult) -> None:
    screen.say(result._title(), style="bold")
    screen.table(result._rows(), " >>")
    if len(result.means) == 1:
        screen.say("Copies of one bot break even. Name another with --bot.")
    for name in dict.fromkeys(it.source for it in plan.entrants):
        if name in STYLES and not STYLES[name].applies(plan.rules):
            screen.say(f"The style {name} does not apply to this game.")
