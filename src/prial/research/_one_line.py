"""A recipe on one line, which fits in a game's string for OpenSpiel.

As in `name:Stud;steps:down-2+up-1+bet;wild:3+9`. It has no comma, bracket or equals sign, since
OpenSpiel splits at those.
"""

from collections.abc import Mapping
from typing import Any
from urllib.parse import quote as escaped
from urllib.parse import unquote

from prial._cards import plain
from prial._catalogue import written
from prial._errors import PrialError, quote
from prial._recipes.language import FIELDS, FORMAT, LARGEST

EXAMPLE = "name:Stud;steps:down-2+up-1+bet;wild:3+9"
_LONGEST = 4 * LARGEST  # an escaped byte takes three characters
_PROSE = "name", "summary"


def read_pairs(line: str) -> dict[str, str]:
    if len(line) > _LONGEST:
        raise PrialError(f"A recipe may be at most {LARGEST:,} bytes, and this one is larger.")
    pairs: dict[str, str] = {}
    for pair in filter(str.strip, line.split(";")):
        name, colon, value = pair.partition(":")
        if not colon:
            raise PrialError(f"Write each part as name:value, as in {EXAMPLE}, not {quote(pair)}.")
        if plain(name) in pairs:
            raise PrialError(f"{quote(name)} is given twice.")
        pairs[plain(name)] = unquote(value).strip()
    return pairs


def write_pairs(pairs: Mapping[str, object]) -> str:
    return ";".join(
        f"{name}:{escaped(str(it), ' ') if name in _PROSE else written(it).replace(',', '+')}"
        for name, it in pairs.items()
    )


def read_line(line: str) -> dict[str, Any]:
    """Whatever is not a field is an option. The format may go without saying."""
    options = read_pairs(line)
    recipe: dict[str, Any] = {it: options.pop(it) for it in FIELDS if it in options}
    if "steps" in recipe:
        recipe["steps"] = recipe["steps"].replace("-", " ").split("+")
    number = recipe.get("format", str(FORMAT))
    recipe["format"] = int(number) if number.isdecimal() and len(number) < 10 else number
    return {"options": options} | recipe


def write_line(recipe: Mapping[str, Any]) -> str:
    fields = dict(recipe)
    if "steps" in fields:
        fields["steps"] = "+".join(fields["steps"]).replace(" ", "-")
    options = fields.pop("options", {})
    return write_pairs(fields | options)
