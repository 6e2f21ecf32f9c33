"""Finding a game among so many."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from rich.text import Text

from prial._cards import plain
from prial._cli.screen import Screen
from prial._engine.rules import Rules

Games = list[type[Rules]]


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", re.sub("['\u2019]", "", plain(text)))


def matching(games: Iterable[type[Rules]], wanted: str) -> Games:
    """Those for which each word begins one of a name, the family or the summary."""
    starts = _words(wanted)

    def fits(game: type[Rules]) -> bool:
        words = _words(" ".join([game.id, game.name, *game.aliases, game.family, game.summary]))
        return all(any(word.startswith(start) for word in words) for start in starts)

    return [*filter(fits, games)]


def by_family(games: Games) -> Iterator[tuple[str, Games]]:
    return ((family, [*kin]) for family, kin in groupby(games, lambda game: game.family))


def print_games(screen: Screen, games: Games) -> None:
    width = max(len(game.id) for game in games)
    for family, kin in by_family(games):
        screen.heading(family)
        for game in kin:
            players = f"{game.players[0]}-{game.players[-1]}"
            screen.row(["", Text(game.id, "cyan"), players], [0, width, 4], game.summary)
