"""The recipes that Prial ships: a file each, named for its id. Importing this registers them.

Beyond the recipe, a file's [listing] has its family, and any aliases, notes and revision.
"""

import tomllib
from importlib.resources import files

from prial._engine.rules import REGISTER, Rules, register
from prial._recipes.building import game_of, plain_recipe
from prial._recipes.reading import LISTING

SOURCE = "pagat.com, Wikipedia and players' own rule books, with rulings of our own"
_FAMILIES = (
    *("Brag with betting", "Teen Patti variations", "Brag without betting", "Old Bragg"),
    *("The Guts family", "The poker games", "Stud", "Shared cards", "Party games"),
)

for _file in sorted(files(__name__).iterdir(), key=lambda file: file.name):
    if _file.name.endswith(".toml"):
        _fields = tomllib.loads(_file.read_text(encoding="utf-8"))
        _said = _fields.pop(LISTING) | {"id": _file.name.removesuffix(".toml"), "source": SOURCE}
        _said["aliases"] = tuple(_said.get("aliases", ()))
        register(game_of(plain_recipe(_fields), **_said))


def _place(game: type[Rules]) -> tuple[int, ...]:
    """Kin stand together: the games in code, and then the recipes, from the plainest."""
    recipe = dict(game.recipe or {})
    family = _FAMILIES.index(game.family) if game.family in _FAMILIES else len(_FAMILIES)
    return family, len(recipe), len(recipe.get("steps", ()))


for _game in sorted(REGISTER.values(), key=_place):
    REGISTER[_game.id] = REGISTER.pop(_game.id)
