"""Taking an action back, and putting it back. The log keeps its entries, marked, and says who did it.

The table `changes` has each record as it was before each action that stands. For one that has been undone, it
has under minus its number what the undoing left and found, and who undid it.
"""

import json
import sqlite3
from contextlib import suppress
from dataclasses import dataclass

from tablewright.engine.codec import decode, encode
from tablewright.kit import InputError, Tone, counted, line
from tablewright.kit.extension import Audience, NotAllowed
from tablewright.rooms.errors import Stale
from tablewright.rooms.playing.matches import ANSWERS, MATCHES, RUNNING, SAVES, Match, load, running
from tablewright.rooms.playing.play import A_CHOICE
from tablewright.rooms.playing.progress import renew_deadline
from tablewright.rooms.storage import exports
from tablewright.rooms.storage.entries import read_entries
from tablewright.rooms.transaction import MEMBER, PLAYERS, Transaction, action, reading

UNDONE_BY = "undone-by"
MOST_LINES = 4
# Who alone was told of action `a`, if it was private. The roller of a blind roll is told in private too.
SOLE_READER = (
    "(SELECT max(CASE audience WHEN 'private' THEN reader END) FROM entries INDEXED BY entries_by_action "
    "WHERE room = a.room AND action = a.id GROUP BY action HAVING min(audience IN ('private', 'seat')))"
)
LATER = "FROM changes INDEXED BY changes_by_record WHERE room = ? AND shelf = {} AND key = {} AND action > ?"

Image = str | None  # a record as JSON, or its absence


@dataclass(frozen=True)
class Undoable:
    action: int
    summary: str
    obstacle: str  # why this member cannot undo or redo it now; empty if they can
    lines: tuple[str, ...]  # what would go, or come back


@dataclass(frozen=True)
class _Change:
    shelf: str
    key: int
    old: Image
    new: Image
    later: dict[int, Image]  # what it was before each later action, had this change come first
    now: Image  # likewise


@reading(PLAYERS)
def history(tx: Transaction, most: int = 10, *, undone: bool = False) -> list[Undoable]:
    """The latest actions that stand, or else that are `undone`: a player's own, or all that the GM saw."""
    found = []
    for row in _actions(tx, undone, most):
        try:
            obstacle = "" if _changes(tx, row, undone) else "It changed nothing."
        except InputError as error:
            obstacle = str(error)
        found.append(Undoable(row["id"], row["summary"], obstacle, _gist(tx, row, undone)))
    return found


@action(PLAYERS)
def undo(tx: Transaction, action: int | None = None) -> None:
    """Undo the first action of `history`, or the one with that number, if nothing since builds on it.

    A player may, until something random or hidden has come out of it. Sealed answers to a stage that is
    undone go with it. What was private is its maker's alone to undo.
    """
    _turn(tx, action, undone=False)


@action(PLAYERS)
def redo(tx: Transaction, action: int | None = None) -> None:
    """Put back what was last undone, dice and all. A player may only if it was they who undid it."""
    _turn(tx, action, undone=True)


def _turn(tx: Transaction, id: int | None, undone: bool) -> None:
    verb = "redo" if undone else "undo"
    row = next(iter(_actions(tx, undone, 1, id)), None)
    if row is None:
        whose = "" if tx.member.is_gm else " of yours"
        raise InputError(f"There is nothing{whose} to {verb}{'' if id is None else ' there'}.")
    changes, id, gist = _changes(tx, row, undone), row["id"], _gist(tx, row, undone)
    tx.sql.execute("DELETE FROM changes WHERE room = ? AND action IN (?, ?)", (tx.room.id, id, -id))
    kept: list[tuple[int, str, int, Image]] = [] if undone else [(-id, UNDONE_BY, tx.member.id, None)]
    for it in changes:
        own = (id, it.old) if undone else (-id, json.dumps([it.new, it.old]))
        kept += [(number, it.shelf, it.key, data) for number, data in (own, *it.later.items())]
        if it.shelf != MEMBER:
            tx.write(it.shelf, it.key, it.now)
    tx.sql.executemany("REPLACE INTO changes VALUES (?, ?, ?, ?, ?)", [(tx.room.id, *it) for it in kept])
    _restore_members(tx, changes)
    _check_games(tx, id, changes)
    query = "UPDATE entries SET undone = ? WHERE room = ? AND action = ?"
    tx.sql.execute(query, (not undone, tx.room.id, id))
    tx.match = row["match"]
    if match := row["match"] and tx.get(MATCHES, row["match"]):
        renew_deadline(tx, match)
    after = Tone.BAD(" Its result had been seen.") if row["revealed"] and not undone else ""
    words = line(tx.name, f" {verb}es {row['summary']}.", after)
    audience, reader = _witnesses(tx, row)
    tx.log(verb, words, {"action": id}, audience, reader)
    tx.notices += [str(words)] * (not audience.reaches(tx.member, reader))
    tx.notices += [f"{'Put' if undone else 'Taken'} back: {first}" for first in gist[:1]]


