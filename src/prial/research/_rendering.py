"""What an environment's `render` does."""

import warnings

from prial._errors import unknown
from prial.research._episode import Episode
from prial.research._text import open_scene

RENDER_MODES = ("ansi", "human")


def check_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise unknown("render_mode", mode, RENDER_MODES)
    return mode


def render(mode: str | None, episode: Episode) -> str | None:
    if mode == "ansi":
        return open_scene(episode)
    print(open_scene(episode), end="\n\n")
    return None


def warn_of_no_mode() -> None:
    warnings.warn(
        "Nothing was rendered. Make the environment with render_mode='ansi' or 'human'.",
        stacklevel=3,
    )
