"""The stored texts: adding, following, searching and forgetting them."""

import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import platformdirs

from foresay.errors import ForesayError
from foresay.sources.archive import Archive
from foresay.store import index, rows
from foresay.store.database import NEW_REVISION, Database, StoreError
from foresay.store.forgotten import Forgotten, Trace, fold
from foresay.store.rows import Entry, Mark, Totals
from foresay.store.screening import LONGEST_ENTRY, Outcome, screen
from foresay.text.tidying import tidy

_SHORTEST_PHRASE = 3  # bytes; a shorter one would erase and silence nearly everything
_TRIES = 5  # an index is of no use if text was erased while it was made

_INSERT = "INSERT INTO entries (text, time, source, path, line) VALUES (?, ?, ?, ?, ?)"


class Changes(NamedTuple):
    mark: Mark
    whole: bool  # whether `entries` and `archive` replace what the reader holds, or add to it
    entries: list[Entry]  # oldest first
    archive: Archive | None  # of older entries; None if not `whole`, or until `make_index`
    forgotten: Forgotten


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
            if not text or rows.forgotten(connection).holds(text):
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
            forgotten = rows.forgotten(connection)
        allowed = list(_allowed(entries, forgotten, tally))  # slow, so done without a lock
        writes = bool(allowed) and not dry_run
        with self._database.writing() if writes else self._database.reading() as connection:
            if (latest := rows.forgotten(connection)) != forgotten:
                allowed = list(_allowed((entry for entry, _ in allowed), latest, tally))
            stored = Counter(entry.text for entry in rows.every_entry(connection))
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

    def changes(
        self, since: Mark | None = None, limit: int = index.MOST_LOADED, made_index: bytes = b""
    ) -> Changes:
        """What was added after `since`; or, if anything else has happened, the whole history.

        A `made_index` is used in place of the saved one.
        """
        with self._database.reading() as connection:
            mark, forgotten = rows.mark(connection), rows.forgotten(connection)
            if since and since.revision == mark.revision and since.last_id <= mark.last_id:
                added = list(rows.added_after(connection, since.last_id))
                return Changes(mark, False, added, None, forgotten)
            return Changes(mark, True, *index.load(connection, limit, made_index), forgotten)

    def make_index(self) -> bytes:
        """Slow, but holds no lock for long, and writes nothing."""
        with self._database.reading() as connection:
            texts, mark = index.texts_to_index(connection), rows.mark(connection)
        return index.make(texts, mark)

    def save_index(self, made_index: bytes) -> None:
        """It only saves time, so a store that is busy or cannot be written is left alone."""
        if self.path.exists():
            with suppress(StoreError), self._database.writing(patient=False) as connection:
                index.save(connection, made_index)

    def load(self, limit: int = index.MOST_LOADED) -> Changes:
        """The whole history with its archive, for which an index is made and saved if need be."""
        made_index = b""
        for _ in range(_TRIES):
            if (changes := self.changes(None, limit, made_index)).archive:
                return changes
            made_index = self.make_index()
            self.save_index(made_index)
        raise StoreError(self.path, "it is damaged, or another program keeps changing it")

    def entries(self, search: str = "", limit: int | None = None) -> list[Entry]:
        """The newest `limit` entries that hold `search`, oldest first."""
        phrase = fold(search)
        with self._database.reading() as connection:
            entries = rows.newest_first(connection)
            found = (entry for entry in entries if not phrase or phrase in fold(entry.text))
            return list(islice(found, limit))[::-1]

    def forget(self, text: str) -> int:
        """Erases every entry that holds `text`, refuses it from now on, and returns how many."""
        if len(text) > LONGEST_ENTRY:
            raise ForesayError(f"give at most {LONGEST_ENTRY:,} characters to forget")
        phrase = fold(text)
        if len(phrase) < _SHORTEST_PHRASE:
            raise ForesayError(f"give at least {_SHORTEST_PHRASE} characters to forget")
        with self._database.writing(scrub=True) as connection:
            erased, paths = [], set()
            for entry in rows.every_entry(connection):
                paths.add(entry.path)
                if phrase in fold(entry.text):
                    erased.append((entry.id,))
            connection.executemany("DELETE FROM entries WHERE id = ?", erased)
            connection.executemany(
                "UPDATE entries SET path = '', line = 0 WHERE path = ?",
                [(path,) for path in paths if phrase in fold(path)],
            )
            trace = Trace.of(phrase, rows.salt(connection))
            connection.execute("INSERT OR IGNORE INTO forgotten VALUES (?, ?, ?)", trace)
            connection.execute(NEW_REVISION)
        return len(erased)

    def allow(self, text: str) -> bool:
        """Stops refusing a forgotten phrase, and returns whether it was one."""
        with self._database.writing() as connection:
            digest = Trace.of(fold(text), rows.salt(connection)).digest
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
            return rows.totals(connection)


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
