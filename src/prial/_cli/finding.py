"""Finding a game among so many."""

import re
from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

from prial._cards import plain
from prial._cli.screen import Screen
from prial._engine.rules import Rules, spelling_of
from prial._errors import nearest

Games = list[type[Rules]]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['\u2019]", "", plain(text)))


def _names(game: type[Rules]) -> tuple[str, ...]:
    return game.id, game.name, *game.aliases


def matching(games: Games, wanted: str) -> Games:
    """Those that the words name or describe."""
    starts, whole = _words(wanted), spelling_of(wanted)

    def fits(game: type[Rules]) -> bool:
        if any(whole in spelling_of(name) for name in _names(game)):
            return True
        words = _words(" ".join([*_names(game), game.family, game.summary]))
        return all(any(word.startswith(start) for word in words) for start in starts)

    return [*filter(fits, games)]


def spelt_like(games: Games, wanted: str) -> Games:
    spelt = {spelling_of(name): game for game in games for name in _names(game)}
    return [spelt[near]] if (near := nearest(spelling_of(wanted), spelt)) else []


def by_family(games: Games) -> Iterator[tuple[str, Games]]:
    return ((family, [*kin]) for family, kin in groupby(games, lambda game: game.family))


def print_games(screen: Screen, games: Games) -> None:
    width = max(len(game.id) for game in games)
    for family, kin in by_family(games):
        screen.heading(family)
        for game in kin:
            players = f"{game.players[0]}-{game.players[-1]}"
            screen.row(["", Text(game.id, "cyan"), players], [0, width, 4], game.summary)
