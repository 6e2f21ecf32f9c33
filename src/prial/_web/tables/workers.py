"""Child processes for thinking, which in this one would hold up every table."""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from prial._evening.hosted.table import HostedTable
from prial._processes import start_pool
from prial._web.data import Json
from prial._web.http.errors import Unavailable

T = TypeVar("T")
_TRIES = 3  # for a job whose worker dies


class Workers:
    """Started when first needed. One that is stuck or dead is replaced."""

    def __init__(self, size: int, niceness: int, patience: float) -> None:
        self._size, self._niceness, self._patience = size, niceness, patience
        self._pool: ProcessPool | None = None
        self._jobs: set[asyncio.Future[Any]] = set()
        self._refusing = False

    @property
    def busy(self) -> int:
        """The jobs under way or waiting."""
        return len(self._jobs)

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        try:
            for _ in range(_TRIES):
                with suppress(ProcessExpired, BrokenProcessPool):
                    return await self._try(job, arguments)
        except TimeoutError:
            raise Unavailable("That took too long to work out. Try again.") from None
        except OSError as error:
            raise Unavailable(f"The server cannot start a worker: {error}.") from None
        raise Unavailable("The server's worker keeps stopping, perhaps for want of memory.")

    async def _try(self, job: Callable[..., T], arguments: tuple[Any, ...]) -> T:
        if not self._refusing:
            # Pebble gives up a pool in which a worker has died while idle.
            if not (self._pool and self._pool.active):
                self._pool = start_pool(self._size, _prepare, self._niceness)
            running = asyncio.wrap_future(
                self._pool.schedule(job, arguments, timeout=self._patience)
            )
            self._jobs.add(running)
            try:
                await asyncio.wait([running])
            finally:
                self._jobs.discard(running)
                running.cancel()
            if not running.cancelled():
                return running.result()
        raise Unavailable("The server is stopping.")

    def refuse_work(self) -> None:
        self._refusing = True
        for running in self._jobs:
            running.cancel()

    async def close(self) -> None:
        self.refuse_work()
        if pool := self._pool:
            self._pool = None
            pool.stop()
            await asyncio.to_thread(pool.join)


def _prepare(niceness: int) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s")
    if hasattr(os, "nice"):
        os.nice(niceness)


def view_for_worker(table: HostedTable, seat: int) -> Json:
    """What a bot or the coach is sent, to decide for this seat."""
    return table.recent_view(seat).to_dict()
