"""The log as a document, holding what its reader may see. Users' text stays text in either form."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime

from tablewright.kit import Line, Span, Tone
from tablewright.kit.spreadsheet import write_csv
from tablewright.rooms import log
from tablewright.rooms.entries import Audience, Entry
from tablewright.rooms.store import Actor

SECRECY = {
    Audience.GM: "to the GM",
    Audience.BLIND: "blind",
    Audience.PRIVATE: "private",
    Audience.SEAT: "one seat only",
}
MARKS = {
    Tone.STRONG: "**",
    Tone.GOOD: "**",
    Tone.BAD: "**",
    Tone.HIT: "**",
    Tone.LORE: "*",
    Tone.DROPPED: "~~",
}
MARKUP = re.compile(r"[\\`*_\[\]<>|~#&$]|:(?=//)")
LIST_MARK = re.compile(r"^(\d*)([-+=.)])")


def as_csv(actor: Actor) -> bytes:
    rows = (
        (it.id, when(it.time), it.author, it.audience.value, it.match, it.kind, int(it.undone), it.text)
        for it in log.after(actor)
    )
    return write_csv([("entry", "time", "by", "audience", "game", "kind", "undone", "text"), *rows])


def as_markdown(actor: Actor) -> str:
    return "\n\n".join([f"# {escaped(actor.room.name)}", *_blocks(log.after(actor))]) + "\n"


def remarks(entry: Entry) -> str:
    """What a reader should know about an entry besides its words."""
    return ", ".join(filter(None, (SECRECY.get(entry.audience), "undone" * entry.undone)))


def when(time: float) -> str:
    return datetime.fromtimestamp(time, UTC).strftime("%Y-%m-%d %H:%M:%S UTC")


def escaped(text: str) -> str:
    r"""`text` as Markdown that formats, links and mentions nothing.

    >>> escaped("<b> @everyone")
    '\\<b\\> @\u200beveryone'
    """
    return MARKUP.sub(r"\\\g<0>", " ".join(text.splitlines())).replace("@", "@\u200b")


def _blocks(entries: list[Entry]) -> Iterator[str]:
    day = ""
    for entry in entries:
        if day != (day := when(entry.time)[:10]):
            yield f"## {day}"
        if lines := [text for each in entry.lines if (text := _line(each))]:
            yield "  \n".join(lines) + (f" *({remarks(entry)})*" if remarks(entry) else "")


def _line(words: Line) -> str:
    text = LIST_MARK.sub(r"\1\\\2", "".join(map(_span, words.spans)).strip())
    return f"### {text}" if text and words.spans[0].tone is Tone.HEADING else text


def _span(span: Span) -> str:
    text, mark = escaped(span.text), MARKS.get(span.tone, "")
    return text.replace(text.strip(), mark + text.strip() + mark, 1) if text.strip() else text
