"""A recorded game, step by step from one seat, and the coach's view of each of its decisions."""

from collections.abc import Iterator
from typing import Any

from prial._engine.game import Game, referee_of, start_game
from prial._engine.shuffling import Shuffler
from prial._errors import PrialError, whole_number
from prial._history.records import field, game_from
from prial._toml import lower_keys, read_toml
from prial._web.data import Json
from prial._web.scene.presenter import Presenter
from prial._web.study.coaching import advice_on
from prial._web.tables.reader import StoredGame

MOST_ACTIONS = 2000
EVERY_CARD = -1  # as a seat


def positions(game: Game) -> Iterator[Game]:
    """The game as dealt, and then after each action."""
    if len(referee_of(game).moves) > MOST_ACTIONS:
        raise PrialError(
            f"The viewer takes games of up to {MOST_ACTIONS:,} actions. 'prial replay' takes any."
        )
    again = start_game(referee_of(game).setup, Shuffler(referee_of(game).packs(), None))
    yield again
    for seat, action, _ in referee_of(game).moves:
        again.apply(seat, action)
        yield again


def review(game: Game, seat: int | None, move: int | None) -> Json:
    """All the steps or, given a move of the seat's own, the coach's view of it."""
    if move is not None:
        return _judged(game, seat, move)
    later, own = positions(game), None if seat == EVERY_CARD else seat
    presenter = Presenter(next(later), every_card=seat == EVERY_CARD)
    found: Json = {"game": presenter.about | {"you": own}, "scene": presenter.opening}
    steps: list[Json] = [{"beats": presenter.advance()[own]}]
    for number, (_, (actor, _, _)) in enumerate(zip(later, referee_of(game).moves, strict=True)):
        if actor == seat:
            steps[-1]["move"] = number
        steps.append({"beats": presenter.advance()[own]})
    return found | {"steps": steps}


def _judged(game: Game, seat: int | None, move: int) -> Json:
    if not 0 <= move < len(referee_of(game).moves) or referee_of(game).moves[move][0] != seat:
        raise PrialError("The coach judges only the decisions of the seat that you are viewing.")
    position = next(it for number, it in enumerate(positions(game)) if number == move)
    return advice_on(position.view(seat), referee_of(game).moves[move][1])


def review_played(stored: StoredGame, seat: int | None, move: int | None) -> Json:
    played = stored.replayed()
    return review(played.game, played.players.get(seat), move)


def review_file(data: bytes, number: int, seat: int, move: int | None) -> Json:
    """A history, a saved evening, or one game of a table's proof."""
    record = read_toml(data)
    records: list[Any] = field(record, "games", list, []) if "secret" in record else [record]
    if not records:
        raise PrialError("No game was played at that table.")
    record = records[whole_number("The game's number", number, 1, len(records)) - 1]
    if not isinstance(record, dict):
        raise PrialError("This history is damaged: one of its games is not a table.")
    game = game_from(lower_keys(record))
    seat = whole_number("The seat", seat, EVERY_CARD, len(game.stacks) - 1)
    return review(game, seat, move) | ({"games": len(records)} if move is None else {})
