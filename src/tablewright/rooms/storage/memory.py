"""What has been read of a room, kept for as long as the rows that it was made from stay the same.

After each action, every page of a room is brought up to date, and most of what they show has not changed.
Nobody has to say what an action changes: each query is simply run again, once, and its rows are compared.
"""

import sqlite3
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

T = TypeVar("T")

KEPT_MOMENTS = 4  # for what is no longer asked for


class Rows(tuple[sqlite3.Row, ...]):
    """In place of a cursor, which would not outlast its transaction."""

    def fetchone(self) -> sqlite3.Row | None:
        return self[0] if self else None

    def fetchall(self) -> "Rows":
        return self


@dataclass(eq=False, slots=True)
class _Query:
    key: tuple[str, Sequence[object]]
    rows: Rows
    checked: int  # the last moment at which it gave these rows


@dataclass(slots=True)
class _Reading:
    value: Any
    queries: dict[_Query, None]  # in the order in which they were made
    checked: int


class Memory:
    """It stands in for the connection during a `Database.moment`, and serves one thread at a time."""

    def __init__(self) -> None:
        self._queries: dict[Hashable, _Query] = {}
        self._readings: dict[Hashable, _Reading] = {}
        self._made: dict[_Query, None] = {}  # by the reading that is under way
        self._now = 0

    def begin(self, sql: sqlite3.Connection) -> None:
        self._sql, self._made = sql, {}
        self._now += 1
        if self._now % KEPT_MOMENTS == 0:
            oldest = self._now - KEPT_MOMENTS
            self._queries = {key: it for key, it in self._queries.items() if it.checked >= oldest}
            self._readings = {key: it for key, it in self._readings.items() if it.checked >= oldest}

    def execute(self, query: str, values: Sequence[object] = ()) -> Rows:
        found = self._run((query, values))
        self._made[found] = None
        return found.rows

    def recall(self, key: Hashable, read: Callable[[], T]) -> T:
        known = self._readings.get(key)
        if known and (known.checked == self._now or self._still_holds(known)):
            self._made.update(known.queries)
            value: T = known.value
            return value
        outer, self._made = self._made, {}
        try:
            value = read()
            self._readings[key] = _Reading(value, self._made, self._now)
            return value
        finally:
            outer.update(self._made)
            self._made = outer

    def _still_holds(self, reading: _Reading) -> bool:
        for query in reading.queries:
            if query.checked != self._now and self._run(query.key) is not query:
                return False
        reading.checked = self._now
        return True

    def _run(self, key: tuple[str, Sequence[object]]) -> _Query:
        known = self._queries.get(key)
        if known is None or known.checked != self._now:
            rows = Rows(self._sql.execute(*key))
            if known is None or known.rows != rows:
                known = self._queries[key] = _Query(key, rows, self._now)
            known.checked = self._now
        return known


def remembers(sql: object) -> bool:
    return isinstance(sql, Memory)


def once(sql: object, key: Hashable, read: Callable[[], T]) -> T:
    """What `read` gives, which must follow from `key` and from the queries that it makes through `sql`."""
    return sql.recall(key, read) if isinstance(sql, Memory) else read()


def has_passed(sql: sqlite3.Connection, time: float) -> bool:
    """The clock is read by a query, so that what depends on it is not kept past that time."""
    return bool(sql.execute("SELECT ? <= now()", (time,)).fetchone()[0])
