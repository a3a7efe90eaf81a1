"""SQLite: connections, transactions, the format's version, and its failures in plain words."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from json import JSONDecodeError
from pathlib import Path

from tablewright.rooms.errors import StorageError
from tablewright.rooms.storage.memory import Memory
from tablewright.rooms.storage.schema import APPLICATION_ID, MIGRATIONS

MOST_BEHIND = 20

DAMAGED = (
    "is damaged, or is not a Tablewright database. Put a backup back with 'tablewright restore FILE', "
    "or import an export into a new --db"
)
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


def located(path: str | os.PathLike[str] | None = None) -> Path:
    """The database that every front end means: the one given, or TABLEWRIGHT_DB's, or the user's own."""
    if path := path or os.environ.get("TABLEWRIGHT_DB"):
        return Path(path).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("tablewright", appauthor=False) / "rooms.db"


def beside(path: Path, ending: str) -> Path:
    """One of the files that go with a database, such as its "-wal"."""
    return Path(f"{path.resolve()}{ending}")


def uri(path: Path) -> str:
    """How to open it. For a read-only file, SQLite would leave a read-only -shm that blocks later writes."""
    writable = os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)
    in_use = beside(path, "-wal").exists()
    return path.resolve().as_uri() + ("" if writable or in_use else "?immutable=1")


def failure(path: Path, cause: str) -> StorageError:
    return StorageError(f"The database {path} {cause}. Nothing was changed.")


@contextmanager
def plain_failures(path: Path) -> Iterator[None]:
    try:
        yield
    except JSONDecodeError as error:
        raise failure(path, DAMAGED) from error
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise failure(path, FAILURES.get(code, f"failed ({error})")) from error


def format_of(sql: sqlite3.Connection, path: Path) -> int:
    """0 for an empty file."""
    found: int = sql.execute("PRAGMA user_version").fetchone()[0]
    ours = sql.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and (found or sql.execute("SELECT 1 FROM sqlite_master").fetchone()):
        raise failure(path, "belongs to another program. Give another --db")
    if found > len(MIGRATIONS):
        raise failure(
            path,
            f"is in format {found}, from a newer Tablewright; this one reads up to {len(MIGRATIONS)}. "
            "Upgrade Tablewright",
        )
    return found


class Database:
    """One file, for any number of threads and processes."""

    def __init__(self, path: Path, patience: float) -> None:
        self.path, self._patience = path, patience
        self._idle: list[sqlite3.Connection] = []
        self._writer = threading.Lock()  # our own threads queue here, since SQLite's waiting is by naps
        self._lock: sqlite3.Connection | None = None  # see `_turn`
        self._held = threading.local()  # `sql`, while this thread is in a `moment`
        self._queue: set[int] = set()  # the threads that wait to write
        self._behind = 0  # how many commits the -wal holds that the file itself lacks
        self._caught_up = 0.0  # when it last tried to
        self.lag = 0.0  # seconds that it may stay behind, for a busy program that is sure to read again
        self._make_file()
        with self.transaction() as sql:
            current = format_of(sql, path) == len(MIGRATIONS)
        if os.access(path, os.W_OK):
            self._use_wal()
        if not current:
            self._migrate()

    def transaction(self, *, write: bool = False) -> AbstractContextManager[sqlite3.Connection]:
        """All or nothing. A reader sees one moment, and a writer is on the disk when this returns."""
        held = None if write else getattr(self._held, "sql", None)
        return nullcontext(held) if held else self._begin(write)

    @contextmanager
    def moment(self, memory: Memory | None = None) -> Iterator[None]:
        """Make all that this thread reads one transaction, in which nothing is read twice.

        With the `memory` of earlier moments, what has not changed since is not worked out again.
        """
        with self._begin(write=False) as sql:
            self._held.sql = memory = memory or Memory()
            memory.begin(sql)
            try:
                yield
            finally:
                self._held.sql = None

    @contextmanager
    def _begin(self, write: bool) -> Iterator[sqlite3.Connection]:
        with self._turn(self._patience) if write else nullcontext(), self._connection() as sql:
            sql.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            try:
                yield sql
                sql.commit()
            finally:
                sql.rollback()
            may_lag = time.monotonic() - self._caught_up < self.lag
            next_will = self._queue and self._behind < MOST_BEHIND  # the last of a queue checkpoints for all
            if write and (may_lag or next_will):
                self._behind += 1
            elif write:
                self._checkpoint(sql)
        # This reader may have been in a checkpoint's way.
        if self._behind and not (write or may_lag or self._writer.locked()):
            with suppress(StorageError), self._turn(0), self._connection() as sql:
                self._checkpoint(sql)

    @contextmanager
    def _turn(self, patience: float) -> Iterator[None]:
        """Be the one thread of any process that writes or checkpoints.

        Before 3.51.3, SQLite can lose pages if one connection does each at once (its "WAL-reset bug").
        The lock is an empty database, since SQLite can lock a file on every system.
        """
        self._queue.add(threading.get_ident())
        acquired = self._writer.acquire(timeout=-1 if patience else 0)
        self._queue.discard(threading.get_ident())
        if not acquired:
            raise failure(self.path, FAILURES[sqlite3.SQLITE_BUSY])
        try:
            if not os.access(self.path, os.W_OK):
                raise failure(self.path, UNWRITABLE)
            with plain_failures(self.path):
                if self._lock is None:
                    self._lock = sqlite3.connect(beside(self.path, "-lock"), check_same_thread=False)
                wait = f"PRAGMA busy_timeout = {int(1000 * patience)}"
                self._lock.executescript(f"{wait}; PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
                try:
                    yield
                finally:
                    self._lock.rollback()
        finally:
            self._writer.release()

    def _checkpoint(self, sql: sqlite3.Connection) -> None:
        """Empty the -wal into the file, so that the file is whole and a crash leaves no -wal to mislead."""
        self._behind, self._caught_up = self._behind + 1, time.monotonic()
        sql.execute("PRAGMA busy_timeout = 0")  # no action waits for a reader
        with suppress(sqlite3.OperationalError):  # on a full disk, say: the change is safe in the -wal
            self._behind = int(sql.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])
        sql.execute(f"PRAGMA busy_timeout = {int(1000 * self._patience)}")

    def close(self) -> None:
        while self._idle:
            self._idle.pop().close()
        with self._writer:
            if self._lock:
                self._lock.close()
                self._lock = None

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        with plain_failures(self.path):
            try:
                sql = self._idle.pop()
            except IndexError:
                sql = self._connect()
            try:
                yield sql
            finally:
                self._idle.append(sql)

    def _connect(self) -> sqlite3.Connection:
        sql = sqlite3.connect(
            uri(self.path), self._patience, isolation_level=None, check_same_thread=False, uri=True
        )
        sql.row_factory = sqlite3.Row
        sql.create_function("now", 0, lambda: time.time())  # see `memory.has_passed`
        sql.execute("PRAGMA synchronous = FULL")
        sql.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync stops at the drive's cache
        sql.execute("PRAGMA wal_autocheckpoint = 0")
        sql.execute("PRAGMA foreign_keys = ON")
        return sql

    def _make_file(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)  # it will hold every hand and seed
            for file in (beside(self.path, "-wal"), beside(self.path, "-shm")):
                if os.access(self.path, os.W_OK) and not os.access(file, os.W_OK):
                    with suppress(FileNotFoundError):
                        file.chmod(self.path.stat().st_mode)  # it was left while the database was read-only
        except OSError as error:
            raise failure(self.path, UNWRITABLE) from error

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

    def _migrate(self) -> None:
        with self.transaction(write=True) as sql:
            for migration in MIGRATIONS[format_of(sql, self.path) :]:
                for statement in migration.split(";\n"):  # `executescript` would commit halfway
                    sql.execute(statement)
            sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            sql.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
