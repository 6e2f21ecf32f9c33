"""The errors that bad input raises, and the pieces their messages share."""

from collections.abc import Iterable
from operator import index
from typing import SupportsIndex

from prial._words import either


class PrialError(ValueError):
    """The base of every error that bad input raises."""


class IllegalAction(PrialError):
    """An action that the rules do not allow this seat to take now."""


def quote(value: object) -> str:
    """Someone's input, made short and safe to print."""
    try:
        text = repr(value[:60] if isinstance(value, str) else value)
    except (ValueError, RecursionError):  # Python will not print very long numbers
        return f"a huge {type(value).__name__}"
    text = "".join(letter if letter.isprintable() else "?" for letter in text[:60])
    return text if len(text) <= 50 else f"{text[:47]}..."


def nearest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # only a mistake needs it

    word, known = word[:60], list(known)
    close = get_close_matches(word, known, n=1, cutoff=0.65)
    begun = [name for name in known if len(word) > 2 and word in name]
    return next(iter(close or begun), None)


def unknown(what: str, word: object, known: Iterable[str], advice: str = "") -> PrialError:
    """The error for a misspelt name, with the nearest right one."""
    known = list(known)
    if guess := nearest(word.lower(), known) if isinstance(word, str) else None:
        advice = f"Did you mean {guess}?"
    return PrialError(f"Unknown {what}: {quote(word)}. {advice or f'Choose {either(known)}.'}")


def whole_number(what: str, value: object, low: int | None = None, high: int | None = None) -> int:
    """Checks an integer. NumPy's count as integers; True and 2.0 do not."""
    if type(value) is not int:
        try:
            if isinstance(value, bool) or not isinstance(value, SupportsIndex):
                raise TypeError
            value = index(value)
        except TypeError:
            raise PrialError(f"{what} must be a whole number, not {quote(value)}.") from None
    if (low is not None and value < low) or (high is not None and value > high):
        span = f"at least {low:,}" if high is None else f"from {low:,} to {high:,}"
        raise PrialError(f"{what} must be {span}, not {quote(value)}.")
    return value
