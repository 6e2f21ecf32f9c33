"""Bots against bots, on duplicate deals."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from prial._bots import Bot
from prial._engine.rules import GameLike
from prial._matches.result import MatchResult
from prial._matches.settings import CHIPS
from prial._strategy import Strategy

BotLike = str | Path | Strategy | Bot | Callable[..., object]


def match(
    game: GameLike,
    /,
    bots: Sequence[BotLike],
    *,
    deals: int,
    seed: int | None = None,
    chips: int | Sequence[int] = CHIPS,
    labels: Sequence[str | None] | None = None,
    decisions: str | os.PathLike[str] | None = None,
    views: bool = False,
    histories: str | os.PathLike[str] | None = None,
    workers: int | None = 1,
    scheduler: str | None = None,
    **options: object,
) -> MatchResult:
    """Plays each deal with the bots in every rotation of the seats.

    `game` is an id, or a `GameInfo` such as `define` gives.
    `bots` has one for each seat: a level, a style, "module:factory", a factory, a bot, or a
    `Strategy` or its file, which brings the options and chips that it was solved for. `labels`
    names them. `chips` is one number, or one for each seat.

    `decisions` is a .csv or .parquet file for a row on each decision, with the seat's whole view if
    `views`. `histories` is a folder for the history of each game.

    `workers` is a number of processes, or None for one on each core. `scheduler` is the address
    of a Dask cluster to use instead. Neither changes the result of a seed.
    """
    # These are kept out of `import prial`.
    from prial._matches.keeping import Keeper
    from prial._matches.plan import make_plan
    from prial._matches.running import run_match, runner_for

    plan = make_plan(game, bots, deals, seed, chips, options, labels)
    keeper = Keeper(decisions, views, histories)
    with runner_for(workers, scheduler) as runner:
        return run_match(plan, runner, keeper=keeper)
