"""Reads a game and its NAME=VALUE options, from flags or from a menu."""

import re
from collections.abc import Iterable

from prial._cards import plain
from prial._engine.options import read_value
from prial._engine.rules import Rules, find_game, rules_for
from prial._errors import PrialError, quote


def read_rules(name: str, settings: Iterable[str] = ()) -> Rules:
    return rules_for(name, read_options(name, settings))


def read_options(name: str, settings: Iterable[str]) -> dict[str, object]:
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
    """Parts "three card brag limit=4" into the game and its settings."""
    words = "=".join(part.strip() for part in text.split("=")).split()
    name = [word for word in words if "=" not in word and word != "-o"]
    return " ".join(name), [word for word in words if "=" in word]
