"""Reads a game and its NAME=VALUE options, from flags or from a menu."""

import re
from collections.abc import Iterable

from prial._cards import plain
from prial._engine.options import read_value
from prial._engine.rules import GameLike, Rules, find_game, rules_for
from prial._errors import PrialError, quote

QUOTES = "\"'\u2018\u2019\u201c\u201d"


def read_rules(name: GameLike, settings: Iterable[str] = ()) -> Rules:
    return rules_for(name, read_options(name, settings))


def read_options(name: GameLike, settings: Iterable[str]) -> dict[str, object]:
    game, options = find_game(name), {}
    for setting in settings:
        key, equals, value = setting.partition("=")
        option = game.option(re.sub("[- ]", "_", plain(key)))
        if not equals and option.type is not bool:
            raise PrialError(f"Give the option a value, as in {option.name}={option.default}.")
        if option.name in options:
            raise PrialError(f"The option {option.name} is given twice, once as {quote(setting)}.")
        options[option.name] = read_value(option, value) if equals else True
    return options


def split_settings(text: str) -> tuple[str, list[str]]:
    """Parts "three card brag wild=black twos limit=4" into the game and its settings."""
    name: list[str] = []
    settings: list[list[str]] = []
    going_on, flagged = name, False
    for word in "=".join(part.strip() for part in text.split("=")).split():
        if word == "-o":
            flagged = True
        elif flagged or "=" in word:
            settings.append([word])
            # Before the game is named, only quotation marks hold a value's words together.
            going_on, flagged = settings[-1] if name or _is_open(word) else name, False
        else:
            going_on.append(word)
            if going_on is not name and not name and word[-1] in QUOTES:
                going_on = name
    return _unquoted(name), [_unquoted(words) for words in settings]


def _is_open(word: str) -> bool:
    return sum(map(word.count, QUOTES)) == 1


def _unquoted(words: list[str]) -> str:
    return "=".join(part.strip(QUOTES) for part in " ".join(words).split("="))
