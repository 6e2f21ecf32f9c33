"""Reading and writing the files that commands are given."""

import os
import shlex
import sys
from pathlib import Path

from platformdirs import user_data_path

from prial._errors import PrialError
from prial._files import cause_of, check_writable, shown
from prial._toml import LARGEST
from prial._words import all_of


def data_folder() -> Path:
    return user_data_path("prial", appauthor=False)


def last_evening() -> Path:
    return data_folder() / "last-evening.toml"


def quoted(path: Path) -> str:
    """The path as it would be typed in a shell."""
    return f'"{shown(path)}"' if os.name == "nt" else shlex.quote(shown(path))


def exists(path: Path) -> bool:
    try:
        return path.expanduser().exists()
    except (OSError, RuntimeError):
        return False  # writing to it will say what is wrong


def check_outputs(files: dict[str, Path | None]) -> None:
    """Before any work is done. Each is keyed by its flag."""
    places = [check_writable(file) for file in files.values() if file]
    if len({*places}) < len(places):
        flags = all_of(flag for flag, file in files.items() if file)
        raise PrialError(f"Give {flags} different files.")


def read_file(path: Path, largest: int = LARGEST) -> bytes:
    """Reads just enough to tell if it is too large. `-` is standard input."""
    try:
        if str(path) == "-":
            return sys.stdin.buffer.read(largest + 1)
        with path.expanduser().open("rb") as file:
            return file.read(largest + 1)
    except (OSError, ValueError, RuntimeError) as error:
        raise PrialError(f"Cannot read {shown(path)}: {cause_of(error)}.") from None
