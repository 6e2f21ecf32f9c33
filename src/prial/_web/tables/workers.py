"""Child processes for thinking, which in this one would hold up every table."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

from prial._bots import bot
from prial._engine.view import View
from prial._processes import ignoring_signals, one_thread
from prial._web.http.errors import Unavailable

T = TypeVar("T")


class Workers:
    """Started when first needed, and again if one dies or is stuck."""

    def __init__(self, size: int, niceness: int, patience: float) -> None:
        self._size, self._niceness, self._patience = size, niceness, patience
        self._pool: ProcessPoolExecutor | None = None
        self._free = asyncio.Semaphore(size)
        self._closed = False
        self.busy = 0  # under way or waiting

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        self.busy += 1
        try:
            async with self._free:
                return await self._run(job, *arguments)
        finally:
            self.busy -= 1

    async def _run(self, job: Callable[..., T], *arguments: Any) -> T:
        if self._closed:
            raise Unavailable("The server is stopping.")
        context = multiprocessing.get_context("spawn")
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self._size, context, _start, (self._niceness,)
        )
        try:
            with one_thread(), ignoring_signals("SIGINT"):  # submitting may start a process
                running = pool.submit(job, *arguments)
            return await asyncio.wait_for(asyncio.wrap_future(running), self._patience)
        except (BrokenProcessPool, TimeoutError, OSError):
            if pool is self._pool:
                self._kill()
            raise Unavailable("That took too long to work out. Try again.") from None

    def close(self) -> None:
        self._closed = True
        self._kill()

    def _kill(self) -> None:
        if pool := self._pool:
            self._pool = None
            for process in [*(pool._processes or {}).values()]:  # kill_workers() is Python 3.14's
                process.kill()
            pool.shutdown()


def _start(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_outlive_nobody, daemon=True).start()


def _outlive_nobody() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


def think(level: str, view: dict[str, Any]) -> str:
    return str(bot(level).act(View.from_dict(view)))
