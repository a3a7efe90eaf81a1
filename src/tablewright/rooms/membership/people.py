"""Who is in a room."""

import hashlib
import json
import secrets
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from tablewright.kit import InputError, quoted, unknown
from tablewright.kit.extension import Member, NotFound, Role
from tablewright.kit.names import clean_name, clean_text, name_key
from tablewright.rooms.storage.memory import once, remembers

MOST_MEMBERS = 12_000
MOST_FLAIR = 12
LONGEST_FLAIR = 200
SHORTEST_SECRET = 32
INVITE_LETTERS = "ABCDEFGHJKMNPQRSTVWXYZ23456789"  # none that looks like another


ONLOOKER = Member(0, "An onlooker", Role.SPECTATOR)


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def new_invite() -> str:
    return "".join(secrets.choice(INVITE_LETTERS) for _ in range(10))


def hashed(secret: str) -> str:
    # A fast hash is enough, because a secret is 256 random bits and not a password.
    return hashlib.sha256(secret.encode("utf-8", "replace")).hexdigest()


def with_flair(member: Member, flair: Mapping[str, str]) -> str:
    """A member's `flair` column once this is added. Empty text takes a piece away."""
    given = {
        clean_name(key, "kind of flair"): clean_text(" ".join(text.split()), "flair", LONGEST_FLAIR)
        for key, text in flair.items()
    }
    kept = {key: text for key, text in {**member.flair, **given}.items() if text}
    if len(kept) > MOST_FLAIR:
        raise InputError(f"That is past the limit of {MOST_FLAIR} pieces of flair.")
    return json.dumps(kept)


@dataclass(frozen=True)
class People:
    """A room's members, within a transaction. One who is removed keeps their name, seats and sheets."""

    sql: sqlite3.Connection
    room: int

    def all(self) -> Mapping[int, Member]:
        return once(self.sql, (People, self.room), lambda: {each.id: each for each in self._select("1")})

    def get(self, id: int) -> Member | None:
        return self.all().get(id) if remembers(self.sql) else next(iter(self._select("id = ?", id)), None)

    def holders(self) -> Mapping[str, int]:
        """The members who have a secret, by its hash."""
        query = "SELECT secret_hash, id FROM members WHERE room = ? AND secret_hash NOT NULL AND NOT removed"
        return once(self.sql, (query, self.room), lambda: dict(self.sql.execute(query, (self.room,))))

    def signed_in(self) -> set[int]:
        """The members who have a way in of their own: on the web, or through a chat."""
        linked = self.sql.execute("SELECT member FROM links WHERE room = ?", (self.room,))
        return {*self.holders().values(), *(id for (id,) in linked)}

    def columns(self, id: int, names: Iterable[str]) -> dict[str, Any]:
        """Parts of a member's row, for `update`. Their `links` count as one."""
        place = (self.room, id)
        row = self.sql.execute("SELECT * FROM members WHERE room = ? AND id = ?", place).fetchone()
        query = "SELECT name, value FROM links WHERE room = ? AND member = ? ORDER BY name"
        return {
            it: [*map(list, self.sql.execute(query, place))] if it == "links" else row[it] for it in names
        }

    def find(self, name: str) -> Member | None:
        return next(iter(self._select("name_key = ?", name_key(name))), None)

    def named(self, name: str) -> Member:
        member = self.find(name)
        if member is None or member.removed:
            present = [each.name for each in self._select("NOT removed")]
            raise NotFound(str(unknown("member called", name, present)))
        return member

    def gm(self) -> Member:
        return self._select("role = 'gm' AND NOT removed", most=1)[0]

    def add(self, name: str, role: Role = Role.PLAYER) -> Member:
        name = clean_name(name)
        if self.find(name):
            raise InputError(
                f"The name {quoted(name)} is taken. Choose another, or ask the GM for that seat."
            )
        last = self.sql.execute("SELECT max(id) FROM members WHERE room = ?", (self.room,)).fetchone()[0] or 0
        if last >= MOST_MEMBERS:
            raise InputError(f"This room is at its limit of {MOST_MEMBERS:,} members. Open another.")
        self.sql.execute(
            "INSERT INTO members (room, id, name, name_key, role) VALUES (?, ?, ?, ?, ?)",
            (self.room, last + 1, name, name_key(name), role.value),
        )
        return Member(last + 1, name, role)

    def find_or_add(self, name: str) -> Member:
        member = self.find(name) or self.add(name)
        if member.removed or member.role is Role.SPECTATOR:
            standing = "has left or was removed" if member.removed else "is a spectator"
            raise InputError(f"{quoted(member.name)} {standing}. The GM can add them as a player.")
        return member

    def update(self, id: int, **columns: Any) -> None:
        """A secret that has since gone to another seat stays there."""
        place = (self.room, id)
        for column, value in columns.items():
            if column == "links":
                self.sql.execute("DELETE FROM links WHERE room = ? AND member = ?", place)
                self.sql.executemany("INSERT INTO links VALUES (?, ?, ?, ?)", [(*place, *it) for it in value])
            else:
                query = f"UPDATE OR IGNORE members SET {column} = ? WHERE room = ? AND id = ?"
                self.sql.execute(query, (value, *place))

    def has_gm(self) -> bool:
        return bool(self._select("role = 'gm' AND NOT removed", most=1))

    def set_secret(self, member: Member, secret: str) -> None:
        if len(secret) < SHORTEST_SECRET:
            raise InputError("That secret could be guessed. Make one with new_secret().")
        if self.sql.execute("SELECT 1 FROM members WHERE secret_hash = ?", (hashed(secret),)).fetchone():
            raise InputError("That secret is in use. Each seat needs its own.")
        self.update(member.id, secret_hash=hashed(secret))

    def _select(self, where: str, *values: object, most: int = -1) -> list[Member]:
        query = f"SELECT id, name, role, flair, removed FROM members WHERE room = ? AND {where} ORDER BY id"
        return [_member(*row) for row in self.sql.execute(f"{query} LIMIT ?", (self.room, *values, most))]


@lru_cache(MOST_MEMBERS)
def _member(id: int, name: str, role: str, flair: str, removed: int) -> Member:
    return Member(id, name, Role(role), json.loads(flair), bool(removed))
