"""One action's transaction, which holds the database's write lock only while it writes, and never for rules.

Its writes wait until its end, or until it reads a table that they change. When a game's rules are about to
run it rolls back, and afterwards it writes the same again. If the room has changed meanwhile, it starts over.
"""

import re
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

from tablewright.engine.runaway import Watch, before_rules
from tablewright.rooms.errors import Stale
from tablewright.rooms.storage.memory import Rows
from tablewright.rooms.store import Room

T = TypeVar("T")

LONGEST_WAIT = 30  # seconds, for a room's turn, and likewise for starting over
BRIEF = 0.1  # seconds: an action that proved this quick holds the lock throughout when it starts over
BUSY = "This room is busy with other actions, so nothing was done. Try again in a moment."

_turns: WeakValueDictionary[object, Any] = WeakValueDictionary()  # a lock for each room that is acting
_finding_turn = threading.Lock()


class _Overtaken(BaseException):
    """Another program changed the room while the action was without the lock."""


class _LetGo(Exception):
    pass


@lru_cache(512)
def _tables(query: str) -> frozenset[str]:
    return frozenset(re.findall(r"\b(?:FROM|JOIN|INTO|UPDATE(?: OR IGNORE)?) (\w+)", query))


class Draft:
    """It stands in for a connection."""

    def __init__(self, room: Room, locked: bool) -> None:
        self._room, self._locked = room, locked
        self._open: tuple[AbstractContextManager[sqlite3.Connection], sqlite3.Connection] | None = None
        self._writing = False
        self._writes: list[tuple[str, list[Any]]] = []
        self._done = 0  # how many of them the open transaction holds
        self._changed: set[str] = set()  # the tables that they name
        self._revision: list[int] | None = None  # empty if the room is gone
        self._entries: list[tuple[str, Any]] = []
        self._let_go_at = 0.0
        self.away = 0.0  # seconds spent on rules

    def execute(self, query: str, values: Any = ()) -> Rows:
        if query.startswith("INSERT INTO entries"):  # a long game logs thousands: write them once, at the end
            self._entries.append((query, values))
            return Rows()
        if "entries" in query:
            self._add_entries()
        if not query.startswith("SELECT"):
            self.executemany(query, [values])
            return Rows()
        return Rows(
            self._connection(write=not self._changed.isdisjoint(_tables(query))).execute(query, values)
        )

    def executemany(self, query: str, values: Iterable[Any]) -> None:
        self._writes.append((query, list(values)))
        self._changed |= _tables(query)

    def let_go(self) -> None:
        if self._open and not self._locked:
            self._end(_LetGo())
            self._let_go_at = time.monotonic()

    def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            result = work(cast(sqlite3.Connection, self))
            self._add_entries()
            self._connection(write=bool(self._writes))
        except BaseException as error:
            self._end(error)
            raise
        self._end(None)
        return result

    def _add_entries(self) -> None:
        for query, run in groupby(self._entries, itemgetter(0)):
            self.executemany(query, [values for _, values in run])
        self._entries.clear()

    def _end(self, error: BaseException | None) -> None:
        if self._open:
            (transaction, _), self._open = self._open, None
            transaction.__exit__(type(error) if error else None, error, None)

    def _connection(self, write: bool) -> sqlite3.Connection:
        sql = self._open[1] if self._open and (self._writing or not write) else self._begin(write)
        if self._writing:
            for query, rows in self._writes[self._done :]:
                sql.executemany(query, rows)
            self._done = len(self._writes)
        return sql

    def _begin(self, write: bool) -> sqlite3.Connection:
        self._end(_LetGo())
        if self._let_go_at:
            self.away, self._let_go_at = self.away + time.monotonic() - self._let_go_at, 0
        self._writing, self._done = write or self._locked, 0
        transaction = self._room.store.database.transaction(write=self._writing)
        self._open = transaction, (sql := transaction.__enter__())
        now = [row[0] for row in sql.execute("SELECT revision FROM rooms WHERE id = ?", (self._room.id,))]
        if self._revision not in (None, now):
            raise _Overtaken
        self._revision = now
        return sql


def transact(room: Room, work: Callable[[sqlite3.Connection], T]) -> T:
    """Do `work` to a room, whole or not at all. It may be called more than once."""
    with _turn(room), room.store.thinking(), Watch():
        give_up, locked = time.monotonic() + LONGEST_WAIT, False
        while time.monotonic() < give_up:
            draft = Draft(room, locked)
            token = before_rules.set(draft.let_go)
            try:
                return draft.run(work)
            except _Overtaken:
                locked = draft.away < BRIEF
            finally:
                before_rules.reset(token)
    raise Stale(BUSY)


@contextmanager
def _turn(room: Room) -> Iterator[None]:
    """This program's actions in one room take turns, and so never overtake each other."""
    with _finding_turn:
        lock = _turns.setdefault((room.store.database, room.id), threading.Lock())
    if not lock.acquire(timeout=LONGEST_WAIT):
        raise Stale(BUSY)
    try:
        yield
    finally:
        lock.release()
