"""SQLite: connections, transactions, the format's version, and its failures in plain words."""

import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from json import JSONDecodeError
from pathlib import Path
from typing import Any, TypeVar

from tablewright.rooms.errors import StorageError
from tablewright.rooms.schema import APPLICATION_ID, MIGRATIONS

T = TypeVar("T")

DAMAGED = "is damaged, or is not a Tablewright database. Restore a copy, or import an export into a new --db"
UNWRITABLE = "cannot be opened for writing. Check its folder and permissions, or give another --db"
FAILURES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that, or try again in a moment",
    sqlite3.SQLITE_FULL: "cannot grow, because the disk is full. Free some space and try again",
    sqlite3.SQLITE_IOERR: "could not be read or written. Check that the disk is not full, and try again",
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_CANTOPEN: UNWRITABLE,
    sqlite3.SQLITE_READONLY: UNWRITABLE,
    sqlite3.SQLITE_PERM: UNWRITABLE,
}


def default_path() -> Path:
    from platformdirs import user_data_path

    return user_data_path("tablewright", appauthor=False) / "rooms.db"


class Connection(sqlite3.Connection):
    known: dict[object, Any] | None = None  # during a `Database.moment`


def in_a_moment(sql: sqlite3.Connection) -> bool:
    return isinstance(sql, Connection) and sql.known is not None


def once(sql: sqlite3.Connection, key: object, read: Callable[[], T]) -> T:
    """What `read` gives. Nothing changes within a moment, so there it is asked once for each key."""
    if not isinstance(sql, Connection) or sql.known is None:
        return read()
    if key not in sql.known:
        sql.known[key] = read()
    found: T = sql.known[key]
    return found


def rows(sql: sqlite3.Connection, query: str, *values: object) -> list[sqlite3.Row]:
    return once(sql, (query, values), lambda: sql.execute(query, values).fetchall())


class Database:
    """One file, for any number of threads and processes."""

    def __init__(self, path: Path, patience: float) -> None:
        self.path, self._patience = path, patience
        self._idle: list[Connection] = []
        self._writer = threading.Lock()  # our own threads queue here, since SQLite's waiting is by naps
        self._held = threading.local()  # `sql`, while this thread is in a `moment`
        self._make_file()
        with self.transaction() as sql:
            current = self._format(sql) == len(MIGRATIONS)
        self._use_wal()
        if not current:
            self._migrate()

    def transaction(self, *, write: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        """All or nothing. A reader sees one moment, and a writer is on the disk when this returns."""
        held = None if write else getattr(self._held, "sql", None)
        return nullcontext(held) if held else self._begin(write)

    @contextmanager
    def moment(self) -> Iterator[None]:
        """Make all that this thread reads one transaction: it agrees with itself, and takes one lock."""
        with self._begin(write=False) as sql:
            self._held.sql, sql.known = sql, {}
            try:
                yield
            finally:
                self._held.sql = sql.known = None

    @contextmanager
    def _begin(self, write: bool) -> Iterator[Connection]:
        with self._writer if write else nullcontext(), self._connection() as sql:
            sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield sql
                sql.commit()
            finally:
                sql.rollback()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()

    @contextmanager
    def _connection(self) -> Iterator[Connection]:
        try:
            try:
                sql = self._idle.pop()
            except IndexError:
                sql = self._connect()
            try:
                yield sql
            finally:
                self._idle.append(sql)
        except JSONDecodeError as error:
            raise self._failure(DAMAGED) from error
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise self._failure(FAILURES.get(code, f"failed ({error})")) from error

    def _connect(self) -> Connection:
        sql = Connection(self.path, self._patience, isolation_level=None, check_same_thread=False)
        sql.row_factory = sqlite3.Row
        sql.execute("PRAGMA synchronous = FULL")
        sql.execute("PRAGMA foreign_keys = ON")
        return sql

    def _make_file(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)  # it will hold every hand and seed
        except OSError as error:
            raise self._failure(UNWRITABLE) from error

    def _use_wal(self) -> None:
        # SQLite does not wait for this lock, which two programs that make one database both want.
        give_up = time.monotonic() + self._patience
        with self._connection() as sql:
            while True:
                try:
                    sql.execute("PRAGMA journal_mode = WAL")
                    return
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > give_up:
                        raise
                    time.sleep(0.01)

    def _format(self, sql: sqlite3.Connection) -> int:
        found: int = sql.execute("PRAGMA user_version").fetchone()[0]
        ours = sql.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        if not ours and (found or sql.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise self._failure("belongs to another program. Give another --db")
        if found > len(MIGRATIONS):
            raise self._failure(
                f"is in format {found}, from a newer Tablewright; this one reads up to {len(MIGRATIONS)}. "
                "Upgrade Tablewright"
            )
        return found

    def _migrate(self) -> None:
        with self.transaction(write=True) as sql:
            for migration in MIGRATIONS[self._format(sql) :]:
                for statement in migration.split(";\n"):  # `executescript` would commit halfway
                    sql.execute(statement)
            sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            sql.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")

    def _failure(self, cause: str) -> StorageError:
        return StorageError(f"The database {self.path} {cause}. Nothing was changed.")
