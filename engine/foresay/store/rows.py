"""What the store's tables hold, and the queries that read it."""

from collections.abc import Iterator
from sqlite3 import Connection, DatabaseError
from typing import Any, NamedTuple

from foresay.store.forgotten import Forgotten, Trace

# SQLite does not notice a damaged value, so each is forced to its type and range.
_ENTRIES = """SELECT id, ifnull(CAST(text AS TEXT), ''), max(0, min(ifnull(time, 0), 1e10)),
    ifnull(CAST(source AS TEXT), ''), ifnull(CAST(path AS TEXT), ''), ifnull(line + 0, 0)
    FROM entries"""


class Entry(NamedTuple):
    id: int  # 0 until it is stored
    text: str
    time: float  # Unix seconds
    source: str
    path: str = ""  # of the file that it was imported from
    line: int = 0

    @property
    def origin(self) -> str:
        return f"{self.path}:{self.line}" if self.path and self.line else self.path


class Mark(NamedTuple):
    """How far a reader has got."""

    revision: int
    last_id: int


class Totals(NamedTuple):
    prompts: int
    accepted: int
    keys_saved: int


def newest_first(connection: Connection) -> Iterator[Entry]:
    return map(Entry._make, connection.execute(f"{_ENTRIES} ORDER BY entries.time DESC, id DESC"))


def added_after(connection: Connection, last_id: int) -> Iterator[Entry]:
    return map(Entry._make, connection.execute(f"{_ENTRIES} WHERE id > ? ORDER BY id", (last_id,)))


def every_entry(connection: Connection) -> Iterator[Entry]:
    """From the table itself: a damaged index can hide a row and still pass `quick_check`."""
    return map(Entry._make, connection.execute(_ENTRIES))


def forgotten(connection: Connection) -> Forgotten:
    rows = connection.execute(
        "SELECT digest, ifnull(CAST(length AS INTEGER), 0), checksum FROM forgotten"
    )
    return Forgotten(map(Trace._make, rows), salt(connection))


def salt(connection: Connection) -> bytes:
    return bytes(_state(connection, "ifnull(CAST(salt AS BLOB), x'')")[0])


def mark(connection: Connection) -> Mark:
    last_id = "(SELECT ifnull(max(id), 0) FROM entries)"
    return Mark(*_state(connection, f"ifnull(CAST(revision AS INTEGER), 0), {last_id}"))


def totals(connection: Connection) -> Totals:
    counts = "ifnull(accepted + 0, 0), ifnull(keys_saved + 0, 0)"
    return Totals(*_state(connection, f"(SELECT count(*) FROM entries), {counts}"))


def _state(connection: Connection, columns: str) -> tuple[Any, ...]:
    row = connection.execute(f"SELECT {columns} FROM state").fetchone()
    if row is None:
        raise DatabaseError("the state table is empty")
    return tuple(row)
