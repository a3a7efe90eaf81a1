"""One action or reading by one member, as a transaction. `action` and `reading` make the public calls."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, Concatenate, NoReturn, ParamSpec, TypeVar

from tablewright.engine.runaway import Fault, Watch
from tablewright.kit import InputError, Line, RulesError, Span, Tone, listed, quoted
from tablewright.kit.extension import Audience, Entry, Member, NotAllowed, NotFound, Role
from tablewright.kit.notices import collect_notices
from tablewright.rooms.errors import Absent
from tablewright.rooms.membership.people import ONLOOKER, People
from tablewright.rooms.storage.draft import transact
from tablewright.rooms.storage.entries import lines_to_json, read_entries
from tablewright.rooms.storage.memory import once
from tablewright.rooms.storage.records import RecordAccess
from tablewright.rooms.store import Actor

P = ParamSpec("P")
T = TypeVar("T")

GM_ONLY = (Role.GM,)
PLAYERS = (Role.GM, Role.PLAYER)
ANYONE = tuple(Role)
ABSENT = (*ANYONE, None)  # anyone, even one who has left or been removed
Roles = tuple[Role | None, ...]

MEMBER = "member"  # in the undo history, the name of records that stands for the table of members
MOST_UNDOABLE = 1000  # actions, besides sealed choices, of which one stage can have thousands
PRUNE_EVERY = 100


@dataclass(frozen=True)
class Receipt:
    """What an action did. It is on the disk by the time that you hold this."""

    action: int  # also the room's revision just after it
    match: int | None  # the game or check that it started or moved
    entries: tuple[Entry, ...]  # those that it logged and the actor may see: not all of them are public
    notices: tuple[str, ...]  # for the actor alone
    repeated: bool = field(default=False, compare=False)  # its key had been used, so nothing happened


@dataclass
class Transaction(RecordAccess):
    member: Member
    # What an action says of itself
    summary: str = ""  # as "a choice": undo makes it public, so it holds no secret
    owner: Member | None = None  # the player whose choice it is, who may undo it
    match: int | None = None
    token: str | None = None  # the sealed stage that it answers
    revealed: bool = False  # something random or hidden came out
    notices: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)  # names that were new, and so may be slips

    @property
    def people(self) -> People:
        return People(self.sql, self.room.id)

    @property
    def name(self) -> Span:
        return Tone.NAME(self.member.name)

    def seen_by(self, member: Member) -> "Transaction":
        """For reading as someone else would."""
        return Transaction(self.sql, self.room, self.action, member)

    def subject(self, player: str | None, *, may_be_new: bool = False) -> Member:
        """Whom an action is about: the actor, or anyone whom the GM names."""
        if player and may_be_new and self.member.is_gm:
            known, member = self.people.find(player), self.people.find_or_add(player)
            self.added += [] if known else [member.name]
            return member
        member = self.people.named(player) if player else self.member
        if member != self.member and not self.member.is_gm:
            raise NotAllowed(f"Only the GM can act for {quoted(member.name)}.")
        return member

    def change_member(self, member: Member, **columns: object) -> None:
        """Change a member's row so that undo can change it back."""
        row = self.people.columns(member.id, columns)
        if before := {column: row[column] for column, value in columns.items() if row[column] != value}:
            place = (self.room.id, self.action, MEMBER, member.id)
            query = "SELECT data FROM changes WHERE room = ? AND action = ? AND shelf = ? AND key = ?"
            for (earlier,) in self.sql.execute(query, place).fetchall():
                before |= json.loads(earlier)
            self.sql.execute("REPLACE INTO changes VALUES (?, ?, ?, ?, ?)", (*place, json.dumps(before)))
            self.people.update(member.id, **columns)

    def log(
        self,
        kind: str,
        lines: Line | Iterable[Line],
        event: Mapping[str, Any] | None = None,
        audience: Audience = Audience.PUBLIC,
        reader: int | None = None,
    ) -> None:
        words = lines_to_json([lines] if isinstance(lines, Line) else lines)
        self.sql.execute(
            "INSERT INTO entries SELECT :room, coalesce(max(id), 0) + 1, :action, :time, :author, :audience, "
            ":reader, :match, :kind, :event, :lines, 0 FROM entries WHERE room = :room",
            {
                "room": self.room.id, "action": self.action, "time": time.time(), "author": self.member.id,
                "audience": audience.value, "reader": reader, "match": self.match, "kind": kind,
                "event": json.dumps(event or {}), "lines": json.dumps(words),
            },
        )  # fmt: skip


