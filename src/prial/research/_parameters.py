"""A game's settings as OpenSpiel's parameters, which must survive a trip through a string."""

import re
from collections.abc import Mapping
from typing import Any

from prial._engine.rules import Rules
from prial._errors import PrialError, quote
from prial._recipes.building import house_game
from prial._settings import read_options
from prial._words import spelt
from prial.research._frame import CHIPS, Frame, defaults, frame_for
from prial.research._one_line import EXAMPLE, read_line, read_pairs, write_line, write_pairs

# OpenSpiel would read top_prial=3 or wild=3+9 back as a number, and refuse it.
_WORDS = {str(number): spelt(number) for number in range(1, 11)}
_DIGITS = {word: digits for digits, word in _WORDS.items()}

_TABLE: dict[str, Any] = {"players": 2, "chips": CHIPS, "stacks": ""}


def _in_words(options: Mapping[str, Any]) -> dict[str, Any]:
    return {
        name: "+".join(_WORDS.get(it, it) for it in value.split(","))
        if isinstance(value, str)
        else value
        for name, value in options.items()
    }


def specification(game: type[Rules] | None) -> dict[str, Any]:
    """With no game, a recipe's. They are fixed before it is known, so its options share one."""
    if game is None:
        return _TABLE | {"recipe": "", "options": ""}
    return _TABLE | {"players": game.players[0]} | _in_words(defaults(game))


def read(game: type[Rules], parameters: Mapping[str, Any]) -> Frame:
    given = specification(game) | {**parameters}
    options = {name: it for name, it in given.items() if name not in _TABLE}
    for name, value in options.items():
        if value not in game.option(name).choices:
            options[name] = _DIGITS.get(value, value)
    return frame_for(game.id, given["players"], _chips(given), None, options)


def read_with_recipe(parameters: Mapping[str, Any]) -> Frame:
    given = specification(None) | {**parameters}
    if not (text := given["recipe"]).strip():
        raise PrialError(f"prial_recipe needs a recipe: TOML text, or a line such as {EXAMPLE}.")
    game = house_game(text if "=" in text else read_line(text)).reference()
    settings = [f"{name}={value}" for name, value in read_pairs(given["options"]).items()]
    return frame_for(game, given["players"], _chips(given), None, read_options(game, settings))


def _chips(given: Mapping[str, Any]) -> object:
    if not (stacks := given["stacks"]):
        return given["chips"]
    if not re.fullmatch(r"[0-9]{1,18}( +[0-9]{1,18})+", stacks.strip()):
        raise PrialError(f"stacks gives each seat's chips, as in '20 50', not {quote(stacks)}.")
    return [*map(int, stacks.split())]


def written(frame: Frame) -> dict[str, Any]:
    rules, stacks = frame.rules, frame.setup.stacks
    uneven = " ".join(map(str, stacks)) if len(set(stacks)) > 1 else ""
    table = {"players": frame.players, "chips": max(stacks), "stacks": uneven}
    if not rules.house_recipe:
        return table | _in_words(rules.values)
    usual = defaults(type(rules))
    changed = {name: it for name, it in rules.values.items() if it != usual[name]}
    return table | {"recipe": write_line(rules.house_recipe), "options": write_pairs(changed)}
