"""Workers on a Dask cluster."""

from collections.abc import Iterator, Sequence
from typing import Any

from prial._errors import PrialError, quote
from prial._extras import need
from prial._matches.batches import submitted
from prial._matches.exceptions import described
from prial._matches.plan import Plan
from prial._matches.playing import Played, play_deals

WAIT_FOR_SCHEDULER = WAIT_FOR_WORKER = 15  # seconds


class Cluster:
    def __init__(self, address: str) -> None:
        if not isinstance(address, str) or not address.strip():
            raise PrialError(f"A scheduler is named by its address, not {quote(address)}.")
        dask, self._name = need("distributed", "dask", "A scheduler"), quote(address)
        try:
            self._client = dask.Client(address, timeout=WAIT_FOR_SCHEDULER, set_as_default=False)
        except Exception as error:
            cause = str(error)[:200].rstrip(".")
            raise PrialError(f"Cannot reach the Dask scheduler {self._name}: {cause}.") from None
        try:
            self._client.wait_for_workers(1, timeout=WAIT_FOR_WORKER)
            self.size: int = max(1, sum(self._client.nthreads().values()))
        except OSError:
            self.close()
            raise PrialError(f"The Dask scheduler {self._name} has no workers.") from None

    def play(self, plan: Plan, batches: Sequence[range]) -> Iterator[Played]:
        for answer in self._answers(plan, batches):
            if isinstance(answer, PrialError):
                raise answer
            yield answer

    def _answers(self, plan: Plan, batches: Sequence[range]) -> Iterator[Played | PrialError]:
        def submit(batch: range) -> Any:
            return self._client.submit(_attempt, _Job(plan, batch), pure=False)

        try:
            for _, future in submitted(batches, submit, self.size):
                yield future.result()
        except Exception as error:
            raise PrialError(
                f"The Dask cluster {self._name} failed: {described(error)}. Each of its workers"
                " needs this release of Prial, and your bot's module."
            ) from error

    def close(self) -> None:
        self._client.close()  # which cancels whatever is still to be played


class _Job:
    """Opaque, because Dask takes apart the tuples and dataclasses among a task's arguments."""

    def __init__(self, plan: Plan, batch: range) -> None:
        self.plan, self.batch = plan, batch


def _attempt(job: _Job) -> Played | PrialError:
    try:
        return play_deals(job.plan, job.batch)
    except PrialError as error:  # a bot's fault is an answer, and no failure of the cluster's
        return error
