"""A table's own games. An id, once given, always means the same recipe."""

from collections.abc import Mapping
from itertools import count
from typing import Any

from prial._engine.recipe import Recipe
from prial._engine.rules import Reference, Rules, find_game
from prial._engine.setup import LONGEST_NAME
from prial._errors import PrialError, nearest, quote
from prial._evening.hosted.records import State
from prial._evening.refusals import Conflict
from prial._recipes.building import house_id

MOST_RECIPES = 40
Called = str | Mapping[str, Any]  # a game's name, or a recipe


def game_at(state: State, called: Called) -> type[Rules]:
    """The game as this table would keep it. Nothing is changed."""
    if not isinstance(called, str):
        return _named_apart(state, find_game(called))
    # Its id comes before any shipped game's name, and its own name after.
    if recipe := state.recipes.get(house_id(called).removeprefix("house-")):
        return find_game(recipe)
    try:
        return find_game(called)
    except PrialError:
        if recipe := state.recipes.get(house_id(called)):
            return find_game(recipe)
        if guess := nearest(called.lower(), state.recipes):
            raise PrialError(f"Unknown game: {quote(called)}. Did you mean {guess}?") from None
        raise


def _named_apart(state: State, game: type[Rules]) -> type[Rules]:
    """A second, different Baseball becomes Baseball 2."""
    recipe, numbers = dict(game.house_recipe or {}), count(2)
    while (kept := state.recipes.get(game.id)) and find_game(kept).recipe != game.recipe:
        ending = f" {next(numbers)}"
        game = find_game(recipe | {"name": recipe["name"][: LONGEST_NAME - len(ending)] + ending})
    if not kept and len(state.recipes) >= MOST_RECIPES:
        raise Conflict(f"This table has {MOST_RECIPES} games of its own, which is its limit.")
    return game


def keep(state: State, game: type[Rules], by_host: bool) -> bool:
    """Takes what `game_at` gave, and says whether it is new to the table."""
    if is_new := bool(game.house_recipe) and game.id not in state.recipes:
        state.recipes = {**state.recipes, game.id: dict(game.house_recipe or {})}
        state.dealers_recipes += (game.id,)
    if by_host:
        state.dealers_recipes = tuple([it for it in state.dealers_recipes if it != game.id])
    return is_new


def reference_at(state: State, game_id: str) -> Reference:
    return Recipe(state.recipes[game_id]) if game_id in state.recipes else game_id
