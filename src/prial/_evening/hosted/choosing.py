"""A dealer's choice of game."""

from contextlib import suppress
from random import Random

from prial._catalogue import house_rules
from prial._engine.rules import Rules, all_games
from prial._errors import IllegalAction, PrialError, quote
from prial._evening.hosted.recipes import game_at
from prial._evening.hosted.records import State
from prial._evening.hosted.stakes import dealers_rules
from prial._settings import read_options, split_settings


def read_choice(text: str, state: State) -> Rules:
    verb, *rest = text.split(maxsplit=1) or [""]
    if verb.lower() != "choose" or not rest:
        raise IllegalAction(
            f"It is your deal, so choose a game, as in 'choose guts ante=2', not {quote(text)}."
        )
    name, settings = split_settings(rest[0])
    game = game_at(state, name)
    return dealers_rules(state, game, read_options(game.reference(), settings))


def on_offer(state: State) -> list[Rules]:
    """The menu's games or else the shipped ones, as far as the stakes and the buy-in allow."""
    found = []
    for name in state.menu or all_games():
        with suppress(PrialError):
            found.append(dealers_rules(state, game_at(state, name), {}))
    return found


def any_choice(state: State, rng: Random) -> str:
    """For a dealer who does not say: a game that everyone can join, or else the cheapest."""
    willing = [seat for seat in state.seats if seat.is_willing]
    means = min(state.chips if seat.bot else seat.stack for seat in willing)
    games = on_offer(state)
    rng.shuffle(games)
    best = min(games, key=lambda it: (max(it.least_stack, means), len(willing) not in it.players))
    return f"choose {best.id}"


def written_choice(rules: Rules) -> str:
    return f"choose {rules.id} {house_rules(rules)}".strip()
