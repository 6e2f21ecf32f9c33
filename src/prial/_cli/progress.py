"""A progress bar on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from rich.console import Console
from rich.progress import Progress, ProgressColumn


@contextmanager
def progress_bar(*columns: str | ProgressColumn) -> Iterator[Progress]:
    console = Console(stderr=True)
    bar = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    bar.start()
    try:
        yield bar
    finally:
        with suppress(OSError):  # a closed terminal must not lose the work
            bar.stop()
