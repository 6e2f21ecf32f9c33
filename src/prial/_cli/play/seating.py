"""Who sits where, at the start of an evening in the terminal."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from prial._bots import check_level
from prial._cards import plain
from prial._cli.naming import read_game
from prial._engine.rules import Rules, all_games, find_game, rules_for
from prial._engine.setup import MOST_CHIPS, check_names, check_stacks
from prial._errors import PrialError, unknown, whole_number
from prial._evening.evening import Evening
from prial._evening.seats import Seat, free_bot_names
from prial._settings import read_options
from prial._strategy import FALLBACK, full_name, loaded


def seat_players(
    rules: Rules | None, names: Sequence[str], players: int | None, chips: int, level: str
) -> list[Seat]:
    """The people first, and then bots. By default one person faces three, and several none."""
    people = [name.strip() for given in names for name in given.split(",")] or ["You"]
    if players is None:
        players = len(people) if len(people) > 1 else min(4, rules.players[-1] if rules else 4)
    if rules:
        rules.check_players(players)
    most = max(game.players[-1] for game in all_games().values())
    whole_number("The number of players", players, 2, most)
    if len(people) > players:
        raise PrialError(f"{len(people)} people are named, but --players is {players}.")
    bots = [*islice(free_bot_names(people), players - len(people))]
    everyone = check_names([*people, *bots], players)
    whole_number("The number of chips", chips, 1, MOST_CHIPS)
    if rules:
        check_stacks(rules, chips, players, everyone)
    level = check_level(level)
    return [Seat(name, level if name in bots else None, chips, chips) for name in everyone]


def seat_strategy(
    file: str,
    game: str | None,
    settings: Sequence[str],
    names: Sequence[str],
    players: int | None,
    chips: int | None,
) -> tuple[Rules, list[Seat]]:
    """The table that a strategy was solved for, with that strategy in the bots' seats."""
    strategy = loaded(file := full_name(file))
    chosen = read_game(game) if game else strategy._game_reference
    players = len(strategy.chips) if players is None else players
    options = read_options(chosen, settings)
    same = find_game(chosen).reference() == strategy._game_reference
    rules = rules_for(chosen, strategy._options_with(options) if same else options)
    strategy._check_game(rules, players)
    chips = max(strategy.chips) if chips is None else chips
    seats = seat_players(rules, names, players, chips, FALLBACK)
    return rules, [replace(seat, strategy=file) if seat.bot else seat for seat in seats]


def reseat(evening: Evening, names: Sequence[str]) -> None:
    """Makes the named seats people's, and the rest bots'."""
    seats = {plain(seat.name): seat for seat in evening.seats}
    people = [plain(name) for given in names for name in given.split(",")]
    for name in people:
        if name not in seats:
            raise unknown("player", name, seats)
    if people and "you" in seats and "you" not in people:
        raise PrialError("A bot cannot take the seat called You. Name that seat too, or none.")
    for seat in evening.seats if people else ():
        seat.bot = None if plain(seat.name) in people else seat.bot or "easy"
    if all(seat.bot for seat in evening.seats):
        raise PrialError("Every seat is a bot's. Take one with --name.")
