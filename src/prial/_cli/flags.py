"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from prial._errors import PrialError
from prial._settings import split_settings

GameWords = Annotated[list[str] | None, typer.Argument(metavar="GAME", help="A game's name.")]
GameFlag = Annotated[str | None, typer.Option("--game", "-g", metavar="GAME", help="The game.")]
GameOrBrag = Annotated[str, typer.Option("--game", "-g", metavar="GAME", help="The game.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="NAME=VALUE", help="A game option. May be repeated."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Plot = Annotated[Path | None, typer.Option(metavar="FILE", help="Draw a .png, .svg or .pdf.")]


def one_game(
    words: list[str] | None, flag: str | None, settings: list[str] | None
) -> tuple[str | None, list[str]]:
    """The game and its settings, which may follow its name without -o."""
    name, more = split_settings(" ".join(words or ()))
    if name and flag:
        raise PrialError("Name the game once, either with --game or without it.")
    return name or flag, [*more, *(settings or ())]
