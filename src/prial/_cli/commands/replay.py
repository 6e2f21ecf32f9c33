"""The `prial replay` command."""

from pathlib import Path
from typing import Annotated, Any

import typer

from prial._cards import plain
from prial._catalogue import house_rules
from prial._cli.files import read_file
from prial._cli.flags import Json
from prial._cli.screen import Screen, short
from prial._engine.events import Event
from prial._engine.game import Game, referee_of
from prial._engine.rules import Rules
from prial._engine.view import View, knowledge_of
from prial._errors import unknown
from prial._history.records import loads
from prial._narration.narrator import Narrator
from prial._narration.sentences import Line
from prial._steps.hands import WILD
from prial._words import all_of


def replay(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A history, or - for standard input.")
    ],
    seat: Annotated[
        str | None,
        typer.Option(
            "--seat", metavar="WHO", help="Show only what one saw: a name, p1, p2... or spectator."
        ),
    ] = None,
    json: Json = False,
) -> None:
    """Tell the story of a recorded game."""
    game = loads(read_file(file))
    view = view_from(game, seat)
    if json:
        Screen().json(replay_data(game, view))
    else:
        print_replay(Screen(), game, view)


def view_from(game: Game, seat: str | None) -> View:
    """Every card, or else what a named seat or a spectator saw."""
    if seat is None:
        return game.reveal()
    names = [referee_of(game).setup.name(at) for at in range(len(game.stacks))]
    seats: dict[str, int | None] = {"spectator": None}
    seats |= {f"p{at + 1}": at for at in range(len(names))}
    seats |= {plain(name): at for at, name in enumerate(names)}
    if seat not in names and plain(seat) not in seats:
        raise unknown("seat", seat, seats)
    return game.view(names.index(seat) if seat in names else seats[plain(seat)])


def print_line(screen: Screen, event: Event, line: Line) -> None:
    if event.kind == "new-deal" and event.amount > 1:
        screen.say()
    screen.say(*line, style="bold" if event.kind in ("win", "mark") else "")


def print_house_rules(screen: Screen, rules: Rules) -> None:
    """Wild cards are said in words, since 2s would be read as the twos."""
    typed, wild = house_rules(rules).split(), rules.explain_wilds()
    if others := [it for it in typed if not (wild and it.startswith(f"{WILD.name}="))]:
        screen.say(f"House rules: {' '.join(others)}")
    if wild:
        screen.say(wild)


def print_replay(screen: Screen, game: Game, view: View) -> None:
    screen.banner(knowledge_of(view).rules.name)
    print_house_rules(screen, knowledge_of(view).rules)
    for event, line in Narrator(view).news(view, in_full=True):
        print_line(screen, event, line)
    if not view.is_over:
        waiting = all_of(view.players[seat].name for seat in view.to_act)
        screen.say(f"The game is unfinished, with {view.pot:,} in the pot. To act: {waiting}.")
    print_stacks(screen, view, referee_of(game).setup.stacks)


def print_stacks(screen: Screen, view: View, before: tuple[int, ...]) -> None:
    screen.say()
    rows = zip(view.players, before, strict=True)
    screen.table(
        [(short(it.name), f"{it.stack:,}", signed(it.stack - was), "") for it, was in rows], "<>>"
    )


def signed(chips: int) -> str:
    return f"{chips:+,}" if chips else "0"


def replay_data(game: Game, view: View) -> dict[str, Any]:
    def written(line: Line) -> str:
        return "".join(it if isinstance(it, str) else " ".join(map(str, it)) for it in line)

    return {
        "game": view.game,
        "options": view.options,
        "players": [player.name for player in view.players],
        "starting_stacks": referee_of(game).setup.stacks,
        "stacks": view.stacks,
        "pot": view.pot,
        "is_over": view.is_over,
        "to_act": view.to_act,
        "account": [written(line) for _, line in Narrator(view).news(view, in_full=True)],
    }
