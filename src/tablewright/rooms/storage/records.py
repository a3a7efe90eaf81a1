"""A room's records: values as JSON, with what they were before each action, for undo."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

from tablewright.engine.codec import decode, encode
from tablewright.kit.extension import Records
from tablewright.rooms.store import Room

T = TypeVar("T")

LONGEST_RECALLED = 4000
PAGE = 16


@dataclass
class RecordAccess:
    """The part of a transaction that reads and writes records. Their name is in the column `shelf`."""

    sql: sqlite3.Connection
    room: Room
    action: int  # the number that the transaction has if it is an action

    def get(self, records: Records[T], key: int = 0) -> T | None:
        if abs(key) >= 2**63:
            return None
        query = "SELECT data FROM records WHERE room = ? AND shelf = ? AND key = ?"
        found = self.sql.execute(query, (self.room.id, records.name, key)).fetchone()
        return _read(records, found[0]) if found else None

    def items(self, records: Records[T], *, newest_first: bool = False) -> Iterator[tuple[int, T]]:
        """With `newest_first`, they are fetched a page at a time, as they are taken."""
        query = "SELECT key, data FROM records WHERE room = ? AND shelf = ?"
        place = (self.room.id, records.name)
        if not newest_first:
            found = self.sql.execute(f"{query} ORDER BY key", place).fetchall()
            return ((key, _read(records, data)) for key, data in found)
        query += f" AND key <= ? ORDER BY key DESC LIMIT {PAGE}"

        def pages(last: int) -> Iterator[tuple[int, T]]:
            while page := self.sql.execute(query, (*place, last)).fetchall():
                yield from ((key, _read(records, data)) for key, data in page)
                last = page[-1][0] - 1

        return pages(2**63 - 1)

    def put(self, records: Records[T], key: int, record: T | None) -> None:
        """Keep `record`, or with None take away what is there."""
        self.put_all(records, {key: record})

    def put_all(self, records: Records[T], new: Mapping[int, T | None]) -> None:
        if records.undoable:
            self.sql.executemany(
                "INSERT OR IGNORE INTO changes VALUES "
                "(?, ?, ?, ?, (SELECT data FROM records WHERE room = ? AND shelf = ? AND key = ?))",
                (
                    (self.room.id, self.action, records.name, key, self.room.id, records.name, key)
                    for key in new
                ),
            )
        for key, it in new.items():
            self.write(records.name, key, None if it is None else json.dumps(encode(it, records.record_type)))

    def write(self, name: str, key: int, data: str | None) -> None:
        place = (self.room.id, name, key)
        if data is None:
            self.sql.execute("DELETE FROM records WHERE room = ? AND shelf = ? AND key = ?", place)
        else:
            self.sql.execute("REPLACE INTO records VALUES (?, ?, ?, ?)", (*place, data))


def _read(records: Records[T], data: str) -> T:
    record: T = (_recalled if len(data) <= LONGEST_RECALLED else _decoded)(data, records.record_type)
    return record


def _decoded(data: str, record_type: type) -> Any:
    return decode(json.loads(data), record_type)


_recalled = lru_cache(1024)(_decoded)  # after a change, everyone in the room reads the same few records