def _restore_members(tx: Transaction, changes: list[_Change]) -> None:
    members = {it.key: json.loads(it.now or "{}") for it in changes if it.shelf == MEMBER}
    # A secret is let go before another seat takes it.
    for id, columns in sorted(members.items(), key=lambda pair: bool(pair[1].get("secret_hash"))):
        tx.people.update(id, **columns)
    if members and not tx.people.has_gm():
        raise InputError("That would leave the room with no GM. Make someone else a GM first.")


def _check_games(tx: Transaction, id: int, changes: list[_Change]) -> None:
    """No table may be left waiting for someone who has gone, nor a game come back beside a later one."""
    resumed = {it.key for it in changes if it.shelf == RUNNING.name and it.now and not it.old}
    changed = {it.key for it in changes if it.shelf == MEMBER}
    query = f"SELECT 1 {LATER.format('?', '?')} AND data IS NULL"
    reopened = f"SELECT 1 {LATER.format('?', '?')} AND action < 0"  # by undoing what came before `id`
    games = running(tx)
    for match in games:
        save = tx.get(SAVES, match.id)
        ids = [it for it in (save.seats if save else ()) if it and (match.id in resumed or it in changed)]
        gone = next((it for it in map(tx.people.get, ids) if it and not it.plays), None)
        if gone and not load(tx, match).by_post:
            if match.id in resumed:
                raise Stale(f"{gone.name} had a seat in {match.title}. Make them a player again first.")
            raise Stale(f"{gone.name} has since taken a seat in {match.title}. Remove them instead.")
        is_later = (
            not match.is_check and tx.sql.execute(query, (tx.room.id, RUNNING.name, match.id, id)).fetchone()
        )
        others_resumed = any(it.id in resumed - {match.id} and not it.is_check for it in games)
        if is_later and others_resumed:
            raise Stale(f"{match.title} has been started since. Abandon it first.")
        was_reopened = tx.sql.execute(reopened, (tx.room.id, RUNNING.name, match.id, -id)).fetchone()
        if was_reopened and not match.is_check and others_resumed:
            raise Stale(f"{match.title} has been brought back since. Abandon it first.")


def _may_show_a_secret(tx: Transaction, match: Match) -> bool:
    """A call in poker draws nothing, and yet it shows the other hand."""
    with suppress(InputError):
        loaded = load(tx, match)
        if match.is_check or (loaded.game.extension.safe_to_undo and not match.over):
            return False
        return loaded.has_secrets
    return True


def _witnesses(tx: Transaction, row: sqlite3.Row) -> tuple[Audience, int | None]:
    """Who is told of an undo: everyone, unless the action was a secret. That a seat has chosen is none."""
    told = tx.sql.execute(
        "SELECT audience, reader FROM entries INDEXED BY entries_by_action WHERE room = ? AND action = ? "
        "AND audience != 'seat' ORDER BY audience = 'public' DESC, id LIMIT 1",
        (tx.room.id, row["id"]),
    ).fetchone()
    return (Audience(told[0]), told[1]) if told else (Audience.PUBLIC, None)


def _actions(tx: Transaction, undone: bool, most: int, id: int | None = None) -> list[sqlite3.Row]:
    if undone:
        source = "changes c CROSS JOIN actions a ON a.room = c.room AND a.id = -c.action"
        where, order, whose = f"c.room = :room AND c.action < 0 AND shelf = '{UNDONE_BY}'", "c.rowid", "c.key"
    else:
        source, order, whose = "actions a", "id", "owner"
        where = (
            "room = :room AND id >= (SELECT min(action) FROM changes WHERE room = :room AND action > 0) "
            "AND EXISTS (SELECT 1 FROM changes c WHERE c.room = a.room AND c.action = a.id)"
        )
    where += f" AND {whose} = :me" * (not tx.member.is_gm) + " AND id = :id" * (id is not None)
    return tx.sql.execute(
        f"SELECT a.*, {SOLE_READER} AS sole_reader FROM {source} WHERE {where} "
        f"AND coalesce(sole_reader = :me, 1) ORDER BY {order} DESC LIMIT :most",
        {"room": tx.room.id, "me": tx.member.id, "id": id and min(abs(id), 2**62), "most": most},
    ).fetchall()


