"""What a bot raised, for a message of one line."""

import inspect
import traceback
from pathlib import Path


def described(error: BaseException) -> str:
    """An exception in a few words, with the last line outside Prial that it passed."""
    lines = "".join(traceback.format_exception_only(error)).splitlines()
    text = next(line for line in lines if not line.startswith(" "))[:200].rstrip(".")
    ours = (str(Path(__file__).parent.parent), str(Path(inspect.__file__).with_name("importlib")))
    places = [(it.filename, it.lineno) for it in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    for file, line in reversed(places):
        if not any(map(Path(file).is_relative_to, ours)) and not file.startswith("<"):
            return f"{text} ({Path(file).name}, line {line})"
    return text
