"""A clock for the server that stands still until a test moves it."""

import asyncio
from contextlib import asynccontextmanager, suppress
from heapq import heappop, heappush
from itertools import count

from prial._web.clock import Clock


class _Timer:
    def __init__(self, callback):
        self.callback = callback

    def ring(self):
        if self.callback:
            self.callback()

    def cancel(self):
        self.callback = None


class FakeClock(Clock):
    def __init__(self):
        super().__init__()
        self._now, self._wall = 1000.0, 2e9
        self._timers, self._order = [], count()

    def now(self):
        return self._now

    def wall(self):
        return self._wall + self._now

    def call_later(self, seconds, callback):
        self._loop = asyncio.get_running_loop()
        if seconds <= 0:
            return self._loop.call_soon(callback)
        heappush(self._timers, (self._now + seconds, next(self._order), timer := _Timer(callback)))
        return timer

    @asynccontextmanager
    async def timeout(self, seconds):
        async with asyncio.timeout(None) as limit:
            timer = self.call_later(seconds, lambda: limit.reschedule(0))
            try:
                yield
            finally:
                timer.cancel()

    async def sleep(self, seconds):
        with suppress(TimeoutError):
            async with self.timeout(seconds):
                await asyncio.Event().wait()

    def advance(self, seconds, is_at_rest):
        """Rings each timer at its own time, and lets the server finish what that begins."""

        async def rest():
            calm = 0
            while calm < 6:  # turns of the loop, which is more than it takes a timer to wake a task
                await asyncio.sleep(0)
                calm = calm + 1 if is_at_rest() else 0

        async def run():
            await rest()
            end = self._now + seconds
            while self._timers and self._timers[0][0] <= end:
                when, _, timer = heappop(self._timers)
                self._now = max(self._now, when)
                timer.ring()
                await rest()
            self._now = end

        asyncio.run_coroutine_threadsafe(run(), self._loop).result(60)

    def suspend(self, seconds, counted):
        """The machine sleeps. Windows counts that in its monotonic time, and Linux does not."""

        async def jump():
            self._now += seconds * counted
            self._wall += seconds * (not counted)

        asyncio.run_coroutine_threadsafe(jump(), self._loop).result(60)
