"""Keeps every open page up to date, by server-sent events."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass, field
from typing import Any, TypeVar

from fastapi import HTTPException
from pydantic_core import to_json

from tablewright.kit import InputError
from tablewright.lab.pondering import THREADS
from tablewright.rooms import Actor, Room, Store, deadlines
from tablewright.rooms.storage.memory import Memory

T = TypeVar("T")

MOST_STREAMS = 2_000
MOST_IN_ROOM = 500
MOST_FOR_MEMBER = 8
MOST_UNSENT = 50  # a page that is further behind is cut off, and starts afresh when it reconnects
TOLD_TOGETHER = 20  # pages of a large room
PROMPT_SECONDS = 0.05
ASIDE_SECONDS = 0.025
HEAVY_SECONDS = 0.025  # to draw one page
POLL_SECONDS = 0.4
BUSY_ROOMS = 8  # with pages open
HEARTBEAT_SECONDS = 15
HEARTBEAT, END = b":\n\n", b""

logger = logging.getLogger("tablewright")


@dataclass(eq=False)
class Watcher:
    """One open stream, and what it has been sent."""

    actor: Actor
    secret_hash: str = field(repr=False)
    news: "News"
    entry: int | None = None  # the last of the log
    regions: Mapping[str, str] = field(default_factory=dict)  # the HTML of each part of the page
    unsent: asyncio.Queue[bytes] = field(default_factory=asyncio.Queue)

    def send(self, message: bytes | None) -> None:
        if message is not None and self.unsent.qsize() <= MOST_UNSENT:
            self.unsent.put_nowait(message if self.unsent.qsize() < MOST_UNSENT else END)


@dataclass
class Round:
    """One telling of a room's news."""

    here: frozenset[int]  # the members with a stream open
    revision: int


News = Callable[[Watcher, Round], dict[str, Any]]  # what a watcher has yet to hear


@dataclass
class Channel:
    room: Room
    watchers: list[Watcher] = field(default_factory=list)
    memory: Memory = field(default_factory=Memory)
    revision: int = -1
    stirred: bool = False
    is_heavy: bool = True  # until a page has been drawn quickly
    telling: asyncio.Task[None] | None = None

    @property
    def here(self) -> frozenset[int]:
        return frozenset(watcher.actor.member.id for watcher in self.watchers)

    def stir(self) -> None:
        """Changes that come while the room is being told are told together, next."""
        self.stirred = True
        if self.telling is None or self.telling.done():
            self.telling = asyncio.create_task(self._tell())

    def close(self) -> None:
        if self.telling:
            self.telling.cancel()

    async def _tell(self) -> None:
        while self.stirred and self.watchers:
            self.stirred, untold = False, list(self.watchers)
            with suppress(InputError):
                self.revision = self.room.revision()
            round = Round(self.here, self.revision)
            # A small room is told at once: reading never waits for a lock, and threads that share the
            # interpreter slow each other down. What takes longer must not hold up the other rooms.
            until = time.perf_counter() + PROMPT_SECONDS
            with self.room.store.database.moment(self.memory):
                while untold and time.perf_counter() < until and not self.is_heavy:
                    watcher = untold.pop()
                    watcher.send(self._message(watcher, round))
            for start in range(0, len(untold), TOLD_TOGETHER):
                group = untold[start : start + TOLD_TOGETHER]
                messages = await asyncio.to_thread(self._messages, group, round)
                for watcher, message in zip(group, messages, strict=True):
                    watcher.send(message)

    def _messages(self, watchers: Sequence[Watcher], round: Round) -> list[bytes | None]:
        with self.room.store.database.moment(self.memory):
            return [self._message(watcher, round) for watcher in watchers]

    def _message(self, watcher: Watcher, round: Round) -> bytes | None:
        start = time.perf_counter()
        try:
            if not watcher.actor.holds(watcher.secret_hash):  # the seat has changed hands
                return END
            news = watcher.news(watcher, round)
            message = b"data: %b\n\n" % to_json(news) if news else None
        except InputError:
            return END  # it is told why when it reconnects
        except Exception:
            logger.exception("A room could not be drawn.")
            return END
        self.is_heavy = time.perf_counter() - start > HEAVY_SECONDS
        return message


class Hub:
    def __init__(self, store: Store) -> None:
        self.store, self.threads = store, ThreadPoolExecutor(THREADS)
        self._channels: dict[int, Channel] = {}
        self.open_rooms = self._channels.keys()
        self._closed = False

    async def promptly(self, work: Callable[[], T]) -> T:
        """`work` in a thread. The loop stands aside for a moment, as two that take turns run much slower."""
        done = self.threads.submit(copy_context().run, work)
        wait([done], ASIDE_SECONDS)
        return done.result() if done.done() else await asyncio.wrap_future(done)

    def here(self, room: int) -> frozenset[int]:
        return self._channels[room].here if room in self._channels else frozenset()

    def stir(self, room: int) -> None:
        if room in self._channels:
            self._channels[room].stir()

    def admit(self, actor: Actor) -> None:
        """Make room for a member's stream, or refuse it."""
        in_room = self._channels[actor.room.id].watchers if actor.room.id in self._channels else []
        in_all = sum(len(channel.watchers) for channel in self._channels.values())
        for where, count, most in [("a room", len(in_room), MOST_IN_ROOM), ("all", in_all, MOST_STREAMS)]:
            if count >= most:
                message = (
                    f"This table is at its limit of {most:,} open pages in {where}. Wait for one to close."
                )
                raise HTTPException(429, message, {"Retry-After": "5"})
        # A phone that lost its signal leaves dead streams behind, which must not keep it out.
        own = [watcher for watcher in in_room if watcher.actor.member.id == actor.member.id]
        for oldest in own[: 1 - MOST_FOR_MEMBER]:
            oldest.send(END)

    async def stream(self, watcher: Watcher) -> AsyncGenerator[bytes]:
        room = watcher.actor.room
        channel = self._channels.setdefault(room.id, Channel(room))
        channel.watchers.append(watcher)
        channel.stir()
        try:
            while not self._closed and (message := await watcher.unsent.get()) != END:
                yield message
        finally:
            channel.watchers.remove(watcher)
            channel.stir()
            if not channel.watchers:
                channel.close()
                del self._channels[room.id]

    async def keep_watch(self) -> None:
        """Notice what other processes do, close stages whose time has come, and keep streams alive."""
        while True:
            for _ in range(round(HEARTBEAT_SECONDS / POLL_SECONDS)):
                await asyncio.sleep(POLL_SECONDS)
                self.store.database.lag = POLL_SECONDS if len(self._channels) >= BUSY_ROOMS else 0
                try:
                    for channel in await asyncio.to_thread(self._moved, list(self._channels.values())):
                        channel.stir()
                except Exception:
                    logger.exception("The rooms could not be checked.")
            self._send_all(HEARTBEAT)

    def close(self) -> None:
        self._closed = True
        self._send_all(END)

    def _moved(self, channels: Sequence[Channel]) -> list[Channel]:
        deadlines.close_due(self.store)
        revisions = self.store.revisions(channel.room.id for channel in channels)
        return [channel for channel in channels if revisions.get(channel.room.id) != channel.revision]

    def _send_all(self, message: bytes) -> None:
        for channel in self._channels.values():
            for watcher in channel.watchers:
                watcher.send(message)
