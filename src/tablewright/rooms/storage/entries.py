"""A room's log. An entry keeps its words, so it reads the same whatever becomes of the rules."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from typing import Any

from tablewright.kit import Line, Span, Tone
from tablewright.kit.extension import Audience, Entry, Member
from tablewright.rooms.storage.memory import once, remembers

MOST_RECALLED = 100


def entry_to_json(entry: Entry) -> dict[str, Any]:
    return {**vars(entry), "lines": lines_to_json(entry.lines), "text": entry.text}


def lines_to_json(lines: Iterable[Line]) -> list[list[list[str]]]:
    """Each line as a list of `[text, tone]`."""
    return [[[span.text, span.tone.value] for span in each.spans] for each in lines]


def lines_from_json(data: Iterable[Iterable[Iterable[str]]]) -> tuple[Line, ...]:
    return tuple(Line(tuple(Span(text, Tone(tone)) for text, tone in spans)) for spans in data)


def read_entries(
    sql: sqlite3.Connection,
    room: int,
    viewer: Member | None,
    *,
    after: int = 0,
    before: int | None = None,
    most: int | None = None,
    newest: bool = False,
    **equal: int | str | None,
) -> list[Entry]:
    """The entries that reach `viewer`, or with None all, oldest first. `equal` has columns to match."""
    select = partial(_select, sql, room, after, before, most, newest, equal)
    if viewer and most is not None and remembers(sql):  # a whole room asks for the same few entries
        every = once(sql, (_select, room, after, before, most, newest, *equal.items()), partial(select, None))
        own = [it for it in every if it.audience is Audience.PUBLIC or it.audience.reaches(viewer, it.reader)]
        if len(own) == len(every) or len(every) < most:
            return own
    return select(viewer)


def _select(
    sql: sqlite3.Connection, room: int, after: int, before: int | None, most: int | None, newest: bool,
    equal: Mapping[str, object], viewer: Member | None,
) -> list[Entry]:  # fmt: skip
    audiences = Audience.open_to(viewer) if viewer else tuple(Audience)
    tests = {"e.id > ?": after, "e.id < ?": before, **{f"e.{name} = ?": it for name, it in equal.items()}}
    tests = {test: value for test, value in tests.items() if value is not None}
    found = sql.execute(
        "SELECT e.*, m.name FROM entries e LEFT JOIN members m ON m.room = e.room AND m.id = e.author "
        f"WHERE e.room = ? AND {' AND '.join(tests)} "
        f"AND (audience IN ({', '.join('?' * len(audiences))}) OR reader = ? AND audience != 'blind') "
        f"ORDER BY e.id {'DESC' if newest else ''} LIMIT ?",
        (room, *tests.values(), *audiences, viewer and viewer.id, -1 if most is None else max(most, 0)),
    ).fetchall()
    return list(map(_recalled if len(found) <= MOST_RECALLED else _entry, found[:: -1 if newest else 1]))


def _entry(row: sqlite3.Row) -> Entry:
    return Entry(
        row["id"], row["action"], row["time"], row["name"] or "", Audience(row["audience"]), row["match"],
        row["kind"], json.loads(row["event"]), lines_from_json(json.loads(row["lines"])),
        bool(row["undone"]), row["reader"],
    )  # fmt: skip


_recalled = lru_cache(2048)(_entry)  # after a change, everyone in the room reads the same few entries
