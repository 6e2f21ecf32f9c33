"""`prial advise`, and the advice that `hint` prints."""

import re
from collections.abc import Set
from dataclasses import asdict
from typing import Annotated, Any

import typer
from rich.text import Text

from prial._cards import Cards
from prial._cli.flags import Cut, GameOrBrag, Json, Settings, Shared, own_cards
from prial._cli.naming import read_rules
from prial._cli.play.entry import read_entry
from prial._cli.play.table import print_table
from prial._cli.screen import Part, Screen
from prial._coach.advice import Advice, Suggestion, amount, closing_words, said
from prial._coach.advice import advise as advise_on
from prial._coach.real_table import NEXT_ROUND, Story, view_of
from prial._engine.actions import Action
from prial._engine.rules import Rules
from prial._engine.setup import MOST_CHIPS, Setup, check_cards
from prial._errors import PrialError, quote, whole_number
from prial._library import set_up

# A comma parts actions unless a card follows it.
_BETWEEN_ACTIONS = re.compile(r"[;\n]|,(?=\s*(?:p[0-9]|[a-z]{3}|in\b))", re.IGNORECASE)
# A stroke ends a round, unless it stands between the cards of one action.
_ROUND_ENDS = re.compile(r",?\s*/(?!\s*(?:10|[2-9tjqka])[cdhs]|\s*jk)\s*,?", re.IGNORECASE)


