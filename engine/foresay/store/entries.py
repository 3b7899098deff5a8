"""The stored texts: adding, following, searching and forgetting them."""

import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from sqlite3 import Connection, DatabaseError
from typing import Any, NamedTuple

import platformdirs

from foresay.errors import ForesayError
from foresay.store.database import NEW_REVISION, Database
from foresay.store.forgotten import Forgotten, Trace, fold
from foresay.store.screening import Outcome, screen
from foresay.text.tidying import tidy

# Older entries stay in the store, but are not loaded to predict from.
MOST_LOADED = 50_000
MOST_LOADED_CHARACTERS = 12_000_000
_SHORTEST_PHRASE = 3  # bytes; a shorter one would erase and silence nearly everything

# SQLite does not notice a damaged value, so each is forced to its type and range.
_SELECT = """SELECT id, ifnull(CAST(text AS TEXT), ''), max(0, min(ifnull(time, 0), 1e10)),
    ifnull(CAST(source AS TEXT), ''), ifnull(CAST(path AS TEXT), ''), ifnull(line + 0, 0)
    FROM entries"""
_INSERT = "INSERT INTO entries (text, time, source, path, line) VALUES (?, ?, ?, ?, ?)"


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


class Changes(NamedTuple):
    mark: Mark
    whole: bool  # whether `entries` replace what the reader holds, or add to it
    entries: list[Entry]  # oldest first
    forgotten: Forgotten


class Totals(NamedTuple):
    prompts: int
    accepted: int
    keys_saved: int


