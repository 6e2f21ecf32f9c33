"""When a solver should stop, and whom it tells of its progress."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import monotonic

Progress = Callable[[int, float | None], object]


class OutOfTime(Exception):
    pass


@dataclass(frozen=True)
class Goal:
    within: float
    seconds: float | None = None
    progress: Progress | None = None
    chosen: bool = True  # or else `within` is only the default, which a simplified game relaxes
    began: float = field(default_factory=monotonic)

    def tell(self, iterations: int, exploitability: float | None) -> None:
        if self.progress:
            self.progress(iterations, exploitability)
        if self.seconds is not None and monotonic() >= self.began + self.seconds:
            raise OutOfTime


def why_stopped(error: BaseException) -> str:
    return "time" if isinstance(error, OutOfTime) else "interrupt"
