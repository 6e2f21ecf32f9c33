"""Writes games.md and games/ from the games' own descriptions. Run it with `make docs`."""

import json
import re
import textwrap
from itertools import groupby
from pathlib import Path

import prial
from prial._catalogue import DAGGER, option_values, written
from prial._engine.rules import find_game

DOCS = Path(__file__).parent
MADE = "<!-- Made by `make docs` from the games' own descriptions. Change those, not this page. -->"
OPENING = f"""# The games

{MADE}

Each name leads to that game's rules with the default options, and `prial rules GAME -o NAME=VALUE`
gives them for any others. For a game that is not here, write [a recipe](recipes.md).

A game runs from the first ante until its pot is empty, which can take several deals. The last seat
deals first, and the deal passes to the left. Bets are limited by your stack, but forced payments
are made in full, so a stack can go below zero.† Tied winners share equally, and odd chips go one
each, in turn from eldest. Folded hands and face-down discards stay hidden unless a game says so.
"""


def table(*rows):
    head, *body = ["| " + " | ".join(row) + " |" for row in rows]
    return "\n".join([head, "|---" * len(rows[0]) + "|", *body])


def fill(text):
    return textwrap.fill(text, 100, break_on_hyphens=False)


def names(info):
    return ", ".join(f"`{name}`" for name in (info.id, *info.aliases))


def slug(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def recipe_section(info):
    """A recipe's rules are those of its steps, which recipes.md gives once."""
    game, recipe = find_game(info), info.recipe
    said = [] if "game" in recipe else [game.in_brief, game({}).explain_wilds()]
    yield fill(" ".join(filter(None, [f"{names(info)}.", info.summary, *said, game.notes])))
    settings = {it: recipe[it] for it in recipe if it not in ("format", "name", "summary")}
    options = [
        f"options.{name} = {json.dumps(it)}" for name, it in settings.pop("options", {}).items()
    ]
    lines = [f"{field} = {json.dumps(it)}" for field, it in settings.items()]
    yield "\n".join(["```toml", *lines, *options, "```"])


def section(info):
    description = info.describe()
    yield fill(f"{names(info)}. Source: {info.source}.")
    for heading, text in description.sections:
        yield fill(f"**{heading}.** {text}")
    if description.ranking:
        rungs = [(it.kind, f"`{it.example}`", it.meaning) for it in description.ranking]
        yield table(("Hand, best first", "Example", "Meaning"), *rungs)
        yield fill(description.ranking_notes)
    if description.actions:
        yield table(
            ("Action", "Meaning"), *[(f"`{verb}`", it) for verb, it in description.actions.items()]
        )
    options = [
        (f"`{it.name}`", written(it.default), option_values(it), it.help)
        for it in info.options.values()
    ]
    yield table(("Option", "Default", "Values", "Meaning"), *options)


def family_page(family, games):
    parts = [f"# {family}", MADE, "One family of [the games](../games.md)."]
    if any(info.recipe for info in games):
        parts[-1] += " [Recipes](../recipes.md) says what each step does."
    for info in games:
        parts += [f"## {info.name}", *(recipe_section if info.recipe else section)(info)]
    return [*parts, DAGGER] if any("†" in part for part in parts) else parts


def pages():
    """The text of each, by its path."""
    index, made = [OPENING.rstrip()], {}
    for family, kin in groupby(prial.GAMES.values(), lambda info: info.family):
        made[path := f"games/{slug(family)}.md"] = family_page(family, games := [*kin])
        rows = [
            (
                f"[{it.name}]({path}#{slug(it.name)})",
                ", ".join(it.aliases).replace("-", " "),
                f"{it.players[0]}-{it.players[-1]}",
                it.summary,
            )
            for it in games
        ]
        index += [f"## {family}", table(("Game", "Also called", "Players", "In a line"), *rows)]
    made["games.md"] = [*index, DAGGER]
    return {DOCS / path: "\n\n".join(parts) + "\n" for path, parts in made.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
