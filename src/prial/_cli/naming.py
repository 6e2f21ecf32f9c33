"""A game as it is named in the terminal, where a recipe's file will do.

Text that came over the web must never come here, since this reads the disk.
"""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from prial import _settings
from prial._catalogue import GAMES
from prial._cli.files import exists, quoted, read_file
from prial._engine.rules import Reference, Rules, find_game
from prial._errors import PrialError
from prial._files import shown
from prial._recipes.building import house_game
from prial._recipes.language import LARGEST

_PATH = re.compile(r"^[.~]*[/\\]|^[a-z]:[/\\]|\.(toml|txt)$", re.IGNORECASE)


def is_recipe_file(name: str) -> bool:
    """A file that happens to be called guts does not hide the game, but ./guts is the file."""
    if _PATH.search(name):
        return True
    return bool(name) and name not in GAMES and (exists(Path(name)) or _in_a_folder(name))


def _in_a_folder(name: str) -> bool:
    return os.path.isdir(os.path.dirname(name))  # noqa: PTH112, PTH120  (these never raise)


def read_game(name: str) -> Reference:
    """What the library takes in place of an id."""
    if not is_recipe_file(name):
        return find_game(name).id
    path = Path(name)
    if not exists(path) and exists(as_saved := Path(f"{name}.txt")):  # as Notepad does
        raise PrialError(f"There is no {shown(path)}. Did you mean {shown(as_saved)}?")
    text = read_file(path, LARGEST)
    if b"starting_stacks" in text:
        raise PrialError(
            f"That is a saved game, and not a recipe. Try: prial resume {quoted(path)}"
        )
    try:
        return house_game(text).reference()
    except PrialError as error:
        raise PrialError(f"{shown(path)}: {error}") from None


def read_rules(name: str, settings: Iterable[str] = ()) -> Rules:
    return _settings.read_rules(read_game(name), settings)
