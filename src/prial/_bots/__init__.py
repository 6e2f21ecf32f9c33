"""Players that see only a view."""

from collections.abc import Sequence
from importlib import import_module
from random import Random
from typing import Protocol

from prial._engine.actions import Action
from prial._engine.view import View
from prial._errors import unknown, whole_number


class Bot(Protocol):
    """Anything that answers a view with a legal action."""

    def act(self, view: View) -> Action | str:
        """One of the view's legal actions, or its text."""


class MixingBot(Bot, Protocol):
    """One that can also say how it would choose, as all of Prial's own can."""

    def act(self, view: View) -> Action:
        """One of the view's legal actions."""

    def probabilities(self, view: View) -> dict[Action, float]:
        """The chance of each action that it may take. `act` draws from these."""


LEVELS = ("easy", "medium", "hard")


def check_level(level: object, levels: Sequence[str] = LEVELS) -> str:
    if not isinstance(level, str) or level.strip().lower() not in levels:
        raise unknown("bot level", level, levels)
    return level.strip().lower()


def bot(level: str, seed: int | None = None) -> MixingBot:
    """A computer player of some level, or style. With a seed, it repeats its play."""
    from prial._bots.styles import STYLES  # kept out of `import prial`

    rng = Random(None if seed is None else whole_number("The seed", seed))
    if isinstance(level, str) and (style := STYLES.get(level.strip().lower())):
        return style(rng)
    level = check_level(level)
    # Each level has a module of its own, which is kept out of `import prial`.
    made: MixingBot = getattr(import_module(f"{__name__}.{level}"), level.title())(rng)
    return made
