"""Bots against bots, on duplicate deals."""

from collections.abc import Callable, Sequence

from prial._engine.rules import GameLike
from prial._matches.result import MatchResult


def match(
    game: GameLike,
    /,
    bots: Sequence[str | Callable[..., object]],
    *,
    deals: int,
    seed: int | None = None,
    chips: int = 100,
    workers: int | None = 1,
    scheduler: str | None = None,
    **options: object,
) -> MatchResult:
    """Plays each deal with the bots in every rotation of the seats.

    `game` is an id, or a `GameInfo` such as `define` gives.
    `bots` has one for each seat: a level, a style, "module:factory" or a factory itself.
    `workers` is a number of processes, or None for one on each core. `scheduler` is the address
    of a Dask cluster to use instead. Neither changes the result of a seed.
    """
    # These are kept out of `import prial`.
    from prial._matches.plan import make_plan
    from prial._matches.running import run_match, runner_for

    plan = make_plan(game, bots, deals, seed, chips, options)
    with runner_for(workers, scheduler) as runner:
        return run_match(plan, runner)
