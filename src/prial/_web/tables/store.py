"""SQLite. A write returns only once it is on the disk."""

import asyncio
import json
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator, Set
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import TypeAdapter

from prial._errors import PrialError
from prial._evening.hosted.records import Answer, Changes, Remark, Result, Start, State
from prial._evening.hosted.table import REMARKS_KEPT, HostedTable, Latest
from prial._web.http.errors import Unavailable
from prial._web.tables.schema import migrate

FILE = "tables.sqlite"
_GATHERING = 0.012  # seconds
log = logging.getLogger("prial")
_STATE, _START, _RESULT = TypeAdapter(State), TypeAdapter(Start), TypeAdapter(Result)

Job = Callable[[sqlite3.Connection], Any]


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

    def load(self, table_id: int) -> tuple[HostedTable, int]:
        """The table and its version. Only the latest game is read, however long the evening."""
        try:
            ((version, stored),) = self._rows(
                "SELECT version, state FROM tables JOIN states ON id = table_id WHERE id = ?",
                table_id,
            )
            state = _STATE.validate_json(stored)
            query = "SELECT number, seat, text FROM remarks WHERE table_id = ? ORDER BY number"
            remarks = [Remark(*row) for row in self._rows(query, table_id)]
            table = HostedTable(state, self._latest(table_id, state), remarks)
            table.check_whole()
            return table, int(version)
        except Unavailable:
            raise
        except (ValueError, TypeError, LookupError) as error:
            # Only our own messages are logged, since others may quote the table's secret.
            cause = error if type(error) is PrialError else type(error).__name__
            log.error("The records of table %d are damaged: %s", table_id, cause)
            raise Unavailable("This table's records are damaged, so it cannot go on.") from None

    def _latest(self, table_id: int, state: State) -> Latest | None:
        if not state.games:
            return None
        start, result, answers = self.game(table_id, state.games)
        game = start.replayed(state.secret, answers)
        latest = Latest(start, game, called_off=bool(result and result.called_off))
        if latest.is_over != bool(result):
            raise PrialError("its latest game does not end as recorded")
        return latest

    def game(self, table_id: int, number: int) -> tuple[Start, Result | None, list[Answer]]:
        query = "SELECT start, result FROM games WHERE table_id = ? AND number = ?"
        ((start, result),) = self._rows(query, table_id, number)
        answers = self._rows(
            "SELECT game, decision, player, action FROM answers WHERE table_id = ? AND game = ?"
            " ORDER BY version",
            table_id,
            number,
        )
        ended = _RESULT.validate_json(result) if result else None
        return _START.validate_json(start), ended, [Answer(*row) for row in answers]

    def games(self, table_id: int, count: int) -> Iterator[tuple[Start, list[Answer]]]:
        for number in range(1, count + 1):
            start, _, answers = self.game(table_id, number)
            yield start, answers

    def results(self, table_id: int) -> list[Result]:
        query = "SELECT result FROM games WHERE table_id = ? AND result NOT NULL ORDER BY number"
        return [Result(**json.loads(result)) for (result,) in self._rows(query, table_id)]

    def answer(self, table_id: int, game: int, decision: str) -> str | None:
        query = "SELECT action FROM answers WHERE table_id = ? AND game = ? AND decision = ?"
        rows = self._rows(query, table_id, game, decision)
        return rows[0][0] if rows else None


