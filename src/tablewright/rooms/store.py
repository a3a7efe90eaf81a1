"""The way in: a store holds rooms, and a room hands out actors.

These calls trust their caller, which is a front end. All that a member asks for goes through an `Actor`.
"""

import json
import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Self

from tablewright.engine.catalog import AnyGame, installed_game
from tablewright.kit import InputError, quoted, unknown
from tablewright.kit.extension import Member, NotAllowed, NotFound, Role
from tablewright.kit.names import clean_name, clean_text, name_key
from tablewright.rooms.membership.people import ONLOOKER, People, hashed, new_invite, new_secret
from tablewright.rooms.storage.database import Database, located

LONGEST_KEY = 200
SEAT_LOST = "That seat is no longer yours. Join again, or ask the GM to give it back."


class Store:
    """A database of rooms. Threads may share one, and processes may share its file.

    `resolver` finds a game by name: pass `find_game` only where the user may run `.py` files.
    `patience` is how many seconds to wait for another process's lock.
    `most_bots` limits a game's bots, for a server: other rooms wait while they play.
    `thinking` is entered for each action, to say where `search` and `best` do their work.
    A `remote` store serves strangers, who may seat only so much search.
    """

    def __init__(
        self,
        path: str | PathLike[str] | None = None,
        *,
        resolver: Callable[[str], AnyGame] = installed_game,
        patience: float = 10,
        most_bots: int | None = None,
        thinking: Callable[[], AbstractContextManager[None]] = nullcontext,
        remote: bool = False,
    ) -> None:
        self.database = Database(located(path), patience)
        self.resolver, self.most_bots = resolver, most_bots
        self.thinking, self.remote = thinking, remote

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def create(self, name: str, gm: str = "GM") -> "Room":
        """Open a room. Its GM has no secret until `room.gm().issue_secret()`."""
        with self.database.transaction(write=True) as sql:
            room = insert_room(self, sql, name)
            People(sql, room.id).add(gm, Role.GM)
        return room

    def rooms(self) -> list["Room"]:
        return self._select("1")

    def room(self, name: str) -> "Room":
        """The room of that name. The error lists the others, so show it to no stranger."""
        if found := self._select("name_key = ?", name_key(name)):
            return found[0]
        error = unknown("room", name, [room.name for room in self.rooms()])
        raise NotFound(f"{error} 'tablewright room new NAME' opens one.")

    def by_id(self, id: int) -> "Room":
        if found := self._select("id = ?", id):
            return found[0]
        raise NotFound("That room is gone.")

    def invited(self, code: str) -> "Room":
        """The room with this invitation code, typed in any case and spacing."""
        if found := self._select("invite = ?", "".join(filter(str.isalnum, code)).upper()):
            return found[0]
        raise NotFound(f"No room has the code {quoted(code)}. Ask the GM for the current one.")

    def linked(self, name: str, value: str) -> "Room | None":
        """The room with this link, such as a chat channel's id."""
        linked = "id IN (SELECT room FROM links WHERE name = ? AND value = ? AND member = 0)"
        return next(iter(self._select(linked, name, value)), None)

    def all_linked(self, name: str) -> list[tuple["Room", str, int]]:
        """Every room with this link, with the link's value and the room's revision: one query to poll."""
        with self.database.transaction() as sql:
            rows = sql.execute(
                "SELECT r.id, r.name, value, revision FROM links l JOIN rooms r ON r.id = l.room "
                "WHERE l.name = ? AND member = 0",
                (name,),
            )
            return [(Room(self, id, called), value, revision) for id, called, value, revision in rows]

    def revisions(self, ids: Iterable[int]) -> dict[int, int]:
        """`Room.revision` for each of these rooms that is still there: one query to poll."""
        with self.database.transaction() as sql:
            query = "SELECT id, revision FROM rooms WHERE id IN (SELECT value FROM json_each(?))"
            return dict(sql.execute(query, (json.dumps(list(ids)),)))

    def authenticate(self, secret: str, *, absent: bool = False) -> "Actor":
        """The member whose secret this is. With `absent`, even one who has left."""
        with self.database.transaction() as sql:
            row = sql.execute(
                "SELECT r.id, r.name, m.id FROM members m JOIN rooms r ON r.id = m.room "
                "WHERE secret_hash = ? AND (? OR NOT removed)",
                (hashed(secret), absent),
            ).fetchone()
            member = People(sql, row[0]).get(row[2]) if row else None
        if member is None:
            raise NotAllowed(SEAT_LOST)
        return Actor(Room(self, row[0], row[1]), member)

    def _select(self, where: str, *values: object) -> list["Room"]:
        with self.database.transaction() as sql:
            rows = sql.execute(f"SELECT id, name FROM rooms WHERE {where} ORDER BY name_key", values)
            return [Room(self, *row) for row in rows]


def insert_room(store: Store, sql: sqlite3.Connection, name: str) -> "Room":
    name = clean_name(name, "room's name")
    if sql.execute("SELECT 1 FROM rooms WHERE name_key = ?", (name_key(name),)).fetchone():
        raise InputError(f"There is already a room called {quoted(name)}. Give another name.")
    row = sql.execute(
        "INSERT INTO rooms (name, name_key, invite) VALUES (?, ?, ?)", (name, name_key(name), new_invite())
    )
    return Room(store, row.lastrowid or 0, name)


