"""Reading the log, and writing in it."""

from tablewright.kit import InputError, line
from tablewright.kit.extension import Audience, Entry, Records
from tablewright.kit.names import clean_text
from tablewright.rooms.storage.entries import read_entries
from tablewright.rooms.transaction import ANYONE, PLAYERS, Transaction, action, reading

NOTES = Records("note", bool)  # always empty: a note changes nothing, but has a place in the undo history


@reading(ANYONE)
def after(tx: Transaction, id: int = 0, *, most: int | None = None, match: int | None = None) -> list[Entry]:
    """The reader's entries after entry `id`, oldest first. Call it when `Room.revision` grows.

    An entry of kind "undo" or "redo" names, in `event["action"]`, the action whose entries it has marked.
    """
    return read_entries(tx.sql, tx.room.id, tx.member, after=id, most=most, match=match)


@reading(ANYONE)
def latest(
    tx: Transaction,
    most: int = 50,
    *,
    before: int | None = None,
    match: int | None = None,
    kind: str | None = None,
    standing: bool = False,
) -> list[Entry]:
    """The reader's last entries, or the last `before` an entry, oldest first. `standing` skips the undone."""
    return read_entries(
        tx.sql, tx.room.id, tx.member, before=before, most=most, newest=True, match=match, kind=kind,
        undone=0 if standing else None,
    )  # fmt: skip


@reading(ANYONE)
def of_action(tx: Transaction, action: int) -> list[Entry]:
    """What the reader may see of one action. Read as `Room.onlooker`, it is fit to post in a channel."""
    return read_entries(tx.sql, tx.room.id, tx.member, action=action)


@action(PLAYERS)
def note(tx: Transaction, text: str, audience: Audience = Audience.PUBLIC) -> None:
    """Write in the log."""
    if not (text := clean_text(text, "note")):
        raise InputError("The note is empty. Write something.")
    tx.put(NOTES, tx.action, None)
    tx.summary = f"a note by {tx.member.name}"
    first, *rest = text.splitlines()
    tx.log("note", [line(tx.name, ": ", first), *map(line, rest)], {"text": text}, audience, tx.member.id)
