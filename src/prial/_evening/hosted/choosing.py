"""Which game a hosted table plays."""

from collections.abc import Mapping
from random import Random

from prial._catalogue import house_rules
from prial._engine.rules import GameLike, Rules, all_games, find_game, rules_for
from prial._errors import IllegalAction, PrialError, quote
from prial._evening.hosted.recipes import game_at
from prial._evening.hosted.records import State
from prial._settings import read_options, split_settings
from prial._words import chips


def table_rules(game: GameLike, options: Mapping[str, object], buy_in: int) -> Rules:
    """Brag is shuffled unless asked otherwise, since anyone at a screen can write cards down."""
    rules = rules_for(game, {**find_game(game).afresh, **options})
    if rules.least_stack > buy_in:
        raise PrialError(
            f"With these rules a player needs {chips(rules.least_stack)} to start, and this"
            f" table's buy-in is {buy_in:,}."
        )
    rules.check_players(2)
    return rules


def read_choice(text: str, state: State) -> Rules:
    verb, *rest = text.split(maxsplit=1) or [""]
    if verb.lower() != "choose" or not rest:
        raise IllegalAction(
            f"It is your deal, so choose a game, as in 'choose guts ante=2', not {quote(text)}."
        )
    name, settings = split_settings(rest[0])
    game = game_at(state, name).reference()
    return table_rules(game, read_options(game, settings), state.chips)


def any_choice(state: State, rng: Random) -> str:
    """A game that everyone can join, for a dealer who does not say."""
    willing = [seat for seat in state.seats if seat.is_willing]
    means = min(state.chips if seat.bot else max(seat.stack, 1) for seat in willing)
    games = [game for game in all_games().values() if len(willing) in game.players]
    rng.shuffle(games)
    return next(f"choose {it.id}" for it in games if it({}).least_stack <= min(means, state.chips))


def written_choice(rules: Rules) -> str:
    return f"choose {rules.id} {house_rules(rules)}".strip()
