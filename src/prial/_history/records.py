"""The history format."""

import re
from typing import Any

from prial._cards import write_cards
from prial._engine.game import Game, referee_of, start_game
from prial._engine.rules import rules_for
from prial._engine.setup import check_packs
from prial._engine.shuffling import Shuffler
from prial._errors import IllegalAction, PrialError, quote, unknown, whole_number
from prial._library import set_up
from prial._toml import check_format, lower_keys, read_toml

FORMAT = 1
_FIELDS = (
    *("format", "game", "rules", "players", "dealer", "starting_stacks", "options", "packs"),
    *("actions", "finishing_stacks", "recipe"),
)
_SEAT = re.compile(r"\s*[pP]([0-9]{1,3})(?:[\s:]+(.*))?", re.DOTALL)


def dumps(game: Game) -> str:
    """A game, finished or not, as a history. It holds every card, so it is not for players."""
    return write_record(record_of(game))


def loads(text: str | bytes) -> Game:
    """The game that a history records, with every action checked."""
    return game_from(read_toml(text))


def write_record(record: dict[str, Any]) -> str:
    import tomli_w  # kept out of `import prial`

    return tomli_w.dumps(record, indent=2)


def record_of(game: Game) -> dict[str, Any]:
    if not isinstance(game, Game):
        raise PrialError(f"Only a game has a history, not {quote(game)}.")
    referee = referee_of(game)
    setup = referee.setup
    recipe = setup.rules.house_recipe
    record = {
        "format": FORMAT,
        "game": None if recipe else setup.rules.id,
        "rules": setup.rules.revision,
        "players": setup.names,
        "dealer": f"p{setup.dealer + 1}",
        "starting_stacks": setup.stacks,
        "packs": [write_cards(pack, " ") for pack in referee.packs()],
        "actions": [f"p{seat + 1} {action}" for seat, action, _ in referee.moves],
        "finishing_stacks": game.stacks if game.is_over else None,
        "options": setup.rules.values,
        "recipe": recipe and dict(recipe),
    }
    return {key: value for key, value in record.items() if value is not None}


def game_from(record: dict[str, Any]) -> Game:
    check_format("history", record, FORMAT)
    for key in record:
        if key not in _FIELDS and not key.startswith("_"):  # as in PHH, those are the user's own
            raise unknown("field in this history", key, _FIELDS)
    revision = whole_number("This history's rules", record.get("rules", 1), 1)
    options = lower_keys(field(record, "options", dict, {}))
    rules = rules_for(game_named_in(record), options, revision)
    stacks = field(record, "starting_stacks", list)
    dealer = _dealer(record["dealer"], len(stacks)) if "dealer" in record else None
    names = field(record, "players", list) if "players" in record else None
    if names is not None and len(names) != len(stacks):
        raise PrialError(
            f"This history has {len(names)} players but {len(stacks)} starting_stacks."
        )
    setup = set_up(rules, len(stacks), stacks, names, dealer)
    shuffler = Shuffler(check_packs(rules, field(record, "packs", list)), None)
    shuffler.sealed = True
    game = start_game(setup, shuffler)
    for number, line in enumerate(field(record, "actions", list, []), 1):
        try:
            game.apply(*_move(line, len(stacks)))
        except PrialError as error:
            raise type(error)(f"Action {number}, {quote(line)}: {error}") from None
    shuffler.sealed = False
    if "finishing_stacks" in record:
        _check_finish(game, field(record, "finishing_stacks", list))
    return game


def game_named_in(record: dict[str, Any]) -> Any:
    if "recipe" in record and "game" in record:
        raise PrialError("This file has both a 'game' and a [recipe], and may have only one.")
    return field(record, "recipe", dict) if "recipe" in record else field(record, "game", str)


def field(record: dict[str, Any], key: str, kind: type, default: object = None) -> Any:
    value = record.get(key, default)
    if value is None:
        raise PrialError(f"This file has no '{key}'.")
    if not isinstance(value, kind):
        wanted = {str: "text", list: "a list", dict: "a table", bool: "true or false"}[kind]
        raise PrialError(f"This file's '{key}' must be {wanted}, not {quote(value)}.")
    return value


def _dealer(text: object, seats: int) -> int:
    match = _SEAT.fullmatch(text.rstrip()) if isinstance(text, str) else None
    if not match or match[2] or not 1 <= int(match[1]) <= seats:
        raise PrialError(f"The dealer must be one of p1 to p{seats}, not {quote(text)}.")
    return int(match[1]) - 1


def _move(line: object, seats: int) -> tuple[int, str]:
    match = _SEAT.fullmatch(line) if isinstance(line, str) else None
    if not match or not match[2]:
        raise IllegalAction("An action is a player and then a move, such as 'p1 bet 2'.")
    if not 1 <= int(match[1]) <= seats:
        raise IllegalAction(f"The players are p1 to p{seats}.")
    return int(match[1]) - 1, match[2]


def _check_finish(game: Game, stated: list[object]) -> None:
    if not game.is_over:
        raise PrialError("This history has finishing_stacks, but its actions do not end the game.")
    if [whole_number("Each of finishing_stacks", stack) for stack in stated] != [*game.stacks]:
        raise PrialError(
            f"This history's finishing_stacks are {quote(stated)}, but its actions lead to"
            f" {[*game.stacks]}."
        )
