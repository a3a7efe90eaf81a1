"""A busy server shares its rooms among processes, since one Python process can use only one core.

Each runs the whole app on the one database. The first accepts every connection, and passes the socket itself
to whichever has the room that a request names. All that is not a room's stays with the first.
Any process can answer any request, so one that cannot be passed is answered where it is.
"""

import asyncio
import multiprocessing
import os
import re
import socket
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from multiprocessing.process import BaseProcess

ROOMS_ALONE = 8  # with pages open, before the first process starts the others
MOST_PROCESSES = 4  # they take turns to write, so more would only wait
LONGEST_MESSAGE = 2**16
ROOM = re.compile(rb"[A-Z]+ (?:/api)?/rooms/([0-9]{1,19})[ /?]")

Adopt = Callable[[socket.socket, bytes], None]  # serves a connection, given what has been read of it


def usable_processes() -> int:
    return min(len(os.sched_getaffinity(0)), MOST_PROCESSES) if sys.platform == "linux" else 1


class Share:
    """One process's rooms: those whose number, divided by `count`, leaves `number`."""

    def __init__(self, number: int, count: int, links: dict[int, socket.socket]) -> None:
        self.number, self.count, self.links = number, count, links

    def listen(self, adopt: Adopt, stop: Callable[[], None]) -> None:
        self._adopt, self._stop = adopt, stop
        for number in self.links:
            self._listen_to(number)

    def pass_on(self, descriptor: int, request: bytes) -> bool:
        """Whether another process has taken the connection on which this request begins."""
        named = ROOM.match(request)
        link = self._link_for(int(named[1]) if named else None)
        if link is None:
            return False
        try:
            socket.send_fds(link, [request], [descriptor])
        except OSError:
            return False
        return True

    async def close(self) -> None:
        for number in list(self.links):
            self._unlink(number)

    def _link_for(self, room: int | None) -> socket.socket | None:
        return None if room is not None and room % self.count == self.number else self.links.get(0)

    def _listen_to(self, number: int) -> None:
        self.links[number].setblocking(False)
        asyncio.get_running_loop().add_reader(self.links[number], self._receive, number)

    def _receive(self, number: int) -> None:
        request, descriptors = b"", list[int]()
        with suppress(ConnectionError):
            request, descriptors, _, _ = socket.recv_fds(self.links[number], LONGEST_MESSAGE, 1)
        for descriptor in descriptors:
            self._adopt(socket.socket(fileno=descriptor), request)
        if not request:  # the other has ended
            self._unlink(number)
            if number == 0:
                self._stop()

    def _unlink(self, number: int) -> None:
        link = self.links.pop(number)
        asyncio.get_running_loop().remove_reader(link)
        link.close()


class FirstShare(Share):
    """It starts the others. It also keeps the rooms that are `open` here, and those of one that has ended."""

    def __init__(self, count: int, open: Collection[int], serve: Callable[[Share], None]) -> None:
        super().__init__(0, count, {})
        self._open, self._serve = open, serve
        self._others: list[BaseProcess] = []

    async def close(self) -> None:
        await super().close()  # which is their sign to stop
        for other in self._others:
            await asyncio.to_thread(other.join)

    def _link_for(self, room: int | None) -> socket.socket | None:
        if room is None or room in self._open:
            return None
        if len(self._open) >= ROOMS_ALONE and not self._others:
            self._start_others()
        return self.links.get(room % self.count)

    def _start_others(self) -> None:
        for number in range(1, self.count):
            self.links[number], theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            share = Share(number, self.count, {0: theirs})
            self._others.append(
                multiprocessing.get_context("spawn").Process(target=self._serve, args=[share])
            )
            with theirs:
                self._others[-1].start()
            self._listen_to(number)