class Store:
    """Any thread may call any method. Each may block, and may raise `StoreError`."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        folder = folder or os.environ.get("FORESAY_HOME")
        folder = folder or platformdirs.user_data_dir("foresay", appauthor=False)
        self.path = Path(folder).expanduser().absolute() / "history.sqlite3"
        self._database = Database(self.path)

    def add(self, text: str, source: str, *, replaces: int | None = None) -> Entry | None:
        """Stores what may be stored of `text`, in place of the entry whose id is `replaces`."""
        text, _ = screen(text)
        if not text and replaces is None:
            return None
        entry = Entry(0, text, time.time(), source)
        with self._database.writing() as connection:
            if connection.execute("DELETE FROM entries WHERE id = ?", (replaces,)).rowcount:
                connection.execute(NEW_REVISION)
            if not text or _forgotten(connection).holds(text):
                return None
            return entry._replace(id=connection.execute(_INSERT, entry[1:]).lastrowid or 0)

    def merge(
        self, entries: Iterable[Entry], dry_run: bool = False
    ) -> Counter[tuple[str, Outcome]]:
        """Imports `entries`, all or none, and counts the outcomes by source.

        Repeats are evidence, so a text is added until it is stored as often as it comes here.
        """
        tally: Counter[tuple[str, Outcome]] = Counter()
        with self._database.reading() as connection:
            forgotten = _forgotten(connection)
        allowed = list(_allowed(entries, forgotten, tally))  # slow, so done without a lock
        writes = bool(allowed) and not dry_run
        with self._database.writing() if writes else self._database.reading() as connection:
            if (latest := _forgotten(connection)) != forgotten:
                allowed = list(_allowed((entry for entry, _ in allowed), latest, tally))
            stored = Counter(entry.text for entry in _newest_first(connection))
            new = []
            for entry, outcome in allowed:
                stored[entry.text] -= 1
                if stored[entry.text] < 0:
                    new.append(entry[1:])
                tally[entry.source, outcome if stored[entry.text] < 0 else Outcome.KNOWN] += 1
            if new and writes:
                connection.executemany(_INSERT, new)
                connection.execute(NEW_REVISION)
        return tally

    def changes(self, since: Mark | None = None, limit: int = MOST_LOADED) -> Changes:
        """What was added after `since`; or, if anything else has happened, the whole history."""
        with self._database.reading() as connection:
            last_id = "(SELECT ifnull(max(id), 0) FROM entries)"
            mark = Mark(*_state(connection, f"revision, {last_id}"))
            if since is None or since.revision != mark.revision or since.last_id > mark.last_id:
                whole, entries = True, _loaded(islice(_newest_first(connection), limit))
            else:
                rows = connection.execute(f"{_SELECT} WHERE id > ? ORDER BY id", (since.last_id,))
                whole, entries = False, list(map(Entry._make, rows))
            return Changes(mark, whole, entries, _forgotten(connection))

    def entries(self, search: str = "", limit: int | None = None) -> list[Entry]:
        """The newest `limit` entries that hold `search`, oldest first."""
        phrase = fold(search)
        with self._database.reading() as connection:
            found = (e for e in _newest_first(connection) if not phrase or phrase in fold(e.text))
            return list(islice(found, limit))[::-1]

    def forget(self, text: str) -> int:
        """Erases every entry that holds `text`, refuses it from now on, and returns how many."""
        phrase = fold(text)
        if len(phrase) < _SHORTEST_PHRASE:
            raise ForesayError(f"give at least {_SHORTEST_PHRASE} characters to forget")
        with self._database.writing(scrub=True) as connection:
            erased, paths = [], set()
            for entry in _newest_first(connection):
                paths.add(entry.path)
                if phrase in fold(entry.text):
                    erased.append((entry.id,))
            connection.executemany("DELETE FROM entries WHERE id = ?", erased)
            connection.executemany(
                "UPDATE entries SET path = '', line = 0 WHERE path = ?",
                [(path,) for path in paths if phrase in fold(path)],
            )
            trace = Trace.of(phrase, _salt(connection))
            connection.execute("INSERT OR IGNORE INTO forgotten VALUES (?, ?, ?)", trace)
            connection.execute(NEW_REVISION)
        return len(erased)

    def allow(self, text: str) -> bool:
        """Stops refusing a forgotten phrase, and returns whether it was one."""
        with self._database.writing() as connection:
            digest = Trace.of(fold(text), _salt(connection)).digest
            connection.execute(NEW_REVISION)
            lifted = connection.execute("DELETE FROM forgotten WHERE digest = ?", (digest,))
            return lifted.rowcount > 0

    def forget_all(self) -> int:
        """Erases every entry and the counts. Forgotten phrases stay forgotten."""
        with self._database.writing(scrub=True) as connection:
            connection.execute("UPDATE state SET accepted = 0, keys_saved = 0")
            connection.execute(NEW_REVISION)
            return connection.execute("DELETE FROM entries").rowcount

    def count_accepted(self, ghosts: int, keys_saved: int) -> None:
        with self._database.writing() as connection:
            connection.execute(
                "UPDATE state SET accepted = accepted + ?, keys_saved = keys_saved + ?",
                (ghosts, keys_saved),
            )

    def totals(self) -> Totals:
        with self._database.reading() as connection:
            counts = "ifnull(accepted + 0, 0), ifnull(keys_saved + 0, 0)"
            return Totals(*_state(connection, f"(SELECT count(*) FROM entries), {counts}"))


def _allowed(
    entries: Iterable[Entry], forgotten: Forgotten, refusals: Counter[tuple[str, Outcome]]
) -> Iterator[tuple[Entry, Outcome]]:
    paths: dict[str, str] = {}
    for entry in entries:
        text, outcome = screen(entry.text)
        if not text or forgotten.holds(text):
            refusals[entry.source, Outcome.FORGOTTEN if text else outcome] += 1
            continue
        if entry.path not in paths:
            paths[entry.path] = "" if forgotten.holds(entry.path) else tidy(entry.path)
        yield entry._replace(text=text, path=paths[entry.path]), outcome


def _loaded(newest_first: Iterable[Entry]) -> list[Entry]:
    entries, room = [], MOST_LOADED_CHARACTERS
    for entry in newest_first:
        room -= len(entry.text)
        if room < 0:
            break
        entries.append(entry)
    return entries[::-1]


def _newest_first(connection: Connection) -> Iterator[Entry]:
    return map(Entry._make, connection.execute(f"{_SELECT} ORDER BY entries.time DESC, id DESC"))


def _forgotten(connection: Connection) -> Forgotten:
    rows = connection.execute(
        "SELECT digest, ifnull(CAST(length AS INTEGER), 0), checksum FROM forgotten"
    )
    return Forgotten(map(Trace._make, rows), _salt(connection))


def _salt(connection: Connection) -> bytes:
    return bytes(_state(connection, "ifnull(CAST(salt AS BLOB), x'')")[0])


def _state(connection: Connection, columns: str) -> tuple[Any, ...]:
    row = connection.execute(f"SELECT {columns} FROM state").fetchone()
    if row is None:
        raise DatabaseError("the state table is empty")
    return tuple(row)
