"""Writes the database. A write returns only once it is on the disk."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Set
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from prial._errors import PrialError
from prial._evening.hosted.records import Changes
from prial._evening.hosted.table import REMARKS_KEPT, HostedTable
from prial._web.clock import Clock
from prial._web.http.errors import Unavailable
from prial._web.tables.reader import Reader
from prial._web.tables.schema import RESULT, START, STATE, migrate

FILE = "tables.sqlite"
_GATHERING = 0.012  # seconds
log = logging.getLogger("prial")

Job = Callable[[sqlite3.Connection], Any]


class Store:
    def __init__(self, folder: Path, clock: Clock) -> None:
        self.path, self._clock = folder / FILE, clock
        with ExitStack() as opening:
            try:
                folder.mkdir(0o700, parents=True, exist_ok=True)
                opening.enter_context(FileLock(folder / "server.lock", 0, thread_local=False))
                if not self.path.exists():
                    self.path.touch(0o600)  # it holds the cards of games in play
                database = sqlite3.connect(
                    self.path, timeout=1, isolation_level=None, check_same_thread=False
                )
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

    async def add(self, link_hash: str, table: HostedTable, group_id: int | None = None) -> int:
        changes = replace(table.take_changes(), state=table.state)

        def insert(database: sqlite3.Connection) -> int:
            added = database.execute("INSERT INTO tables VALUES (NULL, ?, 0, 0, 0)", [link_hash])
            assert added.lastrowid
            _save(database, added.lastrowid, 1, self._clock.wall(), changes)
            if group_id is not None:
                _add_evening(database, group_id, table.state.evening, added.lastrowid)
            return added.lastrowid

        return int(await self._write(insert))

    async def save(self, table_id: int, version: int, changes: Changes) -> None:
        now = self._clock.wall()
        await self._write(lambda database: _save(database, table_id, version, now, changes))

    async def expire(self, played: float, unplayed: float, in_use: Set[int]) -> list[int]:
        """Deletes a few of the tables that have lain untouched for that many seconds."""

        def delete(database: sqlite3.Connection) -> list[int]:
            query = "SELECT id FROM tables WHERE ? - touched > CASE played WHEN 0 THEN ? ELSE ? END"
            query += " AND id NOT IN (SELECT table_id FROM evenings) LIMIT 50"
            found = database.execute(query, [self._clock.wall(), unplayed, played])
            old = [row for row in found.fetchall() if row[0] not in in_use]
            database.executemany("DELETE FROM tables WHERE id = ?", old)
            return [table_id for (table_id,) in old]

        return list(await self._write(delete))

    async def dissolve(self, group_id: int) -> list[int]:
        """Returns the group's tables."""
        return list(await self._write(lambda database: _dissolve(database, group_id)))

    async def expire_groups(self, untouched: float) -> list[int]:
        """Dissolves a few whose latest evening has lain for that many seconds."""

        def dissolve(database: sqlite3.Connection) -> list[int]:
            old = database.execute(
                "SELECT id FROM groups WHERE ? > (SELECT touched FROM evenings JOIN tables"
                " ON tables.id = table_id WHERE group_id = groups.id ORDER BY number DESC) LIMIT 5",
                [self._clock.wall() - untouched],
            )
            return [table for (group,) in old.fetchall() for table in _dissolve(database, group)]

        return list(await self._write(dissolve))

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


def _add_evening(database: sqlite3.Connection, group_id: int, number: int, table_id: int) -> None:
    query = "INSERT INTO evenings SELECT ?, ?, id, touched FROM tables WHERE id = ?"
    database.execute(query, [group_id, number, table_id])


def _dissolve(database: sqlite3.Connection, group_id: int) -> list[int]:
    """Its tables lose their links at once. Deleting them takes longer, and is left to `expire`."""
    found = database.execute("SELECT table_id FROM evenings WHERE group_id = ?", [group_id])
    tables = found.fetchall()
    database.executemany("UPDATE tables SET link_hash = id, touched = 0 WHERE id = ?", tables)
    database.execute("DELETE FROM groups WHERE id = ?", [group_id])
    return [table_id for (table_id,) in tables]


def _save(
    database: sqlite3.Connection, table_id: int, version: int, now: float, changes: Changes
) -> None:
    state = changes.state
    if changes.owner_key:
        group = database.execute("INSERT INTO groups VALUES (NULL, ?)", [changes.owner_key])
        assert group.lastrowid
        _add_evening(database, group.lastrowid, 1, table_id)
    database.execute(
        "UPDATE tables SET version = ?, touched = ?, played = played OR ? WHERE id = ?",
        (version, int(now), bool(state and state.started), table_id),
    )
    if state:
        stored = STATE.dump_json(state).decode()
        database.execute("INSERT OR REPLACE INTO states VALUES (?, ?)", (table_id, stored))
    for start in changes.starts:
        row = table_id, start.number, START.dump_json(start).decode()
        database.execute("INSERT INTO games VALUES (?, ?, ?, NULL)", row)
        if start.number == 1:
            query = "UPDATE evenings SET began = ? WHERE table_id = ?"
            database.execute(query, [int(now), table_id])
    for game, *answer in changes.answers:  # at most one, so the version orders them
        database.execute(
            "INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?)", (table_id, game, version, *answer)
        )
    for result in changes.results:
        database.execute(
            "UPDATE games SET result = ? WHERE table_id = ? AND number = ?",
            (RESULT.dump_json(result).decode(), table_id, result.number),
        )
    for remark in changes.remarks:
        database.execute("INSERT INTO remarks VALUES (?, ?, ?, ?)", (table_id, *remark))
        database.execute(
            "DELETE FROM remarks WHERE table_id = ? AND number <= ?",
            (table_id, remark.number - REMARKS_KEPT),
        )