@dataclass(frozen=True)
class Room:
    store: Store = field(repr=False)
    id: int
    name: str

    def revision(self) -> int:
        """Grows with every change, by any process. It is cheap enough to poll."""
        return int(self._column("revision"))

    def invite(self) -> str:
        """The code that lets people join."""
        return self._column("invite")

    def gm(self) -> "Actor":
        with self.store.database.transaction() as sql:
            self._check(sql)
            return Actor(self, People(sql, self.id).gm())

    def member(self, name: str, *, absent: bool = False) -> "Actor":
        with self.store.database.transaction() as sql:
            people = People(sql, self.id)
            return Actor(self, (absent and people.find(name)) or people.named(name))

    def onlooker(self) -> "Actor":
        """Nobody in particular: reads what is public, as for a post in a channel."""
        return Actor(self, ONLOOKER)

    def join(
        self, name: str, role: Role = Role.PLAYER, *, secret: str = "", links: Mapping[str, str] | None = None
    ) -> "Actor":
        """A new member. Sent again with the same `secret` (from `new_secret`), it gives the same one."""
        with self.store.database.transaction(write=True) as sql:
            self._check(sql)
            people = People(sql, self.id)
            again = sql.execute(
                "SELECT 1 FROM members WHERE room = ? AND name_key = ? AND secret_hash = ?",
                (self.id, name_key(name), hashed(secret)),
            ).fetchone()
            if again:
                return Actor(self, people.named(name))
            member = people.add(name, role)
            if secret:
                people.set_secret(member, secret)
            for link, value in (links or {}).items():
                _set_link(sql, self.id, member.id, link, value)
            sql.execute("UPDATE rooms SET revision = revision + 1 WHERE id = ?", (self.id,))
        return Actor(self, member)

    def link(self, name: str) -> str | None:
        """A front end's own note on the room, such as a message's id. Links are never exported."""
        return self.onlooker().link(name)

    def set_link(self, name: str, value: str | None) -> None:
        self.onlooker().set_link(name, value)

    def linked(self, name: str, value: str) -> "Actor | None":
        """The member with this link, such as a chat user's id. One who was removed can do nothing."""
        with self.store.database.transaction() as sql:
            row = sql.execute(
                "SELECT member FROM links WHERE name = ? AND value = ? AND room = ? AND member > 0",
                (name, value, self.id),
            ).fetchone()
            member = People(sql, self.id).get(row[0]) if row else None
        return Actor(self, member) if member else None

    def delete(self) -> None:
        """Erase the room for good."""
        with self.store.database.transaction(write=True) as sql:
            sql.execute("DELETE FROM rooms WHERE id = ?", (self.id,))

    def _column(self, name: str) -> str:
        with self.store.database.transaction() as sql:
            return str(self._check(sql)[name])

    def _check(self, sql: sqlite3.Connection) -> sqlite3.Row:
        row: sqlite3.Row | None = sql.execute("SELECT * FROM rooms WHERE id = ?", (self.id,)).fetchone()
        if row is None:
            raise NotFound(f"The room {quoted(self.name)} is gone.")
        return row


@dataclass(frozen=True)
class Actor:
    """A member, as the first argument of every action and reading. Their role is checked afresh each time."""

    room: Room
    member: Member
    key: str | None = None

    def once(self, key: str | None) -> "Actor":
        """This actor for one action, which counts once however often it is sent with `key`."""
        return replace(self, key=clean_text(key, "key", LONGEST_KEY) if key else None)

    def holds(self, secret_hash: str) -> bool:
        """Whether that is still their secret. For a whole room in one moment, it costs one query."""
        with self.room.store.database.transaction() as sql:
            return People(sql, self.room.id).holders().get(secret_hash) == self.member.id

    def issue_secret(self) -> str:
        """A new secret for `Store.authenticate`. Only its hash is kept, and the last one stops working."""
        secret = new_secret()
        with self.room.store.database.transaction(write=True) as sql:
            People(sql, self.room.id).set_secret(self.member, secret)
        return secret

    def link(self, name: str) -> str | None:
        """A front end's own note on this member."""
        with self.room.store.database.transaction() as sql:
            row = sql.execute(
                "SELECT value FROM links WHERE room = ? AND member = ? AND name = ?",
                (self.room.id, self.member.id, name),
            ).fetchone()
        return row[0] if row else None

    def set_link(self, name: str, value: str | None) -> None:
        with self.room.store.database.transaction(write=True) as sql:
            _set_link(sql, self.room.id, self.member.id, name, value)


def _set_link(sql: sqlite3.Connection, room: int, member: int, name: str, value: str | None) -> None:
    if value is None:
        sql.execute("DELETE FROM links WHERE room = ? AND member = ? AND name = ?", (room, member, name))
    else:
        sql.execute("REPLACE INTO links VALUES (?, ?, ?, ?)", (room, member, name, clean_text(value, "link")))
