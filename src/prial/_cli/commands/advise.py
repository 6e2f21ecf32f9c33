"""`prial advise`, and the advice that `hint` prints."""

import re
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Annotated, Any, TypeVar

import typer
from rich.text import Text

from prial._cli.flags import Cut, GameOrBrag, Json, Settings, Shared, refuse_a_file
from prial._cli.naming import read_rules
from prial._cli.play.entry import read_entry
from prial._cli.play.table import print_table
from prial._cli.screen import Part, Screen
from prial._coach.advice import Advice, Suggestion, amount, closing_words, said
from prial._coach.advice import advise as advise_on
from prial._coach.questions import carried_over
from prial._coach.real_table import rebuilt
from prial._coach.sights import SHOWING, seat_called, seat_name
from prial._coach.telling import Telling
from prial._coach.walking import Astray
from prial._engine.actions import Action
from prial._engine.events import CUT, SHARED
from prial._errors import PrialError, quote
from prial._library import set_up

T = TypeVar("T")


def _text(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def advise(
    context: typer.Context,
    cards: Annotated[
        list[str] | None,
        typer.Argument(metavar="CARDS", help="Your cards, in the order received."),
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
    refuse_a_file(cards)
    telling, screen = Telling(), Screen()
    telling.add_all(" ".join(cards or ()))
    telling.add_actions(";".join(actions or ()))
    for place, given in (SHARED, shared), (CUT, cut), (SHOWING, [showing]):
        telling.add_cards(place, " ".join(given or ()))
    players = _once("number of players", telling.players, players, _is_given(context, "players"))
    _face_up(" ".join(up or ()), players, telling.add_cards)
    game, guess = _once("game", telling.game, game, is_named := _is_given(context, "game")), ""
    if not (is_named or telling.game):
        game, guess = telling.game_by_size() or (game, "")
    rules = read_rules(game, [*(option or ()), *[f"wild={telling.wild}"] * bool(telling.wild)])
    each = None if telling.chips is None else [telling.chips]
    stacks = _once("chips", each, _numbers("--chips", chips), _is_given(context, "chips"))
    pot = _once("pot", telling.pot, pot, pot is not None)
    seat = _once("seat", telling.seat, seat, seat is not None)
    setup = set_up(rules, players, stacks[0] if len(stacks) == 1 else stacks, None, None)
    setup = carried_over(setup, pot, None if scores is None else _numbers("--scores", scores))
    story = telling.story(setup, at.strip().lower() if at else None)
    own_seat = None if seat is None else seat_called(seat, players)
    try:
        _, view, done, assumed = rebuilt(story, own_seat)
    except Astray as fault:
        if not (outcome := fault.walk.won_at_once()):
            raise
        advice = Advice((), None, "chips", " ".join(filter(None, [guess, *story.assumed])))
    else:
        if done and own:
            raise PrialError("The actions end with one of yours, so leave out that or --own.")
        advice = advise_on(view, own=read_entry(own, view) if own else done, seed=seed)
        outcome, words = "", filter(None, [guess, *assumed, advice.assumption])
        advice = replace(advice, assumption=" ".join(words))
    if json:
        screen.json(_data(advice) | {"game": rules.id, "outcome": outcome or None})
    elif outcome:
        screen.banner(rules.name)
        screen.say(f"{outcome} {advice.assumption}")
    else:
        screen.banner(f"{rules.name}, as {setup.name(view.seat or 0)}")
        print_table(screen, view)
        print_advice(screen, advice)


def _is_given(context: typer.Context, flag: str) -> bool:
    source = context.get_parameter_source(flag)
    return bool(source and source.name == "COMMANDLINE")


def _once(what: str, told: T | None, flagged: T, is_flagged: bool) -> T:
    if told is not None and is_flagged and told != flagged:
        raise PrialError(f"Give the {what} once, either with its flag or among the cards.")
    return flagged if told is None else told


def _numbers(flag: str, text: str) -> list[int]:
    if not re.fullmatch(r"\s*-?[0-9]{1,12}([\s,]+-?[0-9]{1,12})*\s*", text):
        raise PrialError(f"{flag} takes whole numbers, parted by commas, not {quote(text)}.")
    return [int(number) for number in text.replace(",", " ").split()]


def _face_up(text: str, players: int, add: Callable[[str, str], None]) -> None:
    before, *parts = re.split(r"\b(p[0-9]+)\b:?", text, flags=re.IGNORECASE)
    if before.strip():
        raise PrialError(f"--up takes each seat and its cards, like 'p2 Kh 9c', not {quote(text)}.")
    for name, cards in zip(parts[::2], parts[1::2], strict=True):
        add(seat_name(seat_called(name, players)), cards.strip(" ,;\n"))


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
        "reads": {seat_name(seat): words for seat, words in advice.reads},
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
    for at, (suggestion, worth) in enumerate(zip(advice.choices, worths, strict=True)):
        mark = ("fine" if at else "best") if suggestion.tied else ""
        screen.row(
            [Text(mark, "bold green"), worth],
            [4, -width],
            _drawn(screen, advice, suggestion.action),
        )
        screen.say(suggestion.reason, style="dim", indent=width + 8)
    for words in closing_words(advice):
        screen.say(words)
