"""Hands slow work to the coach's worker, within bounds."""

from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import Request

from prial._evening.refusals import TooMany
from prial._web.http.auth import address_of, registry_of

T = TypeVar("T")


async def analyse(request: Request, job: Callable[..., T], *arguments: Any) -> T:
    registry = registry_of(request)
    registry.rates.analyses.take(address_of(request))
    if registry.coach.busy >= registry.limits.analyses:
        raise TooMany("The coach is busy with others. Try again in a moment.")
    return await registry.coach.run(job, *arguments)