def _gist(tx: Transaction, row: sqlite3.Row, undone: bool) -> tuple[str, ...]:
    entries = read_entries(tx.sql, tx.room.id, tx.member, action=row["id"], most=10 * MOST_LINES)
    lines = [" ".join(str(words).split()) for entry in entries for words in entry.lines]
    if len(lines) > MOST_LINES:  # a roll's result comes last
        lines[2:-2] = ["…"]
    if not (undone or row["token"]) and (match := tx.get(MATCHES, row["match"] or 0)):
        query = "SELECT data FROM changes WHERE room = ? AND action = ? AND shelf = ? AND key = ?"
        before = tx.sql.execute(query, (tx.room.id, row["id"], MATCHES.name, match.id)).fetchone()
        sealed = before and match.token not in (before[0] or "") and [*tx.items(ANSWERS.of(match.token))]
        lines += [f"And {counted(len(sealed), 'sealed choice')} made since."] if sealed else []
    return tuple(lines)


def _changes(tx: Transaction, row: sqlite3.Row, undone: bool) -> list[_Change]:
    """What undoing the action would write, or redoing it if it is `undone`. Raises why it cannot be done."""
    id, match = row["id"], tx.get(MATCHES, row["match"] or 0)
    if row["revealed"] and not tx.member.is_gm and not row["sole_reader"]:
        raise NotAllowed("Something random or hidden has been revealed since, so only the GM can undo that.")
    is_move = row["summary"].startswith(A_CHOICE) and not (row["token"] or undone)
    if is_move and match and not tx.member.is_gm and _may_show_a_secret(tx, match):
        raise NotAllowed("That move may have shown one of the game's secrets, so only the GM can undo it.")
    if row["token"] and (match is None or match.token != row["token"]):
        way = "Undo its close first" if tx.member.is_gm and not undone else "Ask the GM"
        raise Stale(f"That stage has closed. {way}.")
    if (
        undone
        and row["match"]
        and not row["token"]
        and (since := _overtaking(tx, id, match.token if match else ""))
    ):
        raise _gone_on(tx, since)
    stored = tx.sql.execute(
        f"SELECT shelf, key, data, (SELECT max(action) {LATER.format('c.shelf', 'c.key')}), "
        "(SELECT data FROM records WHERE room = c.room AND shelf = c.shelf AND key = c.key) "
        "FROM changes c WHERE room = ? AND action = ? AND shelf != ?",
        (tx.room.id, id, tx.room.id, -id if undone else id, UNDONE_BY),
    ).fetchall()
    found = []
    for shelf, key, data, last, now in stored:
        records = exports.declared_records().get(shelf.partition("/")[0])
        if last and not (records and records.rebase):
            raise _gone_on(tx, max(it[3] or 0 for it in stored))
        query = f"SELECT action, data {LATER.format('?', '?')} ORDER BY action"
        later = dict(tx.sql.execute(query, (tx.room.id, shelf, key, id)).fetchall()) if last else {}
        old, new = json.loads(data) if undone else (None, data)
        now = json.dumps(tx.people.columns(key, json.loads(new))) if shelf == MEMBER else now
        first, *_ = images = [*later.values(), now]
        try:
            *earlier, now = [_rebased(shelf, old if undone else first, new, it) for it in images]
        except Stale:
            raise _gone_on(tx, last) from None
        found.append(
            _Change(shelf, key, first, (*earlier, now)[0], dict(zip(later, earlier, strict=True)), now)
        )
    return found


def _rebased(shelf: str, old: Image, new: Image, image: Image) -> Image:
    if image == old:
        return new
    records = exports.declared_records().get(shelf.partition("/")[0])
    if records and records.rebase and image:
        read = (it and decode(json.loads(it), records.record_type) for it in (old, new, image))
        if (merged := records.rebase(*read)) is not None:
            return json.dumps(encode(merged, records.record_type))
    raise Stale


def _overtaking(tx: Transaction, id: int, token: str) -> int | None:
    """A later choice in the open stage, or a change of players: a move made without them must not return."""
    found: int | None = tx.sql.execute(
        "SELECT max(action) FROM changes WHERE room = ? AND action > ? AND (shelf = ? OR shelf = ? "
        "AND (json_extract(data, '$.removed') = 0 OR json_extract(data, '$.role') NOT NULL))",
        (tx.room.id, id, ANSWERS.of(token).name, MEMBER),
    ).fetchone()[0]
    return found


def _gone_on(tx: Transaction, later: int | None) -> Stale:
    otherwise = "Change it by hand" if tx.member.is_gm else "Ask the GM"
    way = next((f"Undo {row['summary']} first" for row in _actions(tx, False, 1, later or 0)), otherwise)
    return Stale(f"Play has gone on from there. {way}.")
