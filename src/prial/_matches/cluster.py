"""Workers on a Dask cluster."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from prial._errors import PrialError, quote
from prial._extras import need
from prial._matches.entrants import described
from prial._matches.plan import Plan
from prial._matches.playing import Winnings, play_deals

PATIENCE = 15  # seconds to wait for the scheduler, and then for its first worker


class Cluster:
    def __init__(self, address: str) -> None:
        if not isinstance(address, str) or not address.strip():
            raise PrialError(f"A scheduler is named by its address, not {quote(address)}.")
        dask, self._name = need("distributed", "dask", "A scheduler"), quote(address)
        try:
            self._client = dask.Client(address, timeout=PATIENCE, set_as_default=False)
        except Exception as error:
            cause = str(error)[:200].rstrip(".")
            raise PrialError(f"Cannot reach the Dask scheduler {self._name}: {cause}.") from None
        try:
            self._client.wait_for_workers(1, timeout=PATIENCE)
            self.size: int = max(1, sum(self._client.nthreads().values()))
        except OSError:
            self.close()
            raise PrialError(f"The Dask scheduler {self._name} has no workers.") from None

    def play(self, plan: Plan, batches: Sequence[range]) -> Iterator[Winnings]:
        unsent = (self._client.submit(_attempt, _Job(plan, it), pure=False) for it in batches)
        sent: deque[Any] = deque()
        for _ in batches:
            try:
                # A long match is fed in gradually, to spare the scheduler.
                sent.extend(islice(unsent, 16 * self.size - len(sent)))
                answer = sent.popleft().result()
            except Exception as error:
                raise PrialError(
                    f"The Dask cluster {self._name} failed: {described(error)}. Each of its workers"
                    " needs this release of Prial, and your bot's module."
                ) from error
            if isinstance(answer, PrialError):
                raise answer
            yield answer

    def close(self) -> None:
        self._client.close()  # which cancels whatever is still to be played


class _Job:
    """Opaque, because Dask takes apart the tuples and dataclasses among a task's arguments."""

    def __init__(self, plan: Plan, batch: range) -> None:
        self.plan, self.batch = plan, batch


def _attempt(job: _Job) -> Winnings | PrialError:
    try:
        return play_deals(job.plan, job.batch)
    except PrialError as error:  # a bot's fault is an answer, and no failure of the cluster's
        return error
