"""Players that see only a view."""

from importlib import import_module
from random import Random
from typing import Protocol

from prial._engine.actions import Action
from prial._engine.view import View
from prial._errors import unknown, whole_number


class Bot(Protocol):
    """Anything that answers a view with a legal action."""

    def act(self, view: View) -> Action: ...


LEVELS = ("easy", "medium", "hard")


def check_level(level: object) -> str:
    if not isinstance(level, str) or level.strip().lower() not in LEVELS:
        raise unknown("bot level", level, LEVELS)
    return level.strip().lower()


def bot(level: str, seed: int | None = None) -> Bot:
    """A computer player. With a seed, it answers the same views in the same way."""
    rng = Random(None if seed is None else whole_number("The seed", seed))
    level = check_level(level)
    # Each level has a module of its own, which is kept out of `import prial`.
    made: Bot = getattr(import_module(f"{__name__}.{level}"), level.title())(rng)
    return made
