"""The flags that several commands share."""

from typing import Annotated

import typer

GameWords = Annotated[list[str] | None, typer.Argument(metavar="GAME", help="A game's name.")]
GameFlag = Annotated[str | None, typer.Option("--game", "-g", metavar="GAME", help="The game.")]
GameOrBrag = Annotated[str, typer.Option("--game", "-g", metavar="GAME", help="The game.")]
Settings = Annotated[
    list[str] | None,
    typer.Option("--option", "-o", metavar="NAME=VALUE", help="A game option. May be repeated."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
