"""The `prial chart` command."""

from pathlib import Path
from typing import Annotated

import typer

from prial._cli.flags import Json, Plot
from prial._cli.screen import Screen
from prial._files import write_file
from prial._pictures import as_picture, check_plot
from prial._strategy import FALLBACK, Strategy
from prial._words import count


def chart(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A strategy from 'prial solve'.")],
    after: Annotated[
        list[str] | None,
        typer.Option(metavar="ACTIONS", help="Such as 'look, bet 1'. May be repeated."),
    ] = None,
    plot: Plot = None,
    json: Json = False,
) -> None:
    """Show what a strategy does with which hand."""
    if plot:
        check_plot(plot)
    strategy, lines = Strategy.load(file), after or []
    if plot:
        write_file(plot, as_picture(strategy.plot(*lines), plot))
    if json:
        from prial._solver.charts import Charter, as_data

        charts = [*map(as_data, Charter(strategy._solution).charts(lines))]
        Screen().json(strategy.to_dict() | {"charts": charts})
    else:
        print_strategy(Screen(), strategy, strategy.chart(*lines))


def print_strategy(screen: Screen, strategy: Strategy, charts: str) -> None:
    facts, found = strategy.to_dict(), f"{strategy.exploitability:.2g}"
    screen.say(strategy._title(), style="bold")
    if threshold := facts["threshold"]:
        hand = threshold["hand"]
        rows = [
            ("Threshold", f"in from {hand}" if hand else "never in"),
            ("Out with", f"{threshold['quantile']:.1%} of hands"),
            ("Exploitability", f"{found} chips in the first deal"),
            ("Assumes", _GUTS_MODEL),
        ]
    else:
        within = "" if strategy.exact else ", within the simplified game"
        rows = [
            ("Value", f"{strategy.value:+z.4f} chips a game to eldest"),
            ("Exploitability", f"{found} chips a game{within}"),
            ("Tree", count(facts["decisions"], "public decision")),
        ]
    if simplified := strategy._simplifications():
        rows.append(("Simplified", "; ".join(simplified)))
        rows.append(("Otherwise", f"on other sizes and lines, its bot plays as {FALLBACK}"))
    if strategy.stopped:
        why = "ran out of time" if strategy.stopped == "time" else "was interrupted"
        rows.append(("Unfinished", f"it {why} after {count(facts['iterations'], 'iteration')}"))
    screen.table(rows)
    if charts:
        print(f"\n{charts}")


_GUTS_MODEL = (
    "that all play alike, so chips left in the pot are worth an equal share to each; and that the"
    " other hands, which lack your cards, are independent of one another"
)
