"""Writing files safely, and saying what went wrong with one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from prial._errors import PrialError, quote


def shown(path: Path) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in str(path))[-200:]


def as_path(what: str, path: object) -> Path:
    if not isinstance(path, str | os.PathLike):
        raise PrialError(f"{what} is named by text or a Path, not {quote(path)}.")
    return Path(os.fsdecode(path))


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Names the path in any error that is not Prial's own already."""
    try:
        yield
    except PrialError:
        raise
    except (OSError, ValueError, RuntimeError) as error:
        raise PrialError(f"Cannot write {shown(path)}: {cause_of(error)}.") from None


def check_writable(path: Path) -> Path:
    """Refuses now what would fail after long work. Returns the file's full name."""
    with writing_to(path):
        path = path.expanduser().resolve()
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise ValueError("it is read-only" if path.is_file() else "it is not an ordinary file")
        with _draft_of(path):
            return path


def write_file(path: Path, text: str | bytes) -> None:
    with replacing(path) as file:
        file.write(text.encode() if isinstance(text, str) else text)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Replaces the file in one step at the end, so a failed write leaves the old one whole."""
    with writing_to(path):
        path = path.expanduser().resolve()
        if path.exists() and not path.is_file():
            raise ValueError("it is not an ordinary file")
        with _draft_of(path) as draft:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)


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
