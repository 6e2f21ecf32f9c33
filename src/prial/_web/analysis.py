"""Hands slow work to the coach's worker, within bounds."""

from collections.abc import Callable
from typing import Any, TypeVar

from fastapi import Request

from prial._web.calling import address_of, hall_of
from prial._web.errors import TooMany

T = TypeVar("T")


async def analyse(request: Request, job: Callable[..., T], *arguments: Any) -> T:
    hall = hall_of(request)
    hall.rates.analyses.take(address_of(request))
    if hall.coach.busy >= hall.limits.analyses:
        raise TooMany("The coach is busy with others. Try again in a moment.")
    return await hall.coach.run(job, *arguments)
