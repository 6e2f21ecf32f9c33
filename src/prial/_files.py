"""Writing files safely, and saying what went wrong with one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from prial._errors import PrialError


def shown(path: Path) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in str(path))[-200:]


def check_writable(path: Path) -> Path:
    """Refuses now what would fail after long work. Returns the file's full name."""
    try:
        path = path.expanduser().resolve()
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise ValueError("it is read-only" if path.is_file() else "it is not an ordinary file")
        with _draft_of(path):
            pass
    except (OSError, ValueError, RuntimeError) as error:
        raise PrialError(f"Cannot write {shown(path)}: {cause_of(error)}.") from None
    return path


def write_file(path: Path, text: str | bytes) -> None:
    """Replaces the file in one step, so a failed write leaves the old one whole."""
    try:
        path = path.expanduser().resolve()
        if path.exists() and not path.is_file():
            raise ValueError("it is not an ordinary file")
        with _draft_of(path) as draft:
            with draft.open("wb") as file:
                file.write(text.encode() if isinstance(text, str) else text)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except (OSError, ValueError, RuntimeError) as error:
        raise PrialError(f"Cannot write {shown(path)}: {cause_of(error)}.") from None


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """Not from tempfile, which on Windows retries for hours in a folder that refuses it."""
    draft = path.with_name(f".prial-{os.urandom(8).hex()}")
    draft.touch(0o600, exist_ok=False)
    try:
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def cause_of(error: Exception) -> str:
    cause = (error.strerror if isinstance(error, OSError) else None) or str(error)
    return cause[:1].lower() + cause[1:].rstrip(".")
