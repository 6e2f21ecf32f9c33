"""The `prial review` command."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from rich.progress import BarColumn, MofNCompleteColumn

from prial._cards import plain
from prial._cli.commands.advise import print_advice
from prial._cli.commands.replay import signed
from prial._cli.files import last_evening, read_file
from prial._cli.flags import Json
from prial._cli.play.table import print_table
from prial._cli.progress import progress_bar
from prial._cli.screen import Screen
from prial._coach.advice import advise, own_words
from prial._engine.actions import Action
from prial._engine.game import Game, referee_of
from prial._errors import unknown, whole_number
from prial._evening.hosted.proof import LARGEST
from prial._evening.past import Past, names_in, won_in
from prial._words import count

if TYPE_CHECKING:
    from prial._coach.marks import Decided, Mark


@dataclass
class _Marked:
    game: int
    name: str
    decided: "Decided"
    mark: "Mark"

    def said(self, action: Action) -> str:
        words = dict(own_words(self.decided.view))
        return str(action).replace(action.verb, words.get(action.verb, action.verb), 1)


def review(
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]",
            help="A history, a saved evening or a proof.",
        ),
    ] = None,
    seat: Annotated[
        str | None, typer.Option("--seat", metavar="WHO", help="Whose play: a name, or p1, p2...")
    ] = None,
    mistakes: Annotated[
        int, typer.Option("--mistakes", metavar="N", help="How many of the biggest to explain.")
    ] = 3,
    json: Json = False,
) -> None:
    """Mark an evening's play, and explain its biggest mistakes. With no file, the last."""
    whole_number("--mistakes", mistakes, 0)
    past = Past(read_file(file or last_evening(), LARGEST), LARGEST)
    games = past.games()
    who = _who(seat, past.players(games), names_in(games[0]))
    played = {
        number: (game, names_in(game).index(who))
        for number, game in enumerate(games, 1)
        if who in names_in(game)
    }
    marks = _marks(played)
    worst = sorted([it for it in marks if it.mark.cost], key=lambda it: -it.mark.cost)
    won, lost = sum(won_in(*it) for it in played.values()), sum(it.mark.cost for it in marks)
    totals = {"games": len(played), "decisions": len(marks), "won": won, "lost_to_mistakes": lost}
    if json:
        data = {"player": who, **totals, "luck": won + lost, "mistakes": [*map(_data, worst)]}
        Screen().json(data)
        return
    screen = Screen()
    screen.banner(f"{who}: {count(len(played), 'game')}, {count(len(marks), 'decision')}")
    rows = [
        ("Chips won", signed(won), ""),
        ("Lost to mistakes", f"{lost:,.1f}", f"in {count(len(worst), 'decision')}"),
        ("Luck", f"{won + lost:+z,.1f}", "the cards, and what the others did with theirs"),
    ]
    screen.table(rows, "<>")
    screen.say("Each decision is judged only on what its player knew at the time.", style="dim")
    for it in worst[:mistakes]:
        _explain(screen, it)


def _who(seat: str | None, names: list[str], first_game: list[str]) -> str:
    if seat is None or seat in names:
        return seat or names[0]
    seats = {f"p{at + 1}": name for at, name in enumerate(first_game)}
    seats |= {plain(name): name for name in names}
    if plain(seat) not in seats:
        raise unknown("seat", seat, seats)
    return seats[plain(seat)]


def _marks(played: dict[int, tuple[Game, int]]) -> list[_Marked]:
    from prial._coach.marks import decisions, mark  # and so NumPy

    with progress_bar("Marking games", BarColumn(), MofNCompleteColumn()) as bar:
        return [
            _Marked(number, referee_of(game).setup.rules.name, it, mark(it.view, it.action))
            for number, (game, seat) in bar.track([*played.items()])
            for it in decisions(game, seat)
        ]


def _data(it: _Marked) -> dict[str, Any]:
    place = {"game": it.game, "action": it.decided.move + 1, "kind": it.mark.kind}
    choices = {"chose": str(it.decided.action), "best": str(it.mark.best)}
    return place | choices | {"cost": it.mark.cost}


def _explain(screen: Screen, it: _Marked) -> None:
    move, view, action = it.decided
    screen.banner(f"Game {it.game}, {it.name}, action {move + 1}")
    chose, best = it.said(action), it.said(it.mark.best)
    screen.say(f"Chose {chose}, for a loss of {it.mark.cost:,.1f}. Best: {best}.", style="bold")
    print_table(screen, view)
    print_advice(screen, advise(view, own=action))
