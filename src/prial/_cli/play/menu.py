"""Choosing a game from a list."""

from collections.abc import Callable

from rich.text import Text

from prial import _settings
from prial._catalogue import GAMES
from prial._cli.commands.reference import print_rules
from prial._cli.finding import Games, by_family, matching
from prial._cli.naming import is_recipe_file, read_game
from prial._cli.screen import Screen
from prial._engine.rules import Reference, Rules
from prial._errors import PrialError

_HOW = (
    "Type a number, a name or a recipe's file, and any options, as in '1 ante=2'. Other words"
    " search, as in 'wild'. '? 1' gives rules, and '?' says what each is."
)


class Several(Exception):
    """What was typed is no one game's name, but finds these."""

    def __init__(self, found: Games) -> None:
        self.found = found


def choose_game(
    screen: Screen,
    ask: Callable[[str], str],
    games: Games,
    check: Callable[[Rules], None],
    or_dealers_choice: bool,
) -> Rules | None:
    """The game that is picked, once `check` accepts it. None is dealer's choice."""
    for family, kin in by_family(games):
        entries = [screen.text(_number(games, game), " ", game.name) for game in kin]
        screen.flow([Text(f"{family}:", "bold"), *entries])
    if or_dealers_choice:
        screen.say(Text("d.", "bold cyan"), " Dealer's choice")
    screen.say(_HOW, style="dim")
    while True:
        entry = ask(f"Game [{games[0].name}]> ")
        name, settings = _settings.split_settings(entry.strip("? "))
        if or_dealers_choice and name.lower().replace("'", "") in ("d", "dealer", "dealers choice"):
            return None
        try:
            if entry.lower() in ("?", "help", "h"):
                raise Several(games)
            rules = _settings.read_rules(_named(name, games), settings)
            if "?" in entry:
                print_rules(screen, rules)
                continue
            check(rules)
        except Several as several:
            screen.table([(_number(games, it), it.name, it.summary) for it in several.found], ">")
        except PrialError as error:
            screen.complain(error)
        else:
            return rules


def _number(games: Games, game: type[Rules]) -> Text:
    return Text(f"{games.index(game) + 1}.", "bold cyan")


def _named(name: str, games: Games) -> Reference:
    """A place on the menu has one or two digits, so that 999 and 1942 are names."""
    number = name.removesuffix(".") or "1"
    if number.isascii() and number.isdigit() and len(number) < 3:
        if not 1 <= int(number) <= len(games):
            raise PrialError(f"The games are numbered 1 to {len(games)}.")
        return games[int(number) - 1].reference()
    for game in games:
        if game.house_recipe and name.casefold() in (game.id, game.name.casefold()):
            return game.reference()
    if name not in GAMES and not is_recipe_file(name) and (found := matching(games, name)):
        raise Several(found)
    return read_game(name)
