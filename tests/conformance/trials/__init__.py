"""Games that are not shipped, each made as a newcomer would, to try the doors with."""

from contextlib import contextmanager
from importlib import import_module
from pkgutil import iter_modules
from unittest.mock import patch

from prial._engine import rules

TRIALS = {
    game.id: game
    for found in iter_modules(__path__)
    for game in vars(import_module(f"{__name__}.{found.name}")).values()
    if isinstance(game, type) and getattr(game, "id", "").startswith("trial-")
}


@contextmanager
def registered(*games):
    with patch.dict(rules.all_games()), patch.dict(rules._BY_SPELLING):
        yield [*map(rules.register, games)]
    rules._remembered.cache_clear()
