"""The games in a file: a history, a saved evening or a table's proof."""

from typing import Any

from prial._engine.game import Game, referee_of
from prial._errors import PrialError, whole_number
from prial._history.records import field, game_from, loads
from prial._toml import LARGEST, lower_keys, read_toml


class Past:
    def __init__(self, data: bytes, largest: int = LARGEST) -> None:
        record = read_toml(data, largest)
        evening = lower_keys(field(record, "_evening", dict, {}))
        self._records: list[Any] = [*field(evening, "earlier", list, []), record]
        if "secret" in record:
            self._records = field(record, "games", list, [])
        if not self._records:
            raise PrialError("No game was played at that table.")
        seats = [lower_keys(it) for it in field(evening, "seats", list, []) if isinstance(it, dict)]
        self.people = [seat.get("name") for seat in seats if "bot" not in seat]

    def __len__(self) -> int:
        return len(self._records)

    def game(self, number: int) -> Game:
        """They count from 1."""
        record = self._records[whole_number("The game's number", number, 1, len(self)) - 1]
        if not isinstance(record, str | dict):
            raise PrialError("This history is damaged: one of its games is not a table.")
        return loads(record) if isinstance(record, str) else game_from(lower_keys(record))

    def games(self) -> list[Game]:
        return [*map(self.game, range(1, len(self) + 1))]

    def players(self, games: list[Game]) -> list[str]:
        """All who played, with any who are known to be people first."""
        names = dict.fromkeys(name for game in games for name in names_in(game))
        return sorted(names, key=lambda name: name not in self.people)


def names_in(game: Game) -> list[str]:
    return [*map(referee_of(game).setup.name, range(len(game.stacks)))]


def won_in(game: Game, seat: int) -> int:
    """A game that was not finished moves no chips."""
    return game.stacks[seat] - referee_of(game).setup.stacks[seat] if game.is_over else 0
