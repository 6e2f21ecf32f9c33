"""Typed house options."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, Generic, Self, TypeVar, cast, overload

from prial._cards import plain
from prial._errors import PrialError, nearest, quote, whole_number
from prial._words import capital, either

MOST = 1_000_000
_TRUTHS = dict.fromkeys(("true", "yes", "on", "y", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "n", "0"), False
)
T = TypeVar("T", bool, int, str)


class Option(Generic[T]):
    """A house option: its name, label, type, default and help, and the values that it may take."""

    _reader: Callable[[object], T] | None = None  # with one, its choices are only suggestions

    def __init__(
        self,
        default: T,
        help: str,
        *,
        label: str = "",
        choices: Sequence[T] | Mapping[T, str] = (),
        minimum: int = 1,
        maximum: int = MOST,
    ) -> None:
        self.name, self.label = "", label
        self.type: type[T] = type(default)
        self.default: T = default
        self.help = help
        self.choices: tuple[T, ...] = tuple(choices)
        self.choice_labels: Mapping[T, str] = (
            choices if isinstance(choices, Mapping) else {it: str(it) for it in choices}
        )
        ranged = self.type is int and not choices
        self.minimum = minimum if ranged else None
        self.maximum = maximum if ranged else None

    def __set_name__(self, owner: object, name: str) -> None:
        self.name, self.label = name, self.label or capital(name.replace("_", " "))

    # Declared on a class, an option reads on an instance as the value in force.
    @overload
    def __get__(self, rules: None, owner: Any) -> Self: ...
    @overload
    def __get__(self, rules: object, owner: Any) -> T: ...
    def __get__(self, rules: object, owner: Any) -> Self | T:
        return self if rules is None else self.default

    def __repr__(self) -> str:
        return f"<Option {self.name}={self.default!r}>"


def read_by(reader: Callable[[object], T], option: Option[T]) -> Option[T]:
    option._reader = reader
    return option


def is_open(option: Option[T]) -> bool:
    """Whether it takes values beyond its choices."""
    return option._reader is not None


def with_default(option: Option[T], default: T) -> Option[T]:
    option = copy(option)
    option.default = default
    return option


def check_value(option: Option[T], value: object) -> T:
    if option._reader:
        return option._reader(value)
    what = f"The option {option.name}"
    if option.type is int:
        value = whole_number(what, value, option.minimum, option.maximum)
    elif option.type is bool and not isinstance(value, bool):
        raise PrialError(f"{what} must be true or false, not {quote(value)}.")
    if not option.choices:
        return cast("T", value)
    # A rank may come as a number, and the ten as 10.
    word = _folded(value if isinstance(value, str) else quote(value))
    by_word = {_folded(str(choice)): choice for choice in option.choices}
    if word in by_word:
        return by_word[word]
    guess = nearest(word, by_word) if isinstance(value, str) else None
    advice = f" Did you mean {by_word[guess]}?" if guess else ""
    raise PrialError(f"{what} must be {either(option.choices)}, not {quote(value)}.{advice}")


def read_value(option: Option[T], text: str) -> T:
    """The value as typed on a command line."""
    word = plain(text).strip("\"'")
    if option.type is bool:
        return check_value(option, _TRUTHS.get(word, text))
    if option.type is int and re.fullmatch(r"[-+]?([0-9]{1,18}|[0-9]{1,3}([,_][0-9]{3})+)", word):
        return check_value(option, int(word[:40].replace(",", "")))
    return check_value(option, text.strip("\"'"))


def _folded(text: str) -> str:
    word = re.sub(r"[ _]", "-", plain(text))
    return "t" if word == "10" else word
