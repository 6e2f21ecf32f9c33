"""A strategy brings the table that it was solved for, wherever it is entered."""

from collections.abc import Iterable, Mapping, Sequence

from prial._engine.rules import GameLike, Rules, find_game
from prial._matches.entrants import Entrant


class _Default(int):
    """Tells a default from the same number when it is asked for."""


CHIPS: int = _Default(100)


def settings_for(
    game: GameLike,
    entrants: Sequence[Entrant],
    players: int,
    chips: object,
    options: Mapping[str, object],
) -> tuple[object, dict[str, object]]:
    """The chips and the options: those given, and otherwise the first strategy's."""
    rules, given = find_game(game), {**options}
    solved = next(filter(None, map(Entrant.strategy, entrants)), None)
    if solved and solved._game_reference == rules.reference():
        given = solved._options_with(given)
        if isinstance(chips, _Default) and len(solved.chips) == players:
            chips = solved.chips
    # Every game starts from a fresh pack, and bots that count cards should be told so.
    return chips, {**rules.afresh, **given}


def check_strategies(entrants: Iterable[Entrant], rules: Rules, players: int) -> None:
    for strategy in filter(None, map(Entrant.strategy, entrants)):
        strategy._check_game(rules, players)
