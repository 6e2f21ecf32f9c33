"""Worker processes, for matches and for the server."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from multiprocessing.context import SpawnContext
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from multiprocessing.synchronize import RLock

    from pebble import ProcessPool

_THREAD_LIMITS = (
    *("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "BLIS_NUM_THREADS"),
    "VECLIB_MAXIMUM_THREADS",
)
_ONE_THREAD = dict.fromkeys(_THREAD_LIMITS, "1")


class _Spawning(SpawnContext):
    """Forking would copy the caller's threads and locks, and a BLAS that is already loaded.

    Pebble lets go of its locks before it ends its workers, and one that was still starting would
    fail to find them, with a traceback. So they are held here, for as long as the pool is.
    """

    def __init__(self) -> None:
        self._locks: list[RLock] = []

    def RLock(self) -> "RLock":  # noqa: N802  (the name is multiprocessing's)
        self._locks.append(lock := super().RLock())
        return lock


def start_pool(
    size: int, initializer: Callable[..., object] | None = None, *arguments: object
) -> "ProcessPool":
    """Workers that have one BLAS thread each, and end when this process does."""
    from pebble import ProcessPool  # slow to load, and most commands have no workers

    pool = ProcessPool(size, 0, _prepare, (initializer, *arguments), _Spawning())
    # Children inherit both, so they hold even while one is starting. A terminal sends these two
    # signals to all of a command's processes, and it is for the parent to act on them.
    with one_thread(), ignoring_signals("SIGINT", "SIGHUP"):
        _ = pool.active  # which starts it
    return pool


def _prepare(initializer: Callable[..., object] | None, *arguments: object) -> None:
    os.environ.update(_ONE_THREAD)  # for a worker that replaces a dead one
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    if initializer:
        initializer(*arguments)


def _end_with_the_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)


@contextmanager
def one_thread() -> Iterator[None]:
    """BLAS reads its limit from the environment as it loads."""
    before = {name: os.environ[name] for name in _THREAD_LIMITS if name in os.environ}
    os.environ.update(_ONE_THREAD)
    try:
        yield
    finally:
        for name in _THREAD_LIMITS:
            del os.environ[name]
        os.environ.update(before)


@contextmanager
def ignoring_signals(*names: str) -> Iterator[None]:
    with ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():  # no other may set a handler
            for number in [it for it in signal.Signals if it.name in names]:
                undo.callback(signal.signal, number, signal.signal(number, signal.SIG_IGN))
        yield
