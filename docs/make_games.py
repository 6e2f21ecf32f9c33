"""Writes games.md from the games' own descriptions. Run it with `make docs`."""

import textwrap
from pathlib import Path

import prial
from prial._catalogue import DAGGER, option_values, written

PAGE = Path(__file__).with_name("games.md")
OPENING = f"""# The games

<!-- Made by `make docs` from the games' own descriptions. Change those, not this page. -->

These are the rules with the default options. `prial rules GAME -o NAME=VALUE` gives them for any
others. {DAGGER}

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


def section(info):
    description = info.describe()
    names = ", ".join(f"`{name}`" for name in (info.id, *info.aliases))
    yield f"## {info.name}"
    yield fill(f"{names}. Source: {info.source}.")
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


def page():
    def link(info):
        return f"[{info.name}](#{info.name.lower().replace(' ', '-').replace(chr(39), '')})"

    games = prial.GAMES.values()
    rows = [(link(it), f"{it.players[0]}-{it.players[-1]}", it.summary) for it in games]
    parts = [OPENING.rstrip(), table(("Game", "Players", "In a line"), *rows)]
    return "\n\n".join(parts + [part for info in games for part in section(info)]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
