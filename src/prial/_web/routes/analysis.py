"""Hands slow work to the coach's workers, within bounds."""

from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import Request

from prial._evening.refusals import TooMany
from prial._web.http.auth import address_of, registry_of
from prial._web.tables.workers import Workers

T = TypeVar("T")


async def analyse(request: Request, job: Callable[..., T], *arguments: Any) -> T:
    """For what a table waits on, and for what takes only a moment."""
    return await _run(request, registry_of(request).coach, job, arguments)


async def study(request: Request, job: Callable[..., T], *arguments: Any) -> T:
    return await _run(request, registry_of(request).study, job, arguments)


async def _run(
    request: Request, workers: Workers, job: Callable[..., T], arguments: tuple[Any, ...]
) -> T:
    registry = registry_of(request)
    registry.rates.analyses.take(address_of(request))
    if workers.busy >= registry.limits.analyses:
        raise TooMany("The coach is busy with others. Try again in a moment.")
    return await workers.run(job, *arguments)
