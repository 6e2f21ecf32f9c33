"""Worker processes on this machine.

The standard pools will not do: one waits for ever on a worker that dies, and the other cannot
stop a worker whose bot is stuck.
"""

import multiprocessing
import pickle
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from prial._errors import PrialError
from prial._matches.entrants import described
from prial._matches.plan import Plan
from prial._matches.playing import Winnings, play_deals
from prial._processes import deaf, one_thread

_UNSENDABLE = "A factory must be at the top level of a module for workers to use it"


class Pool:
    def __init__(self, size: int) -> None:
        self.size = size
        self._workers: dict[Connection, BaseProcess] = {}

    def play(self, plan: Plan, batches: Sequence[range]) -> Iterator[Winnings]:
        try:
            packed = pickle.dumps(plan)
        except Exception as error:
            raise PrialError(f"{_UNSENDABLE}: {described(error)}.") from None
        try:
            self._grow(min(self.size, len(batches)))
            yield from self._share(packed, batches)
        except BaseException:
            self.close()  # answers still to come must not reach the next match
            raise

    def _share(self, packed: bytes, batches: Sequence[range]) -> Iterator[Winnings]:
        waiting, idle = enumerate(batches), [*self._workers]
        busy: dict[Connection, int] = {}
        done: dict[int, Winnings | PrialError] = {}
        for wanted in range(len(batches)):
            while wanted not in done:
                while idle and (job := next(waiting, None)):
                    pipe = idle.pop()
                    busy[pipe] = job[0]
                    with suppress(OSError):  # reading from it will say that it has died
                        pipe.send((packed, job[1]))
                ready = wait([*busy])
                for pipe in [pipe for pipe in busy if pipe in ready]:
                    number = busy.pop(pipe)
                    done[number] = self._answer(pipe, batches[number])
                    idle.append(pipe)
            if isinstance(answer := done.pop(wanted), PrialError):
                raise answer
            yield answer

    def _answer(self, pipe: Connection, batch: range) -> Winnings | PrialError:
        try:
            answer: Winnings | PrialError = pipe.recv()
        except (EOFError, OSError):
            self._workers[pipe].join(5)
            raise PrialError(
                f"A worker died, with status {self._workers[pipe].exitcode}, while it had deals"
                f" {batch[0] + 1:,} to {batch[-1] + 1:,} to play. Try one worker, to see why."
            ) from None
        return answer

    def _grow(self, size: int) -> None:
        # Forking would copy the caller's threads and locks, and a BLAS that is already loaded.
        context = multiprocessing.get_context("spawn")
        while len(self._workers) < size:
            try:
                ours, theirs = context.Pipe()
                worker = context.Process(target=_serve, args=(theirs,), daemon=True)
                with theirs, one_thread(), deaf():
                    worker.start()
                    self._workers[ours] = worker
            except OSError as error:
                raise PrialError(f"Cannot start {size} workers: {error.strerror}.") from None

    def close(self) -> None:
        for worker in self._workers.values():
            worker.kill()
        while self._workers:
            pipe, worker = self._workers.popitem()
            worker.join()
            pipe.close()


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # what a bot prints must stay out of the report
    with suppress(EOFError, OSError):  # the match has gone
        while True:
            pipe.send(_attempt(*pipe.recv()))


def _attempt(packed: bytes, batch: range) -> Winnings | PrialError:
    try:
        plan = pickle.loads(packed)
    except Exception as error:
        return PrialError(f"{_UNSENDABLE}: {described(error)}.")
    try:
        return play_deals(plan, batch)
    except PrialError as error:
        return error
