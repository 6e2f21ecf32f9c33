"""An evening as a file: the history of its latest game, with the ledger in an `_evening` table."""

from typing import Any

from prial._bots import check_level
from prial._engine.game import Game
from prial._engine.setup import MOST_CHIPS, check_names
from prial._errors import PrialError, quote, whole_number
from prial._evening.evening import Evening, Seat
from prial._history.records import check_format, field, game_from, record_of, write_record
from prial._history.text import lower_keys, read_toml

FORMAT = 1


def write_evening(evening: Evening) -> str:
    assert evening.game is not None
    seats = [
        {"name": seat.name, "stack": seat.stack, "bought": seat.bought, "playing": seat.playing}
        | ({"bot": seat.bot} if seat.bot else {})
        | ({"strategy": seat.strategy} if seat.strategy else {})
        for seat in evening.seats
    ]
    ledger = {
        "format": FORMAT,
        "buy_in": evening.buy_in,
        "dealers_choice": evening.dealers_choice,
        "finished": evening.finished,
        "seats": seats,
    }
    return write_record(record_of(evening.game) | {"_evening": ledger})


def read_evening(data: bytes) -> tuple[Evening, bool]:
    """The evening, and whether it was saved as one. A bare history seats a person first."""
    record = read_toml(data)
    game = game_from(record)
    if "_evening" not in record:
        return _around(game), False
    ledger = lower_keys(field(record, "_evening", dict))
    check_format("saved evening", ledger, FORMAT)
    evening = Evening(
        seats=[_seat(seat) for seat in field(ledger, "seats", list)],
        buy_in=whole_number("The buy_in", ledger.get("buy_in"), 1, MOST_CHIPS),
        dealers_choice=field(ledger, "dealers_choice", bool),
        game=game,
        finished=whole_number("The count of finished games", ledger.get("finished"), 0),
    )
    _check(evening, game)
    return evening, True


def _around(game: Game) -> Evening:
    setup = game._setup
    seats = [
        Seat(setup.name(at), "easy" if at else None, stack, stack)
        for at, stack in enumerate(setup.stacks)
    ]
    evening = Evening(seats, max(setup.stacks), dealers_choice=False, game=game)
    evening.settle()
    return evening


def _seat(given: Any) -> Seat:
    if not isinstance(given, dict):
        raise PrialError(f"Each of a saved evening's seats must be a table, not {quote(given)}.")
    seat = lower_keys(given)
    return Seat(
        name=field(seat, "name", str),
        bot=check_level(seat["bot"]) if "bot" in seat else None,
        stack=whole_number("A seat's stack", seat.get("stack"), -(2**62), 2**62),
        bought=whole_number("What a seat bought", seat.get("bought"), 0, 2**62),
        playing=field(seat, "playing", bool),
        strategy=field(seat, "strategy", str) if "strategy" in seat else None,
    )


def _check(evening: Evening, game: Game) -> None:
    setup, seats = game._setup, evening.seats
    setup.rules.check_players(len(seats))
    check_names([seat.name for seat in seats], len(seats))
    names = [setup.name(at) for at in range(len(setup.stacks))]
    stacks = tuple(min(seat.stack, MOST_CHIPS) for seat in evening.playing)
    if [seat.name for seat in evening.playing] != names:
        raise PrialError("This saved evening is damaged: its seats are not its game's players.")
    if sum(seat.net for seat in seats) or (not game.is_over and stacks != setup.stacks):
        raise PrialError("This saved evening is damaged: its chips do not add up.")
