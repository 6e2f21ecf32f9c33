"""Shares out a match's deals, and adds up what comes back."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import replace
from functools import lru_cache
from operator import truediv
from typing import Protocol

from prial._errors import whole_number
from prial._matches.batches import batches_of
from prial._matches.intervals import mean_and_margin
from prial._matches.keeping import Keeper
from prial._matches.plan import Plan
from prial._matches.playing import Played, play_deals
from prial._matches.result import MatchResult

MOST_WORKERS = 1024


class Runner(Protocol):
    """Somewhere to play. It may be used for one match after another."""

    size: int

    def play(self, plan: Plan, batches: Sequence[range]) -> Iterator[Played]:
        """Results and errors come in order, so neither depends on which worker was quickest."""


class _ThisProcess:
    size = 1

    def play(self, plan: Plan, batches: Sequence[range]) -> Iterator[Played]:
        return (play_deals(plan, batch) for batch in batches)


def runner_for(workers: int | None, scheduler: str | None = None) -> AbstractContextManager[Runner]:
    size = _cores() if workers is None else whole_number("Workers", workers, 1, MOST_WORKERS)
    if scheduler is not None:
        from prial._matches.cluster import Cluster

        return closing(Cluster(scheduler))
    if size == 1:
        return nullcontext(_ThisProcess())
    from prial._matches.pool import Pool

    return closing(Pool(size))


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def run_match(
    plan: Plan,
    runner: Runner,
    advance: Callable[[int], object] = lambda deals: None,
    keeper: Keeper | None = None,
) -> MatchResult:
    hands = {name: plan.names.count(name) * len(plan.rotations) for name in plan.names}
    by_deal: dict[str, list[float]] = {name: [] for name in hands}
    keeper = keeper or Keeper(None, False, None)
    figure = lru_cache(4096)(truediv)  # so that equal figures share their memory
    with keeper.open() as keep:
        batches = batches_of(plan.deals, runner.size)
        for played in runner.play(replace(plan, keep=keeper.keep), batches):
            keep(played)
            for name, values in by_deal.items():
                values += [figure(won[name], hands[name]) for won in played.winnings]
            advance(len(played.winnings))
    # The games of one deal share their cards, so it is deals that are independent.
    intervals = {name: mean_and_margin(values) for name, values in by_deal.items()}
    return MatchResult(
        game=plan.rules.id,
        options=dict(plan.rules.values),
        bots=plan.names,
        chips=plan.stacks if len({*plan.stacks}) > 1 else plan.stacks[0],
        seed=plan.seed,
        deals=plan.deals,
        games=plan.deals * len(plan.rotations),
        means={name: mean for name, (mean, _) in intervals.items()},
        margins={name: margin for name, (_, margin) in intervals.items()},
        by_deal={name: tuple(by_deal.pop(name)) for name in hands},
        recipe=dict(recipe) if (recipe := plan.rules.house_recipe) else None,
    )
