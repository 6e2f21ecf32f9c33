"""The host's stakes and house rules, and how they bear on a game's options."""

from collections.abc import Mapping
from typing import Any

from prial._engine.rules import Rules, find_game, rules_for
from prial._errors import IllegalAction, PrialError
from prial._evening.hosted.records import State
from prial._steps.options import AT_RISK
from prial._words import chips

Game = type[Rules]


def staked(state: State, game: Game) -> dict[str, Any]:
    """The options that a game starts with here, before any house rules.

    Brag is shuffled unless asked otherwise, since anyone at a screen can write cards down.
    """
    takes = game.options.keys() - _set_by_recipe(game)
    return {**game.afresh, **{name: it for name, it in state.stakes.items() if name in takes}}


def _set_by_recipe(game: Game) -> set[str]:
    recipe = dict(game.recipe or {})
    inherited = _set_by_recipe(find_game(recipe["game"])) if "game" in recipe else set()
    return {*recipe.get("options", ())} | inherited


def offered(state: State, game: Game) -> dict[str, Any]:
    """What a dealer starts from. With neither a menu nor stakes, the choice is all theirs."""
    house = state.house_rules.get(game.id, {}) if state.menu or state.stakes else {}
    return staked(state, game) | house


def table_rules(state: State, game: Game, options: Mapping[str, object]) -> Rules:
    rules = rules_for(game.reference(), {**staked(state, game), **options})
    if rules.least_stack > state.chips:
        raise PrialError(
            f"With these rules a player needs {chips(rules.least_stack)} to start, and this"
            f" table's buy-in is {state.chips:,}."
        )
    rules.check_players(2)
    return rules


def fixed_for_dealers(state: State, game: Game) -> set[str]:
    return game.options.keys() & AT_RISK if state.stakes else set()


def check_recipe(state: State, game: Game) -> None:
    """For one that comes from a dealer, which must not be a way round the stakes."""
    options = dict(game.house_recipe or {}).get("options", {})
    own = {name for name, value in options.items() if value != state.stakes.get(name)}
    if fixed := sorted(fixed_for_dealers(state, game) & own):
        raise IllegalAction(
            f"The host has fixed the stakes, and {game.name} sets its own"
            f" {game.options[fixed[0]].label.lower()}. Take that out, or ask the host to add it."
        )


def dealers_rules(state: State, game: Game, options: Mapping[str, object]) -> Rules:
    """A dealer may repeat what is fixed, but not change it."""
    if state.menu and game.id not in state.menu:
        raise IllegalAction(f"{game.name} is not on the host's menu.")
    if game.id in state.dealers_recipes:
        check_recipe(state, game)
    usual = {name: it.default for name, it in game.options.items()} | offered(state, game)
    for name in sorted(fixed_for_dealers(state, game) & {*options}):
        if options[name] != usual[name]:
            label = game.options[name].label.lower()
            raise IllegalAction(f"The host has fixed the stakes, so the {label} cannot be changed.")
    return table_rules(state, game, {**offered(state, game), **options})


def unusual(rules: Rules, usual: Mapping[str, object]) -> dict[str, Any]:
    """The options in force that are neither among `usual` nor the game's defaults."""
    return {
        name: value
        for name, value in rules.values.items()
        if value != usual.get(name, rules.options[name].default)
    }
