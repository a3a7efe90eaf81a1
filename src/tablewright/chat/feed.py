"""Posts a room's public log in its channel, whoever caused it, and keeps each game's board up to date.

The room remembers the last entry posted, so what happened while the bot was away is posted when it is back.
"""

import asyncio
import json
import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby

import discord

from tablewright.chat.boards import board
from tablewright.chat.channels import BOARDS, POSTED, WHISPERED, gm_users
from tablewright.chat.posts import Post, as_message, lines_of, pages
from tablewright.kit import Tone, line
from tablewright.rooms import Audience, Entry, Room, log, views

MOST_ENTRIES = 2000  # in one go
MOST_REPORTS = 5  # a longer backlog is run together, so as not to flood the channel
PAUSE = 30  # seconds to leave a channel alone after Discord refuses a post
DOCUMENTS = {"announcement": "rules.md", "reveal": "reveal.txt"}  # the kinds of entry that come with a file

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class News:
    """What a room has for its channel, at one moment."""

    revision: int | None  # None if there is more to come
    entries: Sequence[Entry]
    boards: dict[int, Post]  # by game in progress
    messages: dict[int, int]  # by game: the message that holds its board

    @classmethod
    def read(cls, room: Room) -> "News":
        entries = log.after(room.onlooker(), int(room.link(POSTED) or 0), most=MOST_ENTRIES)
        seen = views.room(room.onlooker())
        last = entries[-1].id if entries else int(room.link(POSTED) or 0)
        return cls(
            None if log.after(room.onlooker(), last, most=1) else seen.revision,
            entries,
            {game.id: board(game) for game in seen.running if not game.is_check},
            {int(game): message for game, message in json.loads(room.link(BOARDS) or "{}").items()},
        )


@dataclass
class Feed:
    """One room's. It reads as an onlooker, so nothing private can reach the channel through it."""

    client: discord.Client
    room: Room
    channel: discord.PartialMessageable
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    replied: set[int] = field(default_factory=set)  # actions that a command's own reply has shown
    revision: int | None = None  # that the channel is up to date with
    paused_until: float = 0
    shown: dict[int, Post] = field(default_factory=dict)  # by message: its board as last sent

    def behind(self, revision: int) -> bool:
        return revision != self.revision and not self.lock.locked() and time.monotonic() >= self.paused_until

    async def catch_up(self, bump: int | None = None) -> bool:
        """Whether Discord took it all. The board of game `bump` is posted afresh."""
        async with self.lock:
            await self._whisper()
            news = await asyncio.to_thread(News.read, self.room)
            try:
                await self._post(news, bump)
            except discord.HTTPException as error:
                logger.warning("Cannot post in channel %s: %s", self.channel.id, error)
                self.paused_until = time.monotonic() + PAUSE
                return False
            self.revision = news.revision
            return True

    async def _post(self, news: News, bump: int | None) -> None:
        reports = _reports([each for each in news.entries if each.action not in self.replied and each.lines])
        latest = {report[-1].match: report for report in reports}
        for report in reports:
            *early, last = pages(lines_of(report))
            for page in early:
                await self.channel.send(**as_message(Post(page)))
            game, files = report[-1].match, _documents(report)
            if game in news.boards and latest[game] is report:
                await self._move_board(news, game, replace(news.boards[game], lines=last, files=files))
            else:
                await self.channel.send(**as_message(Post(last, files=files)))
            await self._remember(POSTED, report[-1].id)
        if news.entries:
            await self._remember(POSTED, news.entries[-1].id)
            self.replied = {action for action in self.replied if action >= news.entries[-1].action}
        for game in news.messages.keys() - news.boards.keys():
            await self._retire(news, game)
        for game, post in news.boards.items():
            if game == bump or not await self._update(news.messages.get(game), post):
                await self._move_board(
                    news, game, replace(post, lines=[line(Tone.FAINT("As things stand:"))])
                )

    async def _move_board(self, news: News, game: int, post: Post) -> None:
        """The board rides on the latest report, so the buttons are always at the foot of the story."""
        message = await self.channel.send(**as_message(post))
        await self._retire(news, game)
        news.messages[game], self.shown[message.id] = message.id, news.boards[game]
        await self._remember(BOARDS, news.messages)

    async def _retire(self, news: News, game: int) -> None:
        if old := news.messages.pop(game, None):
            self.shown.pop(old, None)
            with suppress(discord.NotFound):
                await self.channel.get_partial_message(old).edit(embeds=[], view=None)
            await self._remember(BOARDS, news.messages)

    async def _update(self, message: int | None, post: Post) -> bool:
        """Whether the board is still there."""
        if message is None:
            return False
        if self.shown.get(message) != post:
            parts = {name: part for name, part in as_message(post).items() if name in ("embeds", "view")}
            try:
                await self.channel.get_partial_message(message).edit(**parts)
            except discord.NotFound:
                return False
            self.shown[message] = post
        return True

    async def _whisper(self) -> None:
        """Send the GMs what others have done for their eyes, such as a blind roll. `/log` has it too."""
        for user, entries in (await asyncio.to_thread(_take_secrets, self.room)).items():
            heading = line(Tone.FAINT(f"For the GM of {self.room.name}"))
            with suppress(discord.HTTPException):  # their direct messages may be closed
                direct = await self.client.create_dm(discord.Object(user))
                await direct.send(**as_message(Post([heading, *lines_of(entries)])))

    async def _remember(self, link: str, value: object) -> None:
        await asyncio.to_thread(self.room.set_link, link, json.dumps(value))


def _reports(entries: Sequence[Entry]) -> list[list[Entry]]:
    runs = [list(run) for _, run in groupby(entries, lambda entry: entry.match)]
    early, late = runs[: 1 - MOST_REPORTS], runs[1 - MOST_REPORTS :]
    return [report for report in ([entry for each in early for entry in each], *late) if report]


def _documents(report: Sequence[Entry]) -> dict[str, bytes]:
    return {DOCUMENTS[each.kind]: each.event["text"].encode() for each in report if each.kind in DOCUMENTS}


def _take_secrets(room: Room) -> dict[int, list[Entry]]:
    """By Discord user. A GM has already had the reply to what they did themselves."""
    unread = log.after(room.gm(), int(room.link(WHISPERED) or 0))
    if unread:
        room.set_link(WHISPERED, str(unread[-1].id))
    secrets = [entry for entry in unread if entry.audience in (Audience.GM, Audience.BLIND) and entry.lines]
    gms = gm_users(room) if secrets else {}
    found = {user: [entry for entry in secrets if entry.author != name] for name, user in gms.items()}
    return {user: entries for user, entries in found.items() if entries}
