"""Reads the database, and refuses records that do not fit together."""

import logging
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from prial._errors import PrialError
from prial._evening.games import Result, Start
from prial._evening.hosted.holders import is_past
from prial._evening.hosted.latest import Latest
from prial._evening.hosted.records import Answer, Remark, State
from prial._evening.hosted.season import Held
from prial._evening.hosted.table import HostedTable
from prial._web.http.errors import Unavailable
from prial._web.tables.schema import RESULT, START, STATE

log = logging.getLogger("prial")
_REMARKS = TypeAdapter(list[Remark])


@contextmanager
def checking(table_id: int) -> Iterator[None]:
    """Whatever goes wrong in making sense of a table's records is damage to them."""
    try:
        yield
    except Unavailable:
        raise
    except (ValueError, TypeError, LookupError) as error:
        # Only our own messages are logged, since others may quote the table's secret.
        cause = error if type(error) is PrialError else type(error).__name__
        log.error("The records of table %d are damaged: %s", table_id, cause)
        raise Unavailable("This table's records are damaged.") from None


class StoredGame(NamedTuple):
    table_id: int
    secret: str
    start: Start
    answers: list[Answer]
    result: Result | None  # once it has ended

    def dealt(self) -> Latest:
        chosen = any(answer.player is None for answer in self.answers[:1])
        return Latest(self.start, self.secret, chosen)

    def replayed(self) -> Latest:
        """A finished game. It is replayed all at once, so this is for a worker."""
        with checking(self.table_id):
            played = self.dealt()
            for answer in self.answers:
                played.replay(answer)
            played.end_as(self.result)
            if not played.is_over:
                raise PrialError("a game's result is missing")
            return played


class StoredGroup(NamedTuple):
    id: int
    owner_hash: str
    table_id: int  # of its latest evening
    touched: int


class Reader:
    """Sees only what has been committed."""

    def __init__(self, path: Path) -> None:
        self._database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._database.execute("PRAGMA query_only = ON")

    def close(self) -> None:
        self._database.close()

    def _rows(self, query: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(query, values).fetchall()
        except sqlite3.Error as error:
            raise Unavailable(f"The server cannot read its records: {error}.") from None

    def count(self) -> int:
        return int(self._rows("SELECT count(*) FROM tables")[0][0])

    def find(self, link_hash: str) -> int | None:
        rows = self._rows("SELECT id FROM tables WHERE link_hash = ?", link_hash)
        return rows[0][0] if rows else None

    def table(self, table_id: int) -> tuple[State, int, list[Remark]]:
        """With its version."""
        query = "SELECT version, state FROM tables JOIN states ON id = table_id WHERE id = ?"
        ((version, state),) = self._rows(query, table_id)
        query = "SELECT number, seat, text FROM remarks WHERE table_id = ? ORDER BY number"
        remarks = _REMARKS.validate_python(self._rows(query, table_id))
        return STATE.validate_json(state), int(version), remarks

    def game(self, table_id: int, secret: str, number: int) -> StoredGame:
        with checking(table_id):
            query = "SELECT start, result FROM games WHERE table_id = ? AND number = ?"
            ((start, result),) = self._rows(query, table_id, number)
            answers = self._rows(
                "SELECT game, decision, player, action FROM answers WHERE table_id = ? AND game = ?"
                " ORDER BY version",
                table_id,
                number,
            )
            start = START.validate_json(start)
            if start.number != number:
                raise PrialError("a game has the wrong number")
            result = None if result is None else RESULT.validate_json(result)
            return StoredGame(table_id, secret, start, [*map(Answer._make, answers)], result)

    def results(self, table_id: int, table: HostedTable) -> list[Result]:
        """Of every finished game."""
        query = "SELECT result FROM games WHERE table_id = ? AND result NOT NULL ORDER BY number"
        with checking(table_id):
            results = [RESULT.validate_json(it) for (it,) in self._rows(query, table_id)]
            if [result.number for result in results] != [*range(1, table.finished + 1)]:
                raise PrialError("a game's result is missing")
            nets: Counter[int] = Counter()
            for result in results:
                nets.update(dict(zip(result.seats, result.won, strict=True)))
            if nets != Counter({at: seat.net for at, seat in enumerate(table.state.seats)}):
                raise PrialError("its results do not add up to its ledger")
            return results

    def group(self, link_hash: str) -> StoredGroup | None:
        """The one that has a table with that link."""
        table_id = self.find(link_hash)
        return None if table_id is None else self._group_of(table_id)

    def _group_of(self, table_id: int) -> StoredGroup | None:
        rows = self._rows(
            "SELECT group_id, owner_hash, table_id, touched FROM evenings"
            " JOIN groups ON groups.id = group_id JOIN tables ON tables.id = table_id"
            " WHERE group_id = (SELECT group_id FROM evenings WHERE table_id = ?)"
            " ORDER BY number DESC LIMIT 1",
            table_id,
        )
        return StoredGroup(*rows[0]) if rows else None

    def state(self, table_id: int) -> State:
        """Of a group's evening."""
        with checking(table_id):
            ((state,),) = self._rows("SELECT state FROM states WHERE table_id = ?", table_id)
            found = STATE.validate_json(state)
            if not (found.group and found.adds_up and 0 <= found.group.owner < len(found.seats)):
                raise PrialError("it is not a whole evening of its group")
            return found

    def latest_of(self, table_id: int, state: State) -> State:
        """For a group's past evening, the state of its latest. For any other table, its own."""
        group = self._group_of(table_id) if is_past(state) else None
        return self.state(group.table_id) if group and group.table_id != table_id else state

    def evenings(self, group_id: int, before: int, most: int) -> list[Held]:
        """Newest first."""
        query = "SELECT began, table_id FROM evenings WHERE group_id = ? AND number < ?"
        rows = self._rows(f"{query} ORDER BY number DESC LIMIT ?", group_id, before, most)
        return [Held(datetime.fromtimestamp(began, UTC), self.state(it)) for began, it in rows]

    def answer(self, table_id: int, game: int, decision: str) -> str | None:
        query = "SELECT action FROM answers WHERE table_id = ? AND game = ? AND decision = ?"
        rows = self._rows(query, table_id, game, decision)
        return rows[0][0] if rows else None
