"""`prial odds`."""

from dataclasses import asdict
from typing import Annotated, Any

import typer

from prial._cli.flags import Cut, GameOrBrag, Json, Settings, Shared, own_cards
from prial._cli.naming import read_rules
from prial._cli.screen import Screen
from prial._coach.frequencies import all_frequencies, dealt_in_words
from prial._engine.rules import Rules
from prial._engine.setup import check_cards
from prial._errors import PrialError
from prial._library import check_board
from prial._odds import Odds, name_so_far
from prial._odds import odds as showdown_odds
from prial._steps.dealt import faces_matter, second_half
from prial._words import count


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
    shared: Shared = None,
    cut: Cut = None,
    face_up: Annotated[
        list[str] | None,
        typer.Option(metavar="CARDS", help="Those of the players' cards that are face up."),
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
        if shared or cut or face_up:
            raise PrialError("Cards on the table need a hand of your own to go with them.")
        tables = all_frequencies(rules, samples, seed)
        if json:
            screen.json({"game": rules.id, "deals": tables})
        for table in () if json else tables:
            _print_frequencies(screen, rules, table)
        return
    hand, gone, common, turned, up = (
        check_cards(frozenset(rules.pack), " ".join(it or ()))
        for it in ([own_cards(cards)], dead, shared, cut, face_up)
    )
    found = showdown_odds(
        hand,
        rules.reference(),
        players=players,
        known=known or (),
        dead=gone,
        shared=common,
        cut=turned,
        face_up=up,
        samples=samples,
        seed=seed,
        **rules.values,
    )
    board = check_board(rules, common, turned)._replace(face_up=frozenset(up))
    name = name_so_far(rules, hand, board)
    if json:
        about = {"game": rules.id, "cards": [*map(str, hand)], "name": name, "players": players}
        screen.json(about | asdict(found))
        return
    against = f"against {count(players - 1, 'opponent')} in {rules.name}"
    screen.say(hand, " with " * bool(common), common, f"{name and ': '}{name}, {against}")
    screen.table([(word, f"{chance:.2%}", "") for word, chance in _chances(rules, found)], "<>")
    screen.say("This is exact." if found.exact else _sampled(found.deals, _widest(rules, found)))
    if faces_matter(rules) and not up:
        screen.say("The cards given count as face down. Name any others with --face-up.")


def _chances(rules: Rules, found: Odds) -> list[tuple[str, float]]:
    chances = [("win", found.win), ("tie", found.tie), ("lose", found.lose)]
    if not (half := second_half(rules)):
        return chances
    return [
        *[(f"{word} high", chance) for word, chance in chances],
        (f"win {half}", found.low_win or 0),
        (f"tie {half}", found.low_tie or 0),
        ("take it all", found.scoop),
        ("share of the pot", found.share),
    ]


def _widest(rules: Rules, found: Odds) -> float:
    from prial._analysis.showdowns import half_width

    return max(half_width(it * found.deals, found.deals) for _, it in _chances(rules, found))


def _sampled(samples: int, error: float) -> str:
    return f"From {samples:,} random deals, to within {error:.2%} (19 times in 20)."


def _print_frequencies(screen: Screen, rules: Rules, table: dict[str, Any]) -> None:
    screen.heading(f"{rules.name}: {dealt_in_words(rules, table)}")
    rows = [
        (it["kind"], f"{it['count']:,}", f"{it['chance']:.3%}", f"1 in {1 / it['chance']:,.1f}")
        for it in table["kinds"]
        if it["count"]
    ]
    screen.table(rows, "<>>")
    exact = f"Counted over all {table['hands']:,} {'deals' if rules.cut else 'hands'}."
    screen.say(exact if table["exact"] else _sampled(table["hands"], table["error"]))
