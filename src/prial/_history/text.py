"""Turning a file, however it was saved, into TOML data."""

import codecs
import re
from typing import Any

from prial._errors import PrialError, quote

LARGEST = 10_000_000

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Strings and comments. An unclosed one runs to its limit, so nothing is scanned twice.
_QUOTED = re.compile(
    r'''("""(?:[^"\\]++|\\.|"(?!""))*+(?:"{3,5})?|"(?:[^"\\\n]++|\\.)*+"?'''
    r"""|'''(?:[^']++|'(?!''))*+(?:'{3,5})?|'[^'\n]*+'?|#[^\n]*+)""",
    re.DOTALL,
)
_ODD_SPACES = str.maketrans("\xa0\u202f\u2009\u3000\u200b\ufeff\x1a", " " * 7)
# tomllib's time grows with the square of a dotted key's length.
_MOST_DOTS = 1000


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "")
    if not encoding and b"\0" in data[:4]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        try:
            if not encoding and b"\0" not in data:
                return data.decode("cp1252")  # what older Windows editors save
        except UnicodeDecodeError:
            pass
    raise PrialError("This history is damaged: it is not text in UTF-8 or UTF-16.")


def read_toml(source: object, largest: int = LARGEST) -> dict[str, Any]:
    """Keys, true and false may be in any letter case. Keys come back in lower case."""
    import tomllib  # kept out of `import prial`

    if not isinstance(source, str | bytes | bytearray):
        raise PrialError(f"A history is text or bytes, not {quote(source)}.")
    if len(source) > largest:
        raise PrialError(f"A history may be at most {largest // 10**6} MB, and this one is larger.")
    if isinstance(source, str) and source.endswith(".toml") and "\n" not in source:
        raise PrialError(f"loads takes a file's contents, and {quote(source)} looks like its name.")
    text = source if isinstance(source, str) else decode(bytes(source))
    parts = _QUOTED.split(text.replace("\r\n", "\n").replace("\r", "\n"))
    parts[::2] = [part.lower() if part.isascii() else _tidy(part) for part in parts[::2]]
    if sum(part.count(".") for part in parts[::2]) > _MOST_DOTS:
        raise PrialError("This is not a Prial history: it is full of dotted keys or fractions.")
    try:
        return lower_keys(tomllib.loads("".join(parts).rstrip("\x1a")))
    except tomllib.TOMLDecodeError as error:
        cause = (
            str(error) if str(error).isprintable() and len(str(error)) < 150 else quote(str(error))
        )
        raise PrialError(f"This history is damaged: it is not valid TOML. {cause}.") from None
    except RecursionError:
        raise PrialError("This history is damaged: its lists are nested too deeply.") from None
    except PrialError:
        raise
    except ValueError:
        raise PrialError("This history is damaged: it holds a number of absurd length.") from None


def _tidy(part: str) -> str:
    return part.translate(_ODD_SPACES).lower()


def lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    lowered = {key.strip().lower().replace("-", "_"): value for key, value in table.items()}
    if len(lowered) < len(table):
        raise PrialError("This history is damaged: it gives one key twice, spelt in two ways.")
    return lowered
