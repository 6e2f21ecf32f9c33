"""The server's time. Everything that waits asks this, so a test can give it another."""

import asyncio
import time
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from math import inf

TICK = 2  # seconds between calls of `awake_since`, while the machine runs
_SLEPT = 10  # a longer gap between them means that it did not


class Clock:
    def __init__(self) -> None:
        self._ticked, self._woke = -inf, 0.0

    def now(self) -> float:
        return time.monotonic()

    def wall(self) -> float:
        return time.time()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> asyncio.Handle:
        return asyncio.get_running_loop().call_later(seconds, callback)

    def awake_since(self) -> float:
        """When the server started, or its machine last woke. No earlier time counts.

        `now` counts a sleep on some systems and not on others, but the wall clock always does.
        """
        last, self._ticked = self._ticked, self.wall()
        if self._ticked - last > _SLEPT:
            self._woke = self.now()
        return self._woke

    def timeout(self, seconds: float) -> AbstractAsyncContextManager[object]:
        return asyncio.timeout(seconds)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
