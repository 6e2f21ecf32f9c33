"""Workers on this machine."""

import pickle
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future, wait

from pebble import ProcessExpired, ProcessPool

from prial._errors import PrialError
from prial._matches.batches import submitted
from prial._matches.exceptions import described
from prial._matches.plan import Plan
from prial._matches.playing import Played, play_deals
from prial._processes import start_pool

_UNSENDABLE = "A factory must be at the top level of a module for workers to use it"
_ADVICE = "Try one worker, to see why."


class Pool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._pool: ProcessPool | None = None
        self._started = 0

    def play(self, plan: Plan, batches: Sequence[range]) -> Iterator[Played]:
        try:  # here, and not by the pool, whose workers die of what they cannot unpickle
            packed = pickle.dumps(plan)
        except Exception as error:
            raise PrialError(f"{_UNSENDABLE}: {described(error)}.") from None
        try:
            pool = self._with_workers(min(self.size, len(batches)))
            for batch, future in submitted(
                batches, lambda batch: pool.schedule(_play, (packed, batch)), self.size
            ):
                yield _result(pool, batch, future)
        except BaseException:
            self.close()  # the rest of this match must not hold up the next
            raise

    def _with_workers(self, size: int) -> ProcessPool:
        if self._pool is None or self._started < size or not self._pool.active:
            self.close()
            try:
                self._pool, self._started = start_pool(size, _print_to_stderr), size
            except (OSError, BrokenExecutor) as error:
                cause = described(error.__cause__ or error)
                raise PrialError(f"Cannot start {size} workers: {cause}.") from None
        return self._pool

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()
            pool.join()


def _result(pool: ProcessPool, batch: range, future: Future[Played]) -> Played:
    # In short waits, since a broken pool leaves futures unset, and Windows holds back Ctrl-C.
    while not wait([future], 0.2).done and pool.active:
        pass
    try:
        return future.result(0)
    except ProcessExpired as error:
        raise PrialError(
            f"A worker died, with status {error.exitcode}, while it had deals"
            f" {batch[0] + 1:,} to {batch[-1] + 1:,} to play. {_ADVICE}"
        ) from None
    except (BrokenExecutor, TimeoutError):
        raise PrialError(f"A worker died before it had any deals to play. {_ADVICE}") from None


def _print_to_stderr() -> None:
    sys.stdout = sys.stderr


def _play(packed: bytes, batch: range) -> Played:
    try:
        plan = pickle.loads(packed)
    except Exception as error:
        raise PrialError(f"{_UNSENDABLE}: {described(error)}.") from None
    return play_deals(plan, batch)
