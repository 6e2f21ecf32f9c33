"""Gives a group's owner a new key, straight in the database, so a server may be running or not."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import unquote

from prial._errors import PrialError, quote
from prial._evening.hosted.secrets import hashed, new_token
from prial._files import shown
from prial._web.tables.store import FILE

_ADDRESS = re.compile(r"(?:(?P<front>https?://[^#\s]*)#/[gt]/)?(?P<link>[\w-]{22})(?![\w-])")
_REKEY = """
    UPDATE groups SET owner_hash = ? WHERE id =
    (SELECT group_id FROM evenings JOIN tables ON id = table_id WHERE link_hash = ?)
"""


def new_owners_link(folder: Path, address: str) -> str:
    """The database has links only as hashes, so the group is named by an address of its own."""
    if not (found := _ADDRESS.search(unquote(address))):
        raise PrialError(f"Give the group's link, as its members have it, not {quote(address)}.")
    key, path = new_token(), folder / FILE
    if not path.is_file():
        raise PrialError(f"No tables are kept in {shown(folder)}. Give the server's --data DIR.")
    try:
        with closing(sqlite3.connect(path)) as database, database:
            changed = database.execute(_REKEY, [hashed(key), hashed(found["link"])]).rowcount
    except sqlite3.Error as error:
        raise PrialError(f"Cannot change the groups in {shown(path)}: {error}.") from None
    if not changed:
        raise PrialError(f"No group in {shown(folder)} has that link.")
    return f"{found['front'] or ''}#/g/{found['link']}/owner/{key}"
