"""Choosing a game from a list."""

from collections.abc import Callable, Sequence

from rich.text import Text

from prial._cli.commands.reference import print_rules
from prial._cli.naming import read_rules
from prial._cli.screen import Part, Screen
from prial._engine.rules import Rules
from prial._errors import PrialError
from prial._settings import split_settings


def choose_game(
    screen: Screen,
    ask: Callable[[str], str],
    games: Sequence[type[Rules]],
    check: Callable[[Rules], None],
    or_dealers_choice: bool,
) -> Rules | None:
    """The game that is picked, once `check` accepts it. None is dealer's choice."""
    cells: list[list[Part]] = [
        [Text(str(at), "bold cyan"), game.name] for at, game in enumerate(games, 1)
    ]
    if or_dealers_choice:
        cells.append([Text("d", "bold cyan"), "Dealer's choice"])
    depth = -(-len(cells) // 3)
    cells += [["", ""]] * (3 * depth - len(cells))
    screen.table(
        ([part for cell in cells[at::depth] for part in cell] for at in range(depth)), "><><><"
    )
    screen.say(
        "Type a number or a name, and any options, as in '1 ante=2'. '? 1' gives rules.",
        style="dim",
    )
    while True:
        entry = ask(f"Game [{games[0].name}]> ")
        name, settings = split_settings(entry.strip("? "))
        if or_dealers_choice and name.lower().replace("'", "") in ("d", "dealer", "dealers choice"):
            return None
        try:
            if entry.lower() in ("?", "help", "h"):
                screen.table(
                    [(str(at), it.name, it.summary) for at, it in enumerate(games, 1)], ">"
                )
                continue
            rules = read_rules(_named(name, games), settings)
            if "?" in entry:
                print_rules(screen, rules)
                continue
            check(rules)
        except PrialError as error:
            screen.complain(error)
        else:
            return rules


def _named(name: str, games: Sequence[type[Rules]]) -> str:
    if name and not (name.isascii() and name.isdigit() and len(name) < 3):
        return name
    if not 1 <= int(name or 1) <= len(games):
        raise PrialError(f"The games are numbered 1 to {len(games)}.")
    return games[int(name or 1) - 1].id
