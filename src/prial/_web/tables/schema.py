"""The database's tables, and the steps that bring an older one up to date."""

import sqlite3
from collections.abc import Sequence

from pydantic import TypeAdapter

from prial._errors import PrialError
from prial._evening.games import Result, Start
from prial._evening.hosted.records import State

APPLICATION_ID = 0x5072696C  # "Pril"
STATE, START, RESULT = TypeAdapter(State), TypeAdapter(Start), TypeAdapter(Result)  # kept as JSON

# Step n takes version n to n + 1. A released step never changes: add another.
STEPS = (
    """
    CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        link_hash TEXT NOT NULL UNIQUE,
        version INTEGER NOT NULL,
        touched INTEGER NOT NULL,
        played INTEGER NOT NULL
    );
    CREATE TABLE states (
        table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
        state TEXT NOT NULL
    );
    CREATE TABLE games (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        start TEXT NOT NULL,
        result TEXT,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    CREATE TABLE answers (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        game INTEGER NOT NULL,
        version INTEGER NOT NULL,
        decision TEXT NOT NULL,
        player INTEGER,
        action TEXT NOT NULL,
        PRIMARY KEY (table_id, game, decision)
    ) WITHOUT ROWID;
    CREATE TABLE remarks (
        table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        seat INTEGER,
        text TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
    """,
    # States and starts may now hold recipes, which an older Prial would take for damage, or drop.
    "SELECT 1",
    # All else about a group is in the state of its latest evening's table.
    """
    CREATE TABLE groups (id INTEGER PRIMARY KEY AUTOINCREMENT, owner_hash TEXT NOT NULL);
    CREATE TABLE evenings (
        group_id INTEGER NOT NULL REFERENCES groups ON DELETE CASCADE,
        number INTEGER NOT NULL,
        table_id INTEGER NOT NULL UNIQUE REFERENCES tables,
        began INTEGER NOT NULL,
        PRIMARY KEY (group_id, number)
    ) WITHOUT ROWID
    """,
)


def migrate(database: sqlite3.Connection, steps: Sequence[str] = STEPS) -> None:
    """Each step is one transaction, so a crash leaves a whole version."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    (owner,) = database.execute("PRAGMA application_id").fetchone()
    if owner != APPLICATION_ID and database.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise PrialError("it is some other program's database")
    if version > len(steps):
        raise PrialError(
            f"it is at version {version}, and this Prial reads up to {len(steps)}. Upgrade Prial"
        )
    for number, step in enumerate(steps[version:], version + 1):
        marks = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}"
        try:
            database.executescript(f"BEGIN IMMEDIATE; {step}; {marks}; COMMIT")
        finally:
            database.rollback()
