"""A recipe as people type it, into its plain form. Its options wait until its game is known."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from prial._cards import RANKS, plain
from prial._engine.options import Option, check_value, read_value
from prial._engine.rules import find_game
from prial._engine.setup import check_name, has_controls
from prial._errors import PrialError, quote, unknown, whole_number
from prial._rankings.boards import ANY, CROSS
from prial._rankings.wilds import read_wild
from prial._recipes.language import (
    CHOICES,
    FIELDS,
    FORMAT,
    LARGEST,
    MOST_STEPS,
    WORDS,
    Line,
    RecipeError,
)
from prial._toml import check_format, read_toml
from prial._words import either, spelt

LISTING = "listing"  # a shipped recipe's other names and notes, which are no part of the game
_NUMBERS = {spelt(number): str(number) for number in range(1, 14)}
_STEP = re.compile(
    r"(?:(?P<before>-?[0-9]{1,9}) ?)?(?P<word>[a-z][a-z ]*?) ?(?P<after>-?[0-9]{1,9})?"
)
_FENCE = re.compile(r"^\s*```\w*|```\s*$")
_CURLY = str.maketrans("\u201c\u201d\u201e", '"""')
_SHAPE = (
    " A recipe starts with format = 1, and has nothing but a field to a line, with words in"
    ' quotation marks, as in wins = "low".'
)


def read_recipe(given: object) -> dict[str, Any]:
    fields = _fields_of(given)
    check_format("recipe", fields, FORMAT)
    if "name" not in fields:
        raise RecipeError('A recipe needs a name, as in name = "Baseball".', "name")
    _check_fields(fields)
    recipe = {}
    for field in filter(fields.__contains__, FIELDS):
        try:
            recipe[field] = _READERS[field](fields[field])
        except RecipeError:
            raise
        except PrialError as error:
            raise RecipeError(str(error), field) from None
    return recipe


def check_size(given: object) -> None:
    """A mapping counts as its keys and values alone, so a file that fits gives one that does."""
    size = 0
    for piece in _pieces(given):
        if (size := size + piece) > LARGEST:
            raise RecipeError(f"A recipe may be at most {LARGEST:,} bytes, and this one is larger.")


def _pieces(given: object) -> Iterator[int]:
    waiting = [given]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            yield max(1, len(value[: LARGEST + 1].encode(errors="replace")))
        elif isinstance(value, bytes | bytearray):
            yield len(value)
        elif isinstance(value, Mapping | list | tuple):
            yield len(value) if len(value) > LARGEST else 1
            waiting += [*value, *value.values()] if isinstance(value, Mapping) else value
        else:
            yield 1


def _fields_of(given: object) -> dict[str, Any]:
    if not isinstance(given, str | bytes | bytearray | Mapping):
        raise RecipeError(f"A recipe is TOML text or a mapping, not {quote(given)}.")
    check_size(given)
    if isinstance(given, Mapping):
        return _keyed(given)
    return _keyed(read_toml(given, what="recipe", tidy=_as_if_not_pasted, advice=_SHAPE))


def _as_if_not_pasted(text: str) -> str:
    """Chats put a fence round code, and phones curl quotation marks."""
    lines = _FENCE.sub("", text).splitlines(keepends=True)
    return "".join(line if line.count('"') > 1 else line.translate(_CURLY) for line in lines)


def _keyed(table: Mapping[Any, object]) -> dict[str, Any]:
    keyed: dict[str, Any] = {}
    for key, value in table.items():
        name = re.sub("[- ]", "_", plain(key)) if isinstance(key, str) else quote(key)
        if name in keyed:
            raise RecipeError(f"This recipe gives {quote(name)} twice, spelt in two ways.", name)
        keyed[name] = value
    return keyed


def _check_fields(fields: dict[str, Any]) -> None:
    for field in fields:
        if field not in (*FIELDS, LISTING) and not field.startswith("_"):
            advice = "An option, such as wild or ante, goes below a line that says [options]."
            raise RecipeError(str(unknown("field in this recipe", field, FIELDS, advice)), field)
    options = _keyed(it) if isinstance(it := fields.get("options"), Mapping) else {}
    if strays := [field for field in FIELDS if field in options]:
        raise RecipeError(f"The field {strays[0]} must come above [options].", strays[0])
    if "game" in fields:
        for field in FIELDS[FIELDS.index("steps") : FIELDS.index("options")]:
            if field in fields:
                raise RecipeError(
                    f"A recipe that names a game only changes its options, so it cannot have"
                    f" {field}. Remove one or the other.",
                    field,
                )
    elif "steps" not in fields:
        raise RecipeError('A recipe needs steps, as in steps = ["down 5", "bet"].', "steps")


