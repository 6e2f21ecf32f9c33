"""What `prial games`, `rules` and `rank` print."""

from itertools import groupby
from typing import Any

from rich.text import Text

from prial._cards import Cards, read_cards
from prial._catalogue import DAGGER, GAMES, option_values, written
from prial._cli.screen import Screen
from prial._engine.rules import Rules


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
    info = GAMES[rules.id]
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
