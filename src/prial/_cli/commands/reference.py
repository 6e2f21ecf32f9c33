"""The `prial games`, `rules` and `rank` commands."""

from itertools import groupby
from typing import Annotated, Any

import typer
from rich.text import Text

from prial._cards import Cards, read_cards
from prial._catalogue import DAGGER, GAMES, GameInfo, game_data, option_values, rules_data, written
from prial._cli.flags import GameFlag, GameOrBrag, GameWords, Json, Settings, one_game
from prial._cli.naming import read_rules
from prial._cli.screen import Screen
from prial._engine.rules import Rules
from prial._errors import PrialError
from prial._library import check_hand


def list_games(json: Json = False) -> None:
    """List the games."""
    if json:
        Screen().json([game_data(info) for info in GAMES.values()])
    else:
        print_games(Screen())


def rules(
    words: GameWords = None, game: GameFlag = None, option: Settings = None, json: Json = False
) -> None:
    """Explain a game, with its ranking and options."""
    chosen, option = one_game(words, game, option)
    if chosen is None:
        raise PrialError("Name a game, as in 'prial rules guts'. 'prial games' lists them.")
    in_force = read_rules(chosen, option)
    if json:
        Screen().json(rules_data(in_force))
    else:
        print_rules(Screen(), in_force)


def rank(
    cards: Annotated[list[str], typer.Argument(metavar="CARDS", help="Such as: As Ks Qs")],
    game: GameOrBrag = "three-card-brag",
    option: Settings = None,
    json: Json = False,
) -> None:
    """Name a hand."""
    in_force, screen = read_rules(game, option or ()), Screen()
    hand = check_hand(in_force, " ".join(cards))
    if json:
        screen.json(rank_data(in_force, hand))
    else:
        screen.say(hand, f": {in_force.ranking.name_of(hand)}, in {in_force.name}")


def print_games(screen: Screen) -> None:
    width = max(map(len, GAMES))
    for family, games in groupby(GAMES.values(), lambda info: info.family):
        screen.heading(family)
        for info in games:
            players = f"{info.players[0]}-{info.players[-1]}"
            screen.row(["", Text(info.id, "cyan"), players], [0, width, 4], info.summary)
    screen.say()
    screen.say("The numbers are players. Try 'prial rules guts' or 'prial play guts'.")


def print_rules(screen: Screen, rules: Rules, with_options: bool = True) -> None:
    info = GameInfo(type(rules))
    description = info.describe(**rules.values)
    screen.banner(info.name)
    screen.say(info.summary)
    for heading, text in description.sections:
        screen.heading(heading)
        screen.say(text, indent=2)
    if description.ranking:
        screen.heading("Hands, best first")
        screen.table((it.kind, read_cards(it.example), it.meaning) for it in description.ranking)
        screen.say(description.ranking_notes, indent=2)
    if description.actions:
        screen.heading("Actions")
        screen.table((Text(verb, "cyan"), meaning) for verb, meaning in description.actions.items())
    if with_options:
        screen.heading("Options, set with -o NAME=VALUE")
        screen.table(
            (
                Text(f"{name}={written(rules.values[name])}", "cyan"),
                f"{it.help} ({option_values(it)})",
            )
            for name, it in info.options.items()
        )
    screen.say()
    screen.say(f"Source: {info.source}." + f" {DAGGER}" * ("†" in str(description)), style="dim")


def rank_data(rules: Rules, cards: Cards) -> dict[str, Any]:
    score = rules.ranking.score(cards)
    return {
        "game": rules.id,
        "cards": [*map(str, cards)],
        "kind": rules.ranking.kind(score),
        "name": rules.ranking.name(score),
    }
