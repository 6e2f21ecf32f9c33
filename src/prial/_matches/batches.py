"""A match's deals, in the batches that workers are given."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Future = TypeVar("Future")


def batches_of(deals: int, workers: int) -> list[range]:
    """Small batches keep every worker busy to the end, and the progress bar moving."""
    step = max(1, min(deals // (32 * workers), 100))
    return [range(at, min(at + step, deals)) for at in range(0, deals, step)]


def submitted(
    batches: Sequence[range], submit: Callable[[range], Future], workers: int
) -> Iterator[tuple[range, Future]]:
    """Each batch with its future. A long match is submitted gradually, to spare memory."""
    ahead: deque[tuple[range, Future]] = deque()
    for batch in batches:
        ahead.append((batch, submit(batch)))
        if len(ahead) == 16 * workers:
            yield ahead.popleft()
    yield from ahead
