"""What one table has to choose from, and what each game starts with there."""

from prial._engine.rules import find_game
from prial._evening.hosted.recipes import Called, game_at
from prial._evening.hosted.records import State
from prial._evening.hosted.stakes import fixed_for_dealers, offered, staked
from prial._web.calling.listing import described, listed
from prial._web.data import Json

_RECENT = 4


def shelf(state: State, dealing: bool) -> Json:
    """`dealing` is for a dealer, and otherwise it is for the host."""
    names = {*state.house_rules, *state.lately}
    return {
        "recent": [*state.lately][:_RECENT],
        "remembered": {name: _remembered(state, name, dealing) for name in names},
        "own": [listed(find_game(recipe)) for recipe in reversed([*state.recipes.values()])],
    }


def _remembered(state: State, name: str, dealing: bool) -> Json:
    """The house rules that the game had last, as far as they can still be chosen."""
    game, house = game_at(state, name), state.house_rules.get(name)
    if name not in state.lately or (house and not dealing):
        return house or {}
    fixed = fixed_for_dealers(state, game)
    chosen = {option: it for option, it in state.lately[name].items() if option not in fixed}
    usual = {option: it.default for option, it in game.options.items()} | staked(state, game)
    options = offered(state, game) | chosen
    return {option: it for option, it in options.items() if it != usual[option]}


def described_at(state: State, called: Called, dealing: bool) -> Json:
    """A dealer is not shown the options that the stakes fix."""
    game = game_at(state, called)
    found = described(game)
    found["usual"] = found["usual"] | (offered if dealing else staked)(state, game)
    found["fixed"] = sorted(fixed_for_dealers(state, game)) if dealing else []
    return found
