"""A message as plain data, and how it is fitted to Discord: summarised, with the whole of it attached."""

import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import discord

from tablewright.chat import limits
from tablewright.chat.controls import Row, as_view
from tablewright.chat.limits import clip, length
from tablewright.chat.markdown import fit, markdown
from tablewright.kit import Line, Tone, line
from tablewright.kit.markdown import escape
from tablewright.rooms import Entry

COLOUR = 0x0072B2
CHART = "odds.png"
WHOLE = "in-full.txt"
SHORTEST_FIELD = 200
MOST_PAGES = 3


@dataclass(frozen=True)
class Field:
    name: str
    lines: Sequence[Line]
    inline: bool = False


@dataclass(frozen=True)
class Card:
    """An embed."""

    title: str
    lines: Sequence[Line] = ()
    fields: Sequence[Field] = ()
    closes: float | None = None  # a deadline, which each reader sees in their own time
    chart: bytes | None = None
    url: str | None = None  # shown in full, since Discord refuses some addresses as a title's link


@dataclass(frozen=True)
class Post:
    lines: Sequence[Line] = ()
    card: Card | None = None
    rows: Sequence[Row] = ()
    files: dict[str, bytes] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.lines or self.card or self.files)


def say(*parts: object) -> Post:
    return Post([line(*parts)])


def lines_of(entries: Iterable[Entry]) -> list[Line]:
    return [line(Tone.DROPPED(each)) if entry.undone else each for entry in entries for each in entry.lines]


def pages(lines: Sequence[Line]) -> list[Sequence[Line]]:
    """A report as a few messages. What is longer still all goes on the last, which will attach it."""
    found: list[list[Line]] = [[]]
    used = 0
    for each in lines:
        size = length(markdown(each)) + 1
        if used and used + size > limits.MESSAGE and len(found) < MOST_PAGES:
            found.append([])
            used = 0
        found[-1].append(each)
        used += size
    return [page for page in found if any(str(each).strip() for each in page)] or [[]]


def as_message(post: Post) -> dict[str, Any]:
    """The arguments of discord.py's `send`."""
    content, whole = fit(post.lines, limits.MESSAGE)
    embeds, files = [], dict(post.files)
    if post.card:
        embed, all_shown = as_embed(post.card)
        embeds, whole = [embed], whole and all_shown
        if post.card.chart:
            files[CHART] = post.card.chart
    if not whole:
        files[WHOLE] = "\n".join(_plain(post)).encode("utf-8", "replace")[: limits.UPLOAD]
    return {
        "content": content or ("" if embeds or files else "…"),  # Discord refuses an empty message
        "embeds": embeds,
        "files": [discord.File(io.BytesIO(data), name) for name, data in files.items()],
        "view": as_view(post.rows),
        "allowed_mentions": discord.AllowedMentions.none(),
    }


def as_embed(card: Card) -> tuple[discord.Embed, bool]:
    """The embed, and whether all of the card is in it."""
    foot = f"\nCloses <t:{card.closes:.0f}:R>, on <t:{card.closes:.0f}:f>." if card.closes else ""
    foot += f"\n<{card.url}>" if card.url else ""
    text, whole = fit(card.lines, limits.DESCRIPTION - len(foot))
    title = _name(card.title)
    embed = discord.Embed(title=title, description=text + foot, colour=COLOUR)
    room = limits.EMBEDS - length(title + text + foot)
    for each in card.fields[: limits.FIELDS]:
        name = _name(each.name)
        if (room := room - length(name)) < SHORTEST_FIELD:
            break
        text, all_shown = fit(each.lines, min(room, limits.FIELD))
        embed.add_field(name=name, value=text or "–", inline=each.inline)
        room, whole = room - length(text or "–"), whole and all_shown
    if card.chart:
        embed.set_image(url=f"attachment://{CHART}")
    return embed, whole and len(embed.fields) == len(card.fields)


def _name(text: str) -> str:
    return escape(clip(" ".join(text.split()), limits.TITLE // 2)) or "–"  # escaping may double it


def _plain(post: Post) -> Iterator[str]:
    yield from map(str, post.lines)
    if post.card:
        yield from (post.card.title, *map(str, post.card.lines))
        for each in post.card.fields:
            yield from ("", each.name, *map(str, each.lines))
