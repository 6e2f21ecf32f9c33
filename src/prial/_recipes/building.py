"""Makes a game of a recipe: a class like those in `_games`, from the same steps."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import prial._games  # noqa: F401  (for presets)
from prial._cards import pips_of
from prial._engine.options import with_default
from prial._engine.recipe import Recipe
from prial._engine.rules import Rules, find_game
from prial._engine.step import Hands, Step
from prial._errors import PrialError, unknown
from prial._rankings.low import low_poker
from prial._rankings.poker import poker
from prial._rankings.wilds import CHANGING, wilds_named
from prial._recipes.checking import check_outline
from prial._recipes.language import VYING, Line, Outline, RecipeError, outline_of
from prial._recipes.reading import check_size, option_value, read_recipe
from prial._recipes.summaries import in_brief, summary_of
from prial._steps.ante import Ante
from prial._steps.betting import Bet
from prial._steps.blinds import Blinds
from prial._steps.chaal import Chaal
from prial._steps.dealing import Blind, Cut, Down, Shared, Up
from prial._steps.discarding import Discard, Give, Roll
from prial._steps.drawing import Draw
from prial._steps.hands import BragHands, DigitHands, PokerHands, TeenPattiHands
from prial._steps.high_low import HighOrLow
from prial._steps.matching import Match, MatchShowdown
from prial._steps.options import ANTE_OR_NONE
from prial._steps.showdown import Showdown
from prial._steps.stock import DISCARDS
from prial._steps.vie import Vie

HOUSE_FAMILY = "House games"
_JOKERS = wilds_named("joker")


def house_game(given: object) -> type[Rules]:
    """The game of a recipe that Prial does not ship. It is registered nowhere."""
    return _house_game(given if isinstance(given, Recipe) else plain_recipe(given))


@lru_cache(maxsize=256)
def _house_game(recipe: Recipe) -> type[Rules]:
    said = {"family": HOUSE_FAMILY, "source": "A recipe of your own"}
    game = game_of(recipe, id=house_id(recipe["name"]), house_recipe=recipe, **said)
    try:
        game({})
    except PrialError as error:
        raise RecipeError(str(error), "options") from None
    return game


def plain_recipe(given: object) -> Recipe:
    """Read, and checked in all but whether its options go together."""
    fields = read_recipe(given)
    options = _base(fields).options
    for name, value in fields.get("options", {}).items():
        try:
            if name not in options:
                raise unknown("option of this recipe", name, options)
            fields["options"][name] = option_value(options[name], value)
        except PrialError as error:
            raise RecipeError(str(error), "options") from None
    check_size(fields)
    return Recipe({field: value for field, value in fields.items() if value not in ("", {})})


def game_of(recipe: Recipe, **said: object) -> type[Rules]:
    """`said` is what is said of it, beyond the recipe."""
    fields = dict(recipe)
    base, defaults = _base(fields), fields.get("options", {})
    members = {
        "name": fields["name"],
        "summary": fields.get("summary", base.summary),
        "in_brief": base.in_brief,
        "best_players": base.best_players,
        "afresh": {name: it for name, it in base.afresh.items() if name not in defaults},
        "recipe": recipe,
        "house_recipe": None,
    }
    options = {name: with_default(base.options[name], it) for name, it in defaults.items()}
    return type("Recipe", (base,), members | options | said)


def house_id(name: str) -> str:
    letters = unicodedata.normalize("NFKC", name).casefold()
    kept = "".join(
        it if unicodedata.category(it)[0] in "LMN" else "-" for it in letters if it not in "'\u2019"
    )
    return "house-" + (re.sub("-+", "-", kept).strip("-") or "game")


def _base(fields: Mapping[str, Any]) -> type[Rules]:
    return find_game(fields["game"]) if "game" in fields else _with_steps(outline_of(fields))


@lru_cache(maxsize=256)
def _with_steps(outline: Outline) -> type[Rules]:
    check_outline(outline)
    members = {
        "summary": summary_of(outline),
        "in_brief": in_brief(outline),
        "players": range(2, outline.most_players + 1),
        "hands": _hands(outline),
        "steps": tuple(_steps(outline)),
        "pot_name": "kitty" if outline.having(*VYING) else "pot",
    }
    return type(
        "Steps", (Rules,), members | ({"ante": ANTE_OR_NONE} if outline.having("vie") else {})
    )


def _hands(outline: Outline) -> Hands:
    settings = {
        "changing": frozenset(CHANGING),
        "uses": outline.uses,
        "bust": outline.bust,
        "lowest_wins": outline.wins == "low",
    }
    if outline.hands == "poker":
        spade = outline.wins.removesuffix("-spade") if outline.wins.endswith("-spade") else ""
        return PokerHands(None, low=outline.low, spade=spade, **settings)
    if outline.hands == "999":
        return DigitHands(None, **settings)
    return (TeenPattiHands if outline.having("chaal") else BragHands)(None, **settings)


def _steps(outline: Outline) -> Iterator[Step]:
    daring = outline.having("in-or-out")
    yield Ante(once=bool(daring))
    if outline.having("bet"):
        yield Blinds()
    yield from (_step(outline, line) for line in outline.lines)
    if outline.lines[-1].word not in (*VYING, "in-or-out", "declare"):
        yield MatchShowdown() if daring else _showdown(outline)


def _step(outline: Outline, line: Line) -> Step:
    word, number = line.word, line.number
    match word:
        case "up":
            return Up(number, extra=pips_of(outline.extra) if outline.extra else 0)
        case "blind":
            return Blind(number, blind=True)
        case "discard":
            return Discard(number, pile=DISCARDS)
        case "draw":
            return Draw(max_draw=number)
        case "bet":
            led_by = low_poker("ace-five", _JOKERS) if outline.wins == "low" else poker(_JOKERS)
            showing = outline.having("up", "roll")
            return Bet(full_raises=Blinds.full_raises, led_by=led_by if showing else None)
    return _COUNTED[word](number) if number else _PLAIN[word]()


_COUNTED: dict[str, Callable[[int], Step]] = {
    "down": Down,
    "shared": Shared,
    "cut": Cut,
    "give": Give,
    "roll": Roll,
}
_PLAIN: dict[str, type[Step]] = {
    "declare": HighOrLow,
    "vie": Vie,
    "chaal": Chaal,
    "in-or-out": Match,
}


def _showdown(outline: Outline) -> Showdown:
    if outline.wins.endswith("-spade"):
        spade = f"the best hand and the {outline.wins.removesuffix('-spade')}est face-down spade"
        return Showdown(high_low=True, half="spade", halving=spade)
    best = "lowest" if outline.wins == "low" else "best"
    return Showdown(high_low=outline.splits, winning=f"the {best} hand wins")
