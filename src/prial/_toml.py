"""Turning a file, however it was saved, into TOML data."""

import codecs
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from prial._errors import PrialError, quote, whole_number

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
# Every file of ours has this, which tells a damaged one from a file of another kind.
_FORMAT_LINE = re.compile(r"(?:^|[\r\n])\W{0,20}format\W{0,20}=", re.IGNORECASE | re.ASCII)


def read_toml(
    source: object,
    largest: int = LARGEST,
    what: str = "saved game",
    tidy: Callable[[str], str] = str,
    advice: str = "",
) -> dict[str, Any]:
    """Keys, true and false may be in any letter case. Keys come back in lower case."""
    if not isinstance(source, str | bytes | bytearray):
        raise PrialError(f"A {what} is text or bytes, not {quote(source)}.")
    if len(source) > largest:
        raise PrialError(f"A {what} may be at most {largest // 10**6} MB, and this file is larger.")
    if isinstance(source, str) and source.endswith(".toml") and "\n" not in source:
        raise PrialError(f"This takes a file's contents, and {quote(source)} looks like its name.")
    try:
        record = _parse(tidy(source if isinstance(source, str) else _decode(source)))
    except PrialError as error:
        letters = source if isinstance(source, str) else source.replace(b"\0", b"").decode("latin1")
        if _FORMAT_LINE.search(letters):
            raise PrialError(f"This {what} is damaged: {error}.{advice}") from None
    else:
        if "format" in (record := lower_keys(record)):
            return record
    raise PrialError(f"This is not a {what}: it has no 'format' line.{advice}")


def check_format(what: str, record: dict[str, Any], newest: int) -> None:
    if "format" not in record:
        raise PrialError(f"This is not a Prial {what}: it has no 'format' line.")
    if whole_number(f"This {what}'s format", record["format"], 1) > newest:
        raise PrialError(
            f"This {what} is in format {quote(record['format'])}, which is newer than the format"
            f" {newest} that this Prial reads. Upgrade Prial to open it."
        )


def _decode(data: bytes | bytearray) -> str:
    """By rule, since a detector that judges by the letters reads some names wrongly."""
    encodings = [name for mark, name in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:4]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ("utf-8", "cp1252"):  # the last is from older Windows editors
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise PrialError("it is not text in UTF-8 or UTF-16")


def _parse(text: str) -> dict[str, Any]:
    import tomllib  # kept out of `import prial`

    parts = _QUOTED.split(text.replace("\r\n", "\n").replace("\r", "\n"))
    parts[::2] = [part.lower() if part.isascii() else _tidy(part) for part in parts[::2]]
    if sum(part.count(".") for part in parts[::2]) > _MOST_DOTS:
        raise PrialError("it is full of dotted keys or fractions")
    try:
        return tomllib.loads("".join(parts).rstrip("\x1a"))
    except tomllib.TOMLDecodeError as error:
        cause = (
            str(error) if str(error).isprintable() and len(str(error)) < 150 else quote(str(error))
        )
        raise PrialError(f"it is not valid TOML. {cause}") from None
    except RecursionError:
        raise PrialError("its lists are nested too deeply") from None
    except ValueError:
        raise PrialError("it holds a number of absurd length") from None


def _tidy(part: str) -> str:
    return part.translate(_ODD_SPACES).lower()


def lower_keys(table: dict[str, Any]) -> dict[str, Any]:
    lowered = {key.strip().lower().replace("-", "_"): value for key, value in table.items()}
    if len(lowered) < len(table):
        raise PrialError("This file is damaged: it gives one key twice, spelt in two ways.")
    return lowered