class Store:
    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE
        with ExitStack() as opening:
            try:
                folder.mkdir(0o700, parents=True, exist_ok=True)
                opening.enter_context(FileLock(folder / "server.lock", 0, thread_local=False))
                if not self.path.exists():
                    self.path.touch(0o600)  # it holds the cards of games in play
                database = sqlite3.connect(self.path, 1, 0, None, check_same_thread=False)
                self._database = opening.enter_context(closing(database))
                migrate(database)
                for setting in (
                    "journal_mode=WAL",
                    "synchronous=FULL",
                    "fullfsync=1",
                    "foreign_keys=1",
                ):
                    database.execute(f"PRAGMA {setting}")
                self.read = opening.enter_context(closing(Reader(self.path)))
            except Timeout:
                raise PrialError(
                    f"Another Prial server is using {folder}. Stop it, or give this one --data DIR."
                ) from None
            except (OSError, ValueError, sqlite3.Error) as error:
                cause = getattr(error, "strerror", None) or error
                raise PrialError(f"Cannot keep tables in {self.path}: {cause}.") from None
            self._thread = opening.enter_context(ThreadPoolExecutor(1, "commit"))
            self._resources = opening.pop_all()
        self._waiting: list[tuple[Job, asyncio.Future[Any]]] = []
        self._flushing: asyncio.Task[None] | None = None

    def close(self) -> None:
        self._resources.close()

    async def add(self, link_hash: str, table: HostedTable) -> int:
        def insert(database: sqlite3.Connection) -> int:
            added = database.execute("INSERT INTO tables VALUES (NULL, ?, 0, 0, 0)", [link_hash])
            assert added.lastrowid
            _save(database, added.lastrowid, 1, table.state, table.changes)
            return added.lastrowid

        return int(await self._write(insert))

    async def save(self, table_id: int, version: int, state: State, changes: Changes) -> None:
        await self._write(lambda database: _save(database, table_id, version, state, changes))

    async def expire(self, played: float, unplayed: float, in_use: Set[int]) -> list[int]:
        """Deletes a few of the tables that have lain untouched for that many seconds."""

        def delete(database: sqlite3.Connection) -> list[int]:
            query = "SELECT id FROM tables WHERE ? - touched > CASE played WHEN 0 THEN ? ELSE ? END"
            found = database.execute(f"{query} LIMIT 50", [time.time(), unplayed, played])
            old = [row for row in found.fetchall() if row[0] not in in_use]
            database.executemany("DELETE FROM tables WHERE id = ?", old)
            return [table_id for (table_id,) in old]

        return list(await self._write(delete))

    def _write(self, job: Job) -> "asyncio.Future[Any]":
        done = asyncio.get_running_loop().create_future()
        self._waiting.append((job, done))
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        return done

    async def _flush(self) -> None:
        """All who are waiting share one commit, so the disk's speed does not limit the tables."""
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                if not await self._commit(batch, last_try=len(batch) == 1):
                    for alone in batch:  # one table's fault must not be another's
                        await self._commit([alone], last_try=True)
                if len(batch) > 2:  # with many tables at play, larger batches cost less for each
                    await asyncio.sleep(_GATHERING)
        finally:
            self._flushing = None

    async def _commit(self, batch: list[tuple[Job, "asyncio.Future[Any]"]], last_try: bool) -> bool:
        database = self._database
        try:
            # Statements only touch memory. In the thread, each would queue for Python's lock.
            database.execute("BEGIN IMMEDIATE")
            results = [job(database) for job, _ in batch]
            await asyncio.get_running_loop().run_in_executor(self._thread, database.commit)
        except Exception as error:
            with suppress(sqlite3.Error):
                database.rollback()
            if last_try and not batch[0][1].done():
                log.error("A write to the database failed: %s", error)
                refusal = f"The server could not save that ({error}), so nothing has changed."
                batch[0][1].set_exception(Unavailable(refusal))
            return False
        for (_, done), result in zip(batch, results, strict=True):
            if not done.done():
                done.set_result(result)
        return True


def _save(
    database: sqlite3.Connection, table_id: int, version: int, state: State, changes: Changes
) -> None:
    database.execute(
        "UPDATE tables SET version = ?, touched = ?, played = ? WHERE id = ?",
        (version, int(time.time()), state.started, table_id),
    )
    if changes.state:
        stored = _STATE.dump_json(state).decode()
        database.execute("INSERT OR REPLACE INTO states VALUES (?, ?)", (table_id, stored))
    for start in changes.starts:
        row = table_id, start.number, _START.dump_json(start).decode()
        database.execute("INSERT INTO games VALUES (?, ?, ?, NULL)", row)
    for game, *answer in changes.answers:  # at most one, so the version orders them
        database.execute(
            "INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?)", (table_id, game, version, *answer)
        )
    for result in changes.results:
        database.execute(
            "UPDATE games SET result = ? WHERE table_id = ? AND number = ?",
            (_RESULT.dump_json(result).decode(), table_id, result.number),
        )
    for remark in changes.remarks:
        database.execute("INSERT INTO remarks VALUES (?, ?, ?, ?)", (table_id, *remark))
        database.execute(
            "DELETE FROM remarks WHERE table_id = ? AND number <= ?",
            (table_id, remark.number - REMARKS_KEPT),
        )
