"""The entries to predict from, packed and kept in the store, so that old ones are read only once.

An index holds the recent entries too, and the archive is cut from it. So it serves until a whole
`INDEXED_CHARACTERS` has been added, and no answer depends on when it was made.
"""

import struct
import sys
from bisect import bisect_left
from collections.abc import Sequence
from itertools import islice
from sqlite3 import Connection, DatabaseError
from unicodedata import unidata_version
from zlib import crc32

from foresay.sources.archive import Archive
from foresay.sources.history import INDEXED_CHARACTERS, newest, split_recent
from foresay.sources.packing import FORMAT, pack, unpack
from foresay.store import rows
from foresay.store.rows import Entry, Mark
from foresay.text.tokens import TOKEN

# Older entries stay in the store, but are not loaded to predict from.
MOST_LOADED = 50_000
MOST_LOADED_CHARACTERS = 12_000_000

_HEADER = struct.Struct("<qqI")  # the mark, and a checksum
# An index that was made in any other way fails its checksum.
_MAKER = f"{FORMAT} {sys.byteorder} {unidata_version} {TOKEN.pattern}"

# By triggers, the index goes in the same transaction as any text, whatever program erases it.
_DROPPED_AFTER = {
    "delete": "DELETE ON entries",
    "update": "UPDATE ON entries",
    "revision": "UPDATE OF revision ON state",
}
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS packed (id INTEGER PRIMARY KEY, data BLOB NOT NULL)",
    *(
        f"CREATE TRIGGER IF NOT EXISTS unpack_on_{name} AFTER {event} BEGIN DELETE FROM packed; END"
        for name, event in _DROPPED_AFTER.items()
    ),
)


def load(
    connection: Connection, limit: int, index: bytes = b""
) -> tuple[list[Entry], Archive | None]:
    """The newest `limit` entries: the recent ones, and an archive, or None for want of an index."""
    entries = islice(rows.newest_first(connection), limit)
    recent = newest(entries, INDEXED_CHARACTERS, _length)
    if next(entries, None) is None:
        return recent, Archive.of([])
    index = index or _saved(connection)
    made, now = _made_at(index), rows.mark(connection)
    if made is None or made.revision != now.revision or made.last_id > now.last_id:
        return recent, None
    added = sum(entry.id > made.last_id for entry in recent)
    if len(list(islice(rows.added_after(connection, made.last_id), added + 1))) > added:
        return recent, None

    packed = unpack(memoryview(index)[_HEADER.size :])
    before = packed.characters_before
    end = max(len(before) - 1 - (len(recent) - added), 0)
    room = MOST_LOADED_CHARACTERS - sum(map(_length, recent))
    start = max(end - (limit - len(recent)), bisect_left(before, before[end] - room, 0, end))
    return recent, Archive(packed, range(start, end))


def texts_to_index(connection: Connection) -> list[str]:
    texts = (entry.text for entry in islice(rows.newest_first(connection), MOST_LOADED))
    return newest(texts, MOST_LOADED_CHARACTERS, len)


def make(texts: Sequence[str], mark: Mark) -> bytes:
    packed = pack(*split_recent(texts))
    return _HEADER.pack(*mark, _checksum(mark, packed)) + packed


def save(connection: Connection, index: bytes) -> None:
    """Does nothing if any entry may have been erased since `index` was made."""
    made = _made_at(index)
    if made is None or made.revision != rows.mark(connection).revision:
        return
    for statement in _SCHEMA:
        connection.execute(statement)
    connection.execute("DELETE FROM packed")
    connection.execute("INSERT INTO packed VALUES (1, zeroblob(?))", (len(index),))
    with connection.blobopen("packed", "data", 1) as blob:  # a bound value would be copied twice
        blob.write(index)


def _saved(connection: Connection) -> bytes:
    try:
        with connection.blobopen("packed", "data", 1, readonly=True) as blob:
            return blob.read()
    except DatabaseError:  # there is none, or it is damaged
        return b""


def _made_at(index: bytes) -> Mark | None:
    """None unless `index` is sound."""
    if len(index) < _HEADER.size:
        return None
    revision, last_id, checksum = _HEADER.unpack_from(index)
    mark = Mark(revision, last_id)
    return mark if checksum == _checksum(mark, memoryview(index)[_HEADER.size :]) else None


def _checksum(mark: Mark, packed: bytes | memoryview) -> int:
    return crc32(packed, crc32(f"{_MAKER} {mark}".encode()))


def _length(entry: Entry) -> int:
    return len(entry.text)
