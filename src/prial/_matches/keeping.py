"""Writes a match's decisions and histories as they come, so that memory stays flat."""

import csv
import io
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from prial._errors import PrialError
from prial._extras import need
from prial._files import as_path, check_writable, replacing, shown, writing_to
from prial._matches.decisions import COLUMNS, WITH_VIEW, Row
from prial._matches.plan import Keep
from prial._matches.playing import Played
from prial._words import as_cell

ROWS_AT_ONCE, BYTES_AT_ONCE = 20_000, 16_000_000  # in a Parquet row group, roughly
Write = Callable[[list[Row]], object]
Columns = Mapping[str, type]


class Keeper:
    """Refuses at once a place that will not do."""

    def __init__(self, decisions: object, views: object, histories: object) -> None:
        self._file = None if decisions is None else as_path("The file of decisions", decisions)
        self._folder = None if histories is None else as_path("The folder of histories", histories)
        self.keep = Keep(bool(self._file), bool(views), bool(self._folder))
        if views and not self._file:
            raise PrialError("Views are a column of the decisions, so name a file for those too.")
        if self._file and self._file.suffix.lower() not in _WRITERS:
            raise PrialError(f"Decisions go in a .csv or .parquet file, not {shown(self._file)}.")

    @contextmanager
    def open(self) -> Iterator[Callable[[Played], None]]:
        """The file of decisions takes its name only once the match is over."""
        with ExitStack() as stack:
            write = None
            if self._file:
                writer = _WRITERS[self._file.suffix.lower()]
                file = stack.enter_context(replacing(check_writable(self._file)))
                write = stack.enter_context(writer(file, WITH_VIEW if self.keep.views else COLUMNS))
            folder = self._folder and _made_ready(self._folder)

            def take(played: Played) -> None:
                if write:
                    write(played.decisions)
                if folder:
                    _write_histories(folder, played.histories)

            yield take


def _made_ready(folder: Path) -> Path:
    with writing_to(folder):
        folder = folder.expanduser().resolve()
        if folder.exists() and not folder.is_dir():
            raise ValueError("it is not a folder")
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.glob("deal-*.toml")):
            raise ValueError("it holds the histories of another match")
    return folder


def _write_histories(folder: Path, histories: Mapping[str, str]) -> None:
    with writing_to(folder):
        for name, text in histories.items():
            (folder / name).write_bytes(text.encode())


@contextmanager
def _csv(file: BinaryIO, columns: Columns) -> Iterator[Write]:
    bot = [*columns].index("bot")  # the only text that a user wrote

    def write(rows: list[Row]) -> None:
        text = io.StringIO()
        cells = [(*row[:bot], as_cell(row[bot]), *row[bot + 1 :]) for row in rows]
        csv.writer(text, lineterminator="\n").writerows(cells)
        file.write(text.getvalue().encode(errors="replace"))

    write([(*columns,)])
    yield write


@contextmanager
def _parquet(file: BinaryIO, columns: Columns) -> Iterator[Write]:
    arrow, parquet = (
        need(it, "parquet", "A Parquet file") for it in ("pyarrow", "pyarrow.parquet")
    )
    types = {int: arrow.int64(), str: arrow.string(), bool: arrow.bool_()}
    schema = arrow.schema([(name, types[kind]) for name, kind in columns.items()])
    waiting = [schema.empty_table()]

    def flush() -> None:
        writer.write_table(arrow.concat_tables(waiting))
        del waiting[1:]

    def write(rows: list[Row]) -> None:
        if rows:
            waiting.append(arrow.table([*map(list, zip(*rows, strict=True))], schema=schema))
        held = sum(map(len, waiting)), sum(it.nbytes for it in waiting)
        if held[0] >= ROWS_AT_ONCE or held[1] >= BYTES_AT_ONCE:
            flush()

    with parquet.ParquetWriter(file, schema, compression="zstd") as writer:
        yield write
        if waiting[1:]:
            flush()


_WRITERS: dict[str, Callable[[BinaryIO, Columns], AbstractContextManager[Write]]] = {
    ".csv": _csv,
    ".parquet": _parquet,
}
