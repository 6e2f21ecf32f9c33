"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from prial._cards import read_cards
from prial._catalogue import GAMES
from prial._cli.files import exists, quoted
from prial._cli.naming import is_recipe_file
from prial._coach.suits import are_said
from prial._errors import PrialError
from prial._settings import split_settings

_GAME = "A game's name, or a recipe's file."
GameWords = Annotated[list[str] | None, typer.Argument(metavar="GAME", help=_GAME)]
GameFlag = Annotated[str | None, typer.Option("--game", "-g", metavar="GAME", help=_GAME)]
GameOrBrag = Annotated[str, typer.Option("--game", "-g", metavar="GAME", help=_GAME)]
Settings = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="NAME=VALUE", help="A game option. May be repeated."),
]
Shared = Annotated[
    list[str] | None, typer.Option(metavar="CARDS", help="The shared cards, in the order dealt.")
]
Cut = Annotated[list[str] | None, typer.Option(metavar="CARDS", help="The cards that were cut.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw a .png, .svg or .pdf.")]

_TABLE_CARDS = "--shared", "--cut", "--face-up"


def _are_cards(word: str) -> bool:
    try:
        return not word.startswith("-") and bool(read_cards(word))
    except PrialError:
        return False


def _could_be_cards(word: str) -> bool:
    return not word.startswith("-") and are_said(word)


def with_cards_gathered(arguments: list[str]) -> list[str]:
    """In 'As Kd --shared Qs Js Ts' all three are shared, though no quotation marks say so."""
    gathered: list[str] = []
    has_hand = False
    for word in arguments:
        *_, flag, last = "", "", *gathered
        on_table = flag in _TABLE_CARDS or ("=" in last and last.split("=")[0] in _TABLE_CARDS)
        if has_hand and on_table and _could_be_cards(word):
            gathered[-1] += f" {word}"
        else:
            has_hand |= not last.startswith("-") and _could_be_cards(word)
            gathered.append(word)
    return gathered


def refuse_a_file(words: list[str] | None) -> None:
    if words and not are_said(words[0]) and is_recipe_file(words[0]):
        own_cards(words)


def own_cards(words: list[str] | None) -> str:
    """Some commands start with a game, so people put one here too."""
    if words and not _are_cards(words[0]) and (words[0] in GAMES or is_recipe_file(words[0])):
        raise PrialError(f"Name the game with --game, as in: --game {quoted(Path(words[0]))}")
    return " ".join(words or ())


def one_game(
    words: list[str] | None, flag: str | None, settings: list[str] | None
) -> tuple[str | None, list[str]]:
    """The game and its settings, which may follow its name without -o."""
    first, *rest = words or [""]
    if exists(Path(first)) and is_recipe_file(first):  # whatever its name holds
        also, more = split_settings(" ".join(["file", *rest]))
        name = first + also.removeprefix("file")
    else:
        name, more = split_settings(" ".join([first, *rest]))
    if name and flag:
        raise PrialError("Name the game once, either with --game or without it.")
    return name or flag, [*more, *(settings or ())]
