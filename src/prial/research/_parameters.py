"""A game's settings as OpenSpiel's parameters, which must survive a trip through a string."""

import re
from collections.abc import Mapping
from typing import Any

from prial._engine.rules import Rules
from prial._errors import PrialError, quote
from prial._words import spelt
from prial.research._frame import CHIPS, Frame, defaults, frame_for

# OpenSpiel would read top_prial=3 back as a number, and refuse it as the wrong type.
_WORDS = {str(number): spelt(number) for number in range(1, 11)}
_DIGITS = {word: digits for digits, word in _WORDS.items()}


def _in_words(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: _WORDS.get(value, value) for name, value in options.items()}


def specification(game: type[Rules]) -> dict[str, Any]:
    return {"players": game.players[0], "chips": CHIPS, "stacks": "", **_in_words(defaults(game))}


def read(game: type[Rules], parameters: Mapping[str, Any]) -> Frame:
    options = specification(game) | {**parameters}
    players, chips, stacks = options.pop("players"), options.pop("chips"), options.pop("stacks")
    if stacks:
        if not re.fullmatch(r"[0-9]{1,18}( +[0-9]{1,18})+", stacks.strip()):
            raise PrialError(f"stacks gives each seat's chips, as in '20 50', not {quote(stacks)}.")
        chips = [*map(int, stacks.split())]
    for name, value in options.items():
        if value not in game.option(name).choices:
            options[name] = _DIGITS.get(value, value)
    return frame_for(game.id, players, chips, None, options)


def written(frame: Frame) -> dict[str, Any]:
    stacks = frame.setup.stacks
    uneven = " ".join(map(str, stacks)) if len(set(stacks)) > 1 else ""
    table = {"players": frame.players, "chips": max(stacks), "stacks": uneven}
    return table | _in_words(frame.rules.values)
