"""Reading and writing the files that commands are given."""

import os
import shlex
import sys
import tempfile
from pathlib import Path

from platformdirs import user_data_path

from prial._errors import PrialError
from prial._history.text import LARGEST


def data_folder() -> Path:
    return user_data_path("prial", appauthor=False)


def last_evening() -> Path:
    return data_folder() / "last-evening.toml"


def shown(path: Path) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in str(path))[-200:]


def quoted(path: Path) -> str:
    """The path as it would be typed in a shell."""
    return f'"{shown(path)}"' if os.name == "nt" else shlex.quote(shown(path))


def exists(path: Path) -> bool:
    try:
        return path.expanduser().exists()
    except (OSError, RuntimeError):
        return False  # writing to it will say what is wrong


def read_file(path: Path, largest: int = LARGEST) -> bytes:
    """Reads just enough to tell if it is too large. `-` is standard input."""
    try:
        if str(path) == "-":
            return sys.stdin.buffer.read(largest + 1)
        with path.expanduser().open("rb") as file:
            return file.read(largest + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise PrialError(f"Cannot read {shown(path)}: {_cause(error)}.") from None


def check_writable(path: Path) -> Path:
    """Refuses now what would fail after long work. Returns the file's full name."""
    try:
        path = path.expanduser().resolve()
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise ValueError("it is read-only" if path.is_file() else "it is not an ordinary file")
        tempfile.TemporaryFile(dir=path.parent).close()
    except (OSError, ValueError, RuntimeError) as error:
        raise PrialError(f"Cannot write {shown(path)}: {_cause(error)}.") from None
    return path


def write_file(path: Path, text: str | bytes) -> None:
    """Replaces the file in one step, so a failed write leaves the old one whole."""
    try:
        path = path.expanduser().resolve()
        if path.exists() and not path.is_file():
            raise ValueError("it is not an ordinary file")
        handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".prial-")
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(text.encode() if isinstance(text, str) else text)
                file.flush()
                os.fsync(handle)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)
    except (OSError, ValueError, RuntimeError) as error:
        raise PrialError(f"Cannot write {shown(path)}: {_cause(error)}.") from None


def _cause(error: Exception) -> str:
    cause = (error.strerror if isinstance(error, OSError) else None) or str(error)
    return cause[:1].lower() + cause[1:].rstrip(".")
