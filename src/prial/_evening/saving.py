"""An evening as a file: the history of its latest game, with the ledger in an `_evening` table."""

from typing import Any

from prial._bots import check_level
from prial._engine.game import Game, referee_of
from prial._engine.setup import check_names
from prial._errors import PrialError, quote, whole_number
from prial._evening.evening import check_buy_in
from prial._evening.games import Start
from prial._evening.local import LocalEvening
from prial._evening.seats import Seat
from prial._history.records import field, game_from, record_of, write_record
from prial._recipes.building import house_game
from prial._toml import check_format, lower_keys, read_toml

FORMAT = 1


def write_evening(evening: LocalEvening) -> str:
    assert evening.game
    playing = evening.playing
    seats = [
        {"name": seat.name, "stack": seat.stack, "bought": seat.bought, "playing": seat in playing}
        | ({"bot": seat.bot} if seat.bot else {})
        | ({"strategy": seat.strategy} if seat.strategy else {})
        for seat in evening.seats
    ]
    ledger = {
        "format": FORMAT,
        "buy_in": evening.chips,
        "dealers_choice": evening.dealers_choice,
        "finished": evening.finished,
        "seats": seats,
    }
    latest = referee_of(evening.game).setup.rules.id  # whose recipe the history has
    if recipes := [dict(it.house_recipe or {}) for it in evening.house_games if it.id != latest]:
        ledger["recipes"] = recipes
    if evening.earlier:
        ledger["earlier"] = evening.earlier
    return write_record(record_of(evening.game) | {"_evening": ledger})


def read_evening(data: bytes) -> tuple[LocalEvening, bool]:
    """The evening, and whether it was saved as one. A bare history seats a person first."""
    record = read_toml(data)
    game = game_from(record)
    if "_evening" not in record:
        return _around(game), False
    ledger = lower_keys(field(record, "_evening", dict))
    check_format("saved evening", ledger, FORMAT)
    seats = [_seat(seat) for seat in field(ledger, "seats", list)]
    finished = whole_number("The count of finished games", ledger.get("finished"), 0)
    recipes = field(ledger, "recipes", list) if "recipes" in ledger else []
    evening = LocalEvening(
        seats=[seat for seat, _ in seats],
        chips=check_buy_in(ledger.get("buy_in")),
        dealers_choice=field(ledger, "dealers_choice", bool),
        games=finished + (not game.is_over),
        house_games=[*map(house_game, recipes)],
        earlier=[it for it in field(ledger, "earlier", list, []) if isinstance(it, str)],
    )
    _resume(evening, game, [number for number, (_, playing) in enumerate(seats) if playing])
    return evening, True


def _around(game: Game) -> LocalEvening:
    setup = referee_of(game).setup
    seats = [
        Seat(setup.name(at), "easy" if at else None, stack, stack)
        for at, stack in enumerate(setup.stacks)
    ]
    evening = LocalEvening(seats=seats, chips=max(setup.stacks), games=1)
    _resume(evening, game, [*range(len(seats))])
    evening.settle_if_over()
    return evening


def _seat(given: Any) -> tuple[Seat, bool]:
    """With whether it is playing in the latest game."""
    if not isinstance(given, dict):
        raise PrialError(f"Each of a saved evening's seats must be a table, not {quote(given)}.")
    seat = lower_keys(given)
    return Seat(
        name=field(seat, "name", str),
        bot=check_level(seat["bot"]) if "bot" in seat else None,
        stack=whole_number("A seat's stack", seat.get("stack"), -(2**62), 2**62),
        bought=whole_number("What a seat bought", seat.get("bought"), 0, 2**62),
        strategy=field(seat, "strategy", str) if "strategy" in seat else None,
    ), field(seat, "playing", bool)


def _resume(evening: LocalEvening, game: Game, playing: list[int]) -> None:
    """Makes this the evening's latest game, if they fit each other."""
    setup, seats = referee_of(game).setup, evening.seats
    rules, stacks, dealer = setup.rules, [*setup.stacks], setup.start.order[-1]
    rules.check_players(len(seats))
    check_names([seat.name for seat in seats], len(seats))
    names = [setup.name(at) for at in range(len(stacks))]
    if [seats[seat].name for seat in playing] != names:
        raise PrialError("This saved evening is damaged: its seats are not its game's players.")
    if not evening.adds_up or (not game.is_over and evening.stacks_for(playing) != stacks):
        raise PrialError("This saved evening is damaged: its chips do not add up.")
    options, recipe = dict(rules.values), dict(it) if (it := rules.house_recipe) else None
    evening.start = Start(
        evening.games,
        rules.id,
        rules.revision,
        options,
        playing,
        names,
        stacks,
        dealer,
        None,
        recipe,
    )
    evening.remember(rules)
    evening.game, evening.dealer = game, playing[dealer]