def _text(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def advise(
    cards: Annotated[
        list[str] | None, typer.Argument(metavar="CARDS", help="Your cards, in the order received.")
    ] = None,
    game: GameOrBrag = "three-card-brag",
    option: Settings = None,
    players: Annotated[int, typer.Option("--players", "-p", metavar="N", help="You included.")] = 4,
    seat: Annotated[
        str | None, _text("pN", "Yours: p1 is eldest, and the last seat deals.")
    ] = None,
    chips: Annotated[str, _text("N[,N...]", "The stacks before the ante.")] = "100",
    actions: Annotated[
        list[str] | None, _text("TEXT", "So far, such as 'p1 look, p1 bet 2'.")
    ] = None,
    shared: Shared = None,
    cut: Cut = None,
    up: Annotated[
        list[str] | None, _text("TEXT", "Face-up cards, such as 'p2 Kh 9c, p3 4d 4s'.")
    ] = None,
    showing: Annotated[
        str, _text("CARDS", "Any other cards that you saw, in the order seen.")
    ] = "",
    at: Annotated[str | None, _text("STEP", "Skip on to: draw, declare or thirty-one.")] = None,
    scores: Annotated[str | None, _text("N,N...", "Each seat's points or lives.")] = None,
    pot: Annotated[int | None, _text("N", "Chips carried over from earlier deals.")] = None,
    own: Annotated[str | None, _text("ACTION", "What you did, to compare with the best.")] = None,
    seed: Annotated[int, _text("N", "Imagine other deals.")] = 0,
    json: Json = False,
) -> None:
    """How a hand should be played."""
    rules, screen = read_rules(game, option or ()), Screen()
    stacks = _numbers("--chips", chips)
    setup = set_up(rules, players, stacks[0] if len(stacks) == 1 else stacks, None, None)
    pack, told = frozenset(rules.pack), ";".join(actions or ())
    moves = _BETWEEN_ACTIONS.split(_ROUND_ENDS.sub(f";{NEXT_ROUND};", told))
    story = Story(
        _carried_over(setup, pot, None if scores is None else _numbers("--scores", scores)),
        check_cards(pack, own_cards(cards)),
        check_cards(pack, showing),
        tuple(move.strip() for move in moves if move.strip()),
        at.strip().lower() if at else None,
        check_cards(pack, " ".join(shared or ())),
        check_cards(pack, " ".join(cut or ())),
        _face_up(" ".join(up or ()), pack, players),
    )
    view = view_of(story, None if seat is None else _seat(seat, players))
    advice = advise_on(view, own=read_entry(own, view) if own else None, seed=seed)
    if json:
        screen.json(_data(advice))
        return
    screen.banner(f"{rules.name}, as {setup.name(view.seat or 0)}")
    print_table(screen, view)
    print_advice(screen, advice)


def _numbers(flag: str, text: str) -> list[int]:
    if not re.fullmatch(r"\s*-?[0-9]{1,12}([\s,]+-?[0-9]{1,12})*\s*", text):
        raise PrialError(f"{flag} takes whole numbers, parted by commas, not {quote(text)}.")
    return [int(number) for number in text.replace(",", " ").split()]


def _seat(text: str, players: int) -> int:
    seats = {f"{p}{at + 1}": at for at in range(players) for p in ("", "p")}
    seats |= {"eldest": 0, "dealer": players - 1}
    if text.strip().lower() not in seats:
        raise PrialError(
            f"The seat must be p1 (eldest) to p{players} (the dealer), not {quote(text)}."
        )
    return seats[text.strip().lower()]


def _face_up(text: str, pack: Set[int], players: int) -> dict[int, Cards]:
    before, *parts = re.split(r"\b(p[0-9]+)\b:?", text, flags=re.IGNORECASE)
    if before.strip():
        raise PrialError(f"--up takes each seat and its cards, like 'p2 Kh 9c', not {quote(text)}.")
    up: dict[int, Cards] = {}
    for name, cards in zip(parts[::2], parts[1::2], strict=True):
        seat = _seat(name, players)
        up[seat] = up.get(seat, ()) + check_cards(pack, cards.strip(" ,;\n"))
    return up


def _carried_over(setup: Setup, pot: int | None, scores: list[int] | None) -> Setup:
    """Starts at a later deal, with chips in the pot and points on the board."""
    rules, seats = setup.rules, len(setup.stacks)
    if pot is None and scores is None:
        return setup
    if not rules.carries_over:
        raise PrialError(f"This {rules.name} has one deal, so no pot or score is carried over.")
    carried = (
        seats * rules.least_stack if pot is None else whole_number("--pot", pot, 1, MOST_CHIPS)
    )
    later = setup.start._replace(number=2, pot=carried, scores=_scores(rules, scores, seats))
    return setup._replace(start=later)


def _scores(rules: Rules, scores: list[int] | None, seats: int) -> tuple[int, ...]:
    if scores is None:
        return (rules.score.start if rules.score else 0,) * seats
    if not rules.score:
        raise PrialError(f"{rules.name} keeps no score.")
    if len(scores) != seats:
        raise PrialError(f"--scores needs a number for each of {seats} players, not {len(scores)}.")
    _, _, start, end = rules.score
    low, high = (start, end - 1) if start < end else (end + 1, start)
    return tuple(whole_number("A score", score, low, high) for score in scores)


def _data(advice: Advice) -> dict[str, Any]:
    def written(suggestion: Suggestion) -> dict[str, Any]:
        return asdict(suggestion) | {"action": str(suggestion.action)}

    return {
        "choices": [written(it) for it in advice.choices],
        "own": written(advice.own) if advice.own else None,
        "is_tie": advice.is_tie,
        "unit": advice.unit,
        "assumption": advice.assumption,
        "solution": {str(action): chance for action, chance in advice.solution},
    }


def _drawn(screen: Screen, advice: Advice, action: Action) -> Text:
    parts: list[Part] = [action.verb if action.groups else said(advice, action)]
    for at, group in enumerate(action.groups):
        parts += [(" for " if action.verb == "swap" else " / ") if at else " ", group]
    return screen.text(*parts)


def print_advice(screen: Screen, advice: Advice) -> None:
    screen.say()
    worths = [amount(it.worth, advice.unit) for it in advice.choices]
    width = max(map(len, worths))
    for suggestion, worth in zip(advice.choices, worths, strict=True):
        mark = ("tie" if advice.is_tie else "best") if suggestion.tied else ""
        screen.row(
            [Text(mark, "bold green"), worth],
            [4, -width],
            _drawn(screen, advice, suggestion.action),
        )
        screen.say(suggestion.reason, style="dim", indent=width + 8)
    for words in closing_words(advice):
        screen.say(words)
