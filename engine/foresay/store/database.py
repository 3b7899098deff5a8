"""The SQLite file: its schema, its transactions, and what to tell the user when it fails.

It uses a rollback journal, not a write-ahead log, so that between transactions there is one file
and erased text lingers nowhere. Each transaction has its own connection, so any thread may run
one, and a file that was deleted or replaced is noticed.
"""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from foresay.errors import ForesayError

VERSION = 1
_APPLICATION_ID = int.from_bytes(b"fsay")
_SECONDS_TO_WAIT = 30  # for another process's transaction
_SECONDS_IF_IMPATIENT = 0.1

_SCHEMA = (
    f"PRAGMA application_id = {_APPLICATION_ID}",
    f"PRAGMA user_version = {VERSION}",
    """CREATE TABLE entries (
        id INTEGER PRIMARY KEY AUTOINCREMENT, text TEXT NOT NULL, time REAL NOT NULL,
        source TEXT NOT NULL, path TEXT NOT NULL, line INTEGER NOT NULL)""",
    "CREATE INDEX entries_by_time ON entries (time)",
    """CREATE TABLE forgotten (
        digest BLOB PRIMARY KEY, length INTEGER NOT NULL, checksum INTEGER NOT NULL)""",
    # `revision` changes whenever readers must load everything again.
    """CREATE TABLE state (
        salt BLOB NOT NULL, revision INTEGER NOT NULL,
        accepted INTEGER NOT NULL, keys_saved INTEGER NOT NULL)""",
    "INSERT INTO state VALUES (randomblob(16), 0, 0, 0)",
)
NEW_REVISION = "UPDATE state SET revision = random()"

_DAMAGED = "it is damaged. Move it away or delete it, and a new one will be started"
_NOT_ALLOWED = "it or its folder is read-only or out of reach. Allow access, or set FORESAY_HOME"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space",
    sqlite3.SQLITE_IOERR: "the disk is full or failing. Free some space, or set FORESAY_HOME",
    sqlite3.SQLITE_READONLY: _NOT_ALLOWED,
    sqlite3.SQLITE_CANTOPEN: _NOT_ALLOWED,
    sqlite3.SQLITE_PERM: _NOT_ALLOWED,
    sqlite3.SQLITE_BUSY: "another program keeps it locked. Close that program",
}

# Closing any handle on a file drops the whole process's locks on it, so no thread may be writing
# while another creates the file.
_writing = threading.Lock()


class StoreError(ForesayError):
    """The store cannot be used just now, and has been left as it was."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(f"cannot use the history in {path}: {cause}.")


class NotScrubbed(ForesayError):
    """Text has been erased and overwritten, but the file could not be rebuilt afterwards."""

    def __init__(self, path: Path, cause: str) -> None:
        super().__init__(
            f"the text is erased, but scraps of it may remain in {path}, which could not be "
            f"rebuilt: {cause}, then forget it again."
        )


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._sound_at: tuple[int, int, int] | None = None

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent view. Where there is no store yet, it is of an empty one in memory."""
        with self._explained():
            if self.path.exists():
                with closing(self._connect()) as connection:
                    connection.execute("BEGIN")
                    if self._has_schema(connection):
                        yield connection
                        return
            with closing(sqlite3.connect(":memory:")) as connection:
                _create_schema(connection)
                yield connection

    @contextmanager
    def writing(self, *, scrub: bool = False, patient: bool = True) -> Iterator[sqlite3.Connection]:
        """One transaction, on disk when the block ends. `scrub` then rebuilds the whole file."""
        with _writing, self._explained():
            if not self.path.exists():
                self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                os.close(os.open(self.path, os.O_CREAT | os.O_WRONLY, 0o600))
            seconds = _SECONDS_TO_WAIT if patient else _SECONDS_IF_IMPATIENT
            with closing(self._connect(seconds)) as connection:
                connection.execute("PRAGMA secure_delete = ON")
                # With less, a power cut can bring the journal back, and undo a commit.
                connection.execute("PRAGMA synchronous = EXTRA")
                connection.execute("PRAGMA temp_store = MEMORY")  # no copy in a temporary folder
                connection.execute("BEGIN IMMEDIATE")
                if self._has_schema(connection):
                    self._check_soundness(connection)
                else:
                    _create_schema(connection)
                    connection.execute(NEW_REVISION)
                if (mode := self.path.stat().st_mode) & 0o077:  # as after a careless restore
                    self.path.chmod(mode & 0o700)
                yield connection
                connection.execute("COMMIT")
                if scrub:
                    self._scrub(connection)
                self._sound_at = self._stamp()

    def _scrub(self, connection: sqlite3.Connection) -> None:
        try:
            connection.execute("VACUUM")
            # Another program may have turned on a write-ahead log, which is a lasting setting.
            connection.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.DatabaseError as error:
            raise NotScrubbed(self.path, _cause_of(error)) from None

    def _connect(self, seconds_to_wait: float = _SECONDS_TO_WAIT) -> sqlite3.Connection:
        # Readers, too, ask for "rw": they may have to roll back after a writer was killed.
        uri = f"{self.path.as_uri()}?mode=rw"
        return sqlite3.connect(uri, seconds_to_wait, isolation_level=None, uri=True)

    def _has_schema(self, connection: sqlite3.Connection) -> bool:
        (application,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise StoreError(self.path, "a newer foresay wrote it. Upgrade foresay")
        if (application, version) == (_APPLICATION_ID, VERSION):
            return True
        if application or version or connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StoreError(self.path, _DAMAGED)
        return False

    def _check_soundness(self, connection: sqlite3.Connection) -> None:
        """A write can succeed beside a damaged page, and would spoil the chance of recovery."""
        touched = self._stamp() != self._sound_at
        if touched and connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StoreError(self.path, _DAMAGED)

    def _stamp(self) -> tuple[int, int, int]:
        status = self.path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise StoreError(self.path, _cause_of(error)) from None
        except OSError as error:
            cause = f"{error.strerror}. Mend that, or set FORESAY_HOME"
            raise StoreError(self.path, cause) from None


def _cause_of(error: Exception) -> str:
    # SQLite's own messages can quote stored text, so they are not passed on.
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return _CAUSES.get(primary_code, _DAMAGED)


def _create_schema(connection: sqlite3.Connection) -> None:
    for statement in _SCHEMA:
        connection.execute(statement)