def reading(
    roles: Roles = ANYONE,
) -> Callable[[Callable[Concatenate[Transaction, P], T]], Callable[Concatenate[Actor, P], T]]:
    """Make `read(tx, ...)` into `read(actor, ...)`, which sees the room at one moment."""

    def decorate(read: Callable[Concatenate[Transaction, P], T]) -> Callable[Concatenate[Actor, P], T]:
        @wraps(read)
        def call(actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> T:
            try:
                with actor.room.store.database.transaction() as sql, Watch():
                    return read(_admit(sql, actor, roles), *args, **kwargs)
            except Fault as fault:
                _raise_discreetly(actor, fault)

        return call

    return decorate


def action(
    roles: Roles, read_ahead: Callable[..., object] | None = None
) -> Callable[[Callable[Concatenate[Transaction, P], None]], Callable[Concatenate[Actor, P], Receipt]]:
    """Make `act(tx, ...)` into `act(actor, ...)`, which happens whole, once, or not at all.

    Every room waits while one writes, so `read_ahead(actor, ...)` first has any files `parsed`, and rules
    run inside a `Watch`, which lets go of the lock. `act` may be run again, so it changes only the database.
    """

    def decorate(
        act: Callable[Concatenate[Transaction, P], None],
    ) -> Callable[Concatenate[Actor, P], Receipt]:
        name = f"{act.__module__.rpartition('.')[2]}.{act.__name__}"

        @wraps(act)
        def call(actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> Receipt:
            if read_ahead and actor.member.role in roles:
                with collect_notices():  # the action will give them again
                    read_ahead(actor, *args, **kwargs)

            def work(sql: sqlite3.Connection) -> Transaction | Receipt:
                tx = _admit(sql, actor, roles)
                if tx.member == ONLOOKER:
                    raise NotAllowed("Join the room first.")
                if earlier := _earlier(tx, actor.key, name):
                    return earlier
                if roles == GM_ONLY:
                    tx.owner = ONLOOKER  # so that a GM who steps down cannot undo it as their own
                with collect_notices() as remarks:
                    act(tx, *args, **kwargs)
                tx.notices[:0] = remarks
                if tx.added:
                    tx.notices.append(f"New to the room: {listed(tx.added)}.")
                _record(tx, actor.key, name)
                return tx

            try:
                done = transact(actor.room, work)
            except Fault as fault:
                _raise_discreetly(actor, fault)
            if isinstance(done, Receipt):
                return done
            with actor.room.store.database.transaction() as sql:  # a long report is read without the lock
                return _receipt(replace(done, sql=sql), done.action, done.match, done.notices)

        return call

    return decorate


def in_common(read: Callable[Concatenate[Transaction, P], T]) -> Callable[Concatenate[Transaction, P], T]:
    """For what all but a GM see alike. It is read as by an onlooker, and so once for a whole room."""

    @wraps(read)
    def call(tx: Transaction, /, *args: P.args, **kwargs: P.kwargs) -> T:
        reader = tx.member if tx.member.is_gm else ONLOOKER
        key = (read, tx.room.id, reader.id, args, *kwargs.items())
        return once(tx.sql, key, lambda: read(tx.seen_by(reader), *args, **kwargs))

    return call


def _raise_discreetly(actor: Actor, fault: Fault) -> NoReturn:
    """The words of an exception in a game's rules may quote a secret, so they are for the GM."""
    if actor.member.is_gm:
        raise fault
    raise RulesError(f"The rules failed, so nothing was done. Tell the GM: {fault.discreet}") from fault


def _admit(sql: sqlite3.Connection, actor: Actor, roles: Roles) -> Transaction:
    room = sql.execute("SELECT revision FROM rooms WHERE id = ?", (actor.room.id,)).fetchone()
    if not room:
        raise NotFound(f"The room {quoted(actor.room.name)} is gone.")
    member = People(sql, actor.room.id).get(actor.member.id) or ONLOOKER
    if member.removed and roles != ABSENT:
        raise Absent("You have left this room, or the GM has removed you.")
    check_role(member, roles)
    return Transaction(sql, actor.room, room[0] + 1, member)


def check_role(member: Member, roles: Roles) -> None:
    if member.role not in roles:
        only = "Only the GM can do that." if roles == GM_ONLY else "Spectators can only watch."
        raise NotAllowed(f"{only} Ask the GM.")


def _earlier(tx: Transaction, key: str | None, name: str) -> Receipt | None:
    if key is None:
        return None
    row = tx.sql.execute(
        "SELECT * FROM actions INDEXED BY actions_by_key WHERE room = ? AND member = ? AND key = ? UNION ALL "
        "SELECT * FROM actions INDEXED BY actions_by_owners_key WHERE room = ? AND owner = ? AND key = ?",
        (tx.room.id, tx.member.id, key) * 2,
    ).fetchone()
    if row is None:
        return None
    if row["name"] != name:
        raise InputError(f"The key {quoted(key)} was used for another action. Give each its own.")
    return _receipt(tx, row["id"], row["match"], json.loads(row["notices"]), repeated=True)


def _record(tx: Transaction, key: str | None, name: str) -> None:
    tx.sql.execute("UPDATE rooms SET revision = ? WHERE id = ?", (tx.action, tx.room.id))
    tx.sql.execute(
        "INSERT INTO actions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            tx.room.id, tx.action, tx.member.id, key, name, tx.summary, tx.match, tx.token,
            tx.revealed, json.dumps(tx.notices), (tx.owner or tx.member).id,
        ),
    )  # fmt: skip
    if tx.action % PRUNE_EVERY == 0:
        tx.sql.execute(
            "DELETE FROM changes WHERE room = :room AND abs(action) <= (SELECT id FROM actions "
            "WHERE room = :room AND token IS NULL ORDER BY id DESC LIMIT 1 OFFSET :kept)",
            {"room": tx.room.id, "kept": MOST_UNDOABLE},
        )


def _receipt(
    tx: Transaction, action: int, match: int | None, notices: list[str], repeated: bool = False
) -> Receipt:
    entries = read_entries(tx.sql, tx.room.id, tx.member, action=action)
    return Receipt(action, match, tuple(entries), tuple(notices), repeated)
