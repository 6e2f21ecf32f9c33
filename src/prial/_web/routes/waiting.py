"""Requests that wait for a table to change."""

import asyncio
from collections.abc import Callable

from fastapi import Request

from prial._web.http.auth import address_of, registry_of


async def wait_until(
    request: Request, changed: asyncio.Event, is_ready: Callable[[], bool]
) -> None:
    """Asks at each change. Gives up in time, or if the caller hangs up or the server stops."""
    registry, given_up = registry_of(request), False

    def give_up() -> None:
        nonlocal given_up
        given_up = True
        changed.set()

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        give_up()

    with registry.connections.one_from(address_of(request)):
        timer = registry.clock.call_later(registry.timing.long_poll, give_up)
        listening = asyncio.create_task(hang_up())
        try:
            while not (given_up or registry.closing or is_ready()):
                changed.clear()
                await changed.wait()
        finally:
            timer.cancel()
            listening.cancel()
