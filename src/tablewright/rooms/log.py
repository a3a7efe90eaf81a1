"""Reading the log, and writing in it."""

from functools import partial

from tablewright.kit import InputError, line
from tablewright.rooms.database import in_a_moment, once
from tablewright.rooms.entries import Audience, Entry, read_entries
from tablewright.rooms.shelves import Shelf
from tablewright.rooms.text import clean_text
from tablewright.rooms.visit import ANYONE, PLAYERS, Visit, action, reading

NOTES = Shelf("note", bool)  # always empty: a note changes nothing, but has a place in the undo history


@reading(ANYONE)
def after(visit: Visit, id: int = 0, *, most: int | None = None, match: int | None = None) -> list[Entry]:
    """The reader's entries after entry `id`, oldest first. Call it when `Room.revision` grows.

    An entry of kind "undo" names, in `event["action"]`, the action whose entries are now `undone`.
    """
    read = partial(read_entries, visit.sql, visit.room.id, after=id, most=most, match=match)
    if most is not None and in_a_moment(visit.sql):
        # A whole room asks for the same few entries.
        everything = once(visit.sql, (after, visit.room.id, id, most, match), lambda: read(None))
        if len(everything) < most:
            return [each for each in everything if each.audience.reaches(visit.member, each.reader)]
    return read(visit.member)


@reading(ANYONE)
def latest(
    visit: Visit,
    most: int = 50,
    *,
    before: int | None = None,
    match: int | None = None,
    kind: str | None = None,
    standing: bool = False,
) -> list[Entry]:
    """The reader's last entries, or the last `before` an entry, oldest first. `standing` skips the undone."""
    return read_entries(
        visit.sql, visit.room.id, visit.member, before=before, most=most, newest=True, match=match, kind=kind,
        undone=0 if standing else None,
    )  # fmt: skip


@reading(ANYONE)
def of_action(visit: Visit, action: int) -> list[Entry]:
    """What the reader may see of one action. Read as `Room.onlooker`, it is fit to post in a channel."""
    return read_entries(visit.sql, visit.room.id, visit.member, action=action)


@action(PLAYERS)
def note(visit: Visit, text: str, audience: Audience = Audience.PUBLIC) -> None:
    """Write in the log."""
    if not (text := clean_text(text, "note")):
        raise InputError("The note is empty. Write something.")
    NOTES.put(visit, visit.action, None)
    visit.summary = f"a note by {visit.member.name}"
    first, *rest = text.splitlines()
    visit.log(
        "note", [line(visit.name, ": ", first), *map(line, rest)], {"text": text}, audience, visit.member.id
    )