def _summary(value: object) -> str:
    if not isinstance(value, str):
        raise PrialError(f"The summary must be text, not {quote(value)}.")
    if has_controls(line := " ".join(value.split())):
        raise PrialError(f"The summary {quote(value)} holds a control character.")
    return line


def _game(value: object) -> str:
    if not isinstance(value, str | int):
        raise PrialError(f"The game must be the name of one that Prial ships, not {quote(value)}.")
    return find_game(value if isinstance(value, str) else quote(value)).id


def _steps(value: object) -> list[str]:
    given: Any = value if isinstance(value, list | tuple) else [value]
    if strangers := [it for it in given if not isinstance(it, str)]:
        raise PrialError(f"Each of the steps is text such as 'down 2', not {quote(strangers[0])}.")
    typed = [it for text in given for it in re.split(r"[,;\n]|\bthen\b", plain(text)) if it.strip()]
    if not 1 <= len(typed) <= MOST_STEPS:
        raise PrialError(f"A recipe has from 1 to {MOST_STEPS} steps, and this has {len(typed)}.")
    return [str(_line(at, text.strip())) for at, text in enumerate(typed)]


def _line(at: int, typed: str) -> Line:
    words = re.split(r"[\s_:]+|(?<=[a-z])-(?=[a-z])", typed.rstrip("."))
    text = " ".join(_NUMBERS.get(it, it) for it in words if it not in ("card", "cards"))
    match = _STEP.fullmatch(text)
    if not match or (match["before"] and match["after"]):
        raise RecipeError(
            f"Step {at + 1}, {quote(typed)}, must be one word and perhaps a whole number, as in"
            " 'down 2'. Put a comma between steps.",
            "steps",
            at,
        )
    word, number = match["word"].replace(" ", "-"), match["before"] or match["after"]
    if word not in WORDS:
        raise RecipeError(f"Step {at + 1}: {unknown('step', word, WORDS)}", "steps", at)
    if WORDS[word].counted != bool(number):
        fault = f"takes no number: write '{word}'" if number else f"needs a number: '{word} 1'"
        raise RecipeError(f"Step {at + 1}, {quote(typed)}, {fault}.", "steps", at)
    line = Line(at, word, int(number or 0))
    if number and line.number < 1:
        raise line.refusal("its number must be at least 1.")
    return line


def _word(value: object) -> str:
    return re.sub(r"[\s_/]+", "-", plain(value)) if isinstance(value, str) else quote(value)


def _one_of(field: str) -> Callable[[object], str]:
    def read(value: object) -> str:
        word = _word(value).replace("-to-", "-")
        if word not in CHOICES[field]:
            choices = either(f'"{it}"' for it in CHOICES[field])
            raise PrialError(f"The field {field} must be {choices}, not {quote(value)}.")
        return word

    return read


def _uses(value: object) -> int | str:
    word = _NUMBERS.get(_word(value), _word(value))
    if re.fullmatch("-?[0-9]{1,9}", word):
        return whole_number("The field uses", int(word), 1)
    if word not in (ANY, CROSS):
        raise PrialError(f'The field uses must be "any", "cross" or a number, not {quote(value)}.')
    return word


def _extra(value: object) -> str:
    try:
        rank = read_wild(value).replace("deuces", "2")
    except PrialError:
        rank = ""
    if len(rank) != 1 or rank not in RANKS:
        raise PrialError(f'The field extra must be one rank, such as "4", not {quote(value)}.')
    return rank


def _bust(value: object) -> bool:
    try:
        return bool(option_value(Option(False, ""), value))
    except PrialError:
        raise PrialError(f"The field bust must be true or false, not {quote(value)}.") from None


def _options(value: object) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise PrialError(f"The options must be a table, under [options], not {quote(value)}.")
    return dict(sorted(_keyed(value).items()))


def option_value(option: Option[Any], value: object) -> Any:
    return read_value(option, value) if isinstance(value, str) else check_value(option, value)


_READERS: dict[str, Callable[[Any], object]] = {
    "format": int,
    "name": lambda value: check_name(value).strip(),
    "summary": _summary,
    "game": _game,
    "steps": _steps,
    **{field: _one_of(field) for field in CHOICES},
    "uses": _uses,
    "extra": _extra,
    "bust": _bust,
    "options": _options,
}
