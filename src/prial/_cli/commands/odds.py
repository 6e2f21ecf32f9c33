"""`prial odds`."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from prial._cli.flags import GameOrBrag, Json, Settings
from prial._cli.naming import read_rules
from prial._cli.screen import Screen
from prial._coach.frequencies import frequencies, hand_sizes
from prial._engine.rules import Rules
from prial._errors import PrialError
from prial._library import check_hand
from prial._odds import check_samples
from prial._odds import odds as showdown_odds
from prial._words import count, spelt


def odds(
    cards: Annotated[list[str] | None, typer.Argument(metavar="[CARDS]", help="Your hand.")] = None,
    game: GameOrBrag = "three-card-brag",
    option: Settings = None,
    players: Annotated[int, typer.Option("--players", "-p", metavar="N", help="You included.")] = 2,
    known: Annotated[
        list[str] | None,
        typer.Option(metavar="CARDS", help="One opponent's known cards. May be repeated."),
    ] = None,
    dead: Annotated[
        list[str] | None, typer.Option(metavar="CARDS", help="Cards in no hand.")
    ] = None,
    samples: Annotated[
        int | None, typer.Option(metavar="N", help="Deals to sample, where it cannot be exact.")
    ] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Repeat the same samples.")] = None,
    json: Json = False,
) -> None:
    """A hand's chances at a showdown, or how often each kind is dealt."""
    rules, screen = read_rules(game, option or ()), Screen()
    if not cards:
        if known or dead:
            raise PrialError("Known and dead cards need a hand of your own to go with them.")
        tables = [frequencies(rules, size, samples, seed) for size in hand_sizes(rules)]
        if json:
            screen.json({"game": rules.id, "deals": tables})
        for table in () if json else tables:
            _print_frequencies(screen, rules, table)
        return
    hand, gone = check_hand(rules, " ".join(cards)), " ".join(dead or ())
    found = showdown_odds(
        hand,
        rules.id,
        players=players,
        known=known or (),
        dead=gone,
        samples=samples,
        seed=seed,
        **rules.values,
    )
    name = rules.ranking.name_of(hand)
    if json:
        about = {"game": rules.id, "cards": [*map(str, hand)], "name": name, "players": players}
        screen.json(about | asdict(found))
        return
    screen.say(hand, f": {name}, against {count(players - 1, 'opponent')} in {rules.name}")
    chances = ("win", found.win), ("tie", found.tie), ("lose", found.lose)
    screen.table([(word, f"{chance:.2%}", "") for word, chance in chances], "<>")
    screen.say("This is exact." if found.exact else _sampled(check_samples(samples), found.error))


def _sampled(samples: int, error: float) -> str:
    return f"From {samples:,} random deals, to within {error:.2%} (19 times in 20)."


def _print_frequencies(screen: Screen, rules: Rules, table: dict[str, Any]) -> None:
    best = "the best hand in " * (table["cards"] > rules.ranking.size)
    screen.heading(f"{rules.name}: {best}{spelt(table['cards'])} card{'s' * (table['cards'] > 1)}")
    rows = [
        (it["kind"], f"{it['count']:,}", f"{it['chance']:.3%}", f"1 in {1 / it['chance']:,.1f}")
        for it in table["kinds"]
        if it["count"]
    ]
    screen.table(rows, "<>>")
    exact = f"Counted over all {table['hands']:,} hands."
    screen.say(exact if table["exact"] else _sampled(table["hands"], table["error"]))
