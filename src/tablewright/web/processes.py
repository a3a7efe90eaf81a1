"""A busy server shares its rooms among processes, since one Python process can use only one core.

Each runs the whole app on the one database. The first accepts every connection, and passes the socket itself
to whichever has the room that a request names. All that is not a room's stays with the first.
Any process can answer any request, so one that cannot be passed is answered where it is.
"""

import asyncio
import multiprocessing
import os
import re
import signal
import socket
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess

ROOMS_ALONE = 8  # with pages open, before the first process starts the others
MOST_PROCESSES = 4  # they take turns to write, so more would only wait
LONGEST_MESSAGE = 2**16
OPENING_SECONDS = 1  # from the request for a stream until its room is sure to be open
ROOM = re.compile(rb"[A-Z]+ (?:/api)?/rooms/(?P<room>[0-9]{1,19})(?P<stream>/events)?[ /?]")

Adopt = Callable[[socket.socket, bytes], None]  # serves a connection, given what has been read of it


def usable_processes() -> int:
    return min(len(os.sched_getaffinity(0)), MOST_PROCESSES) if sys.platform == "linux" else 1


class Share:
    """One process's rooms: those whose number, divided by `count`, leaves `number`.

    The rooms that were open before there were other processes are `kept` by the first, whose number is 0.
    """

    def __init__(self, number: int, count: int, links: dict[int, socket.socket], kept: set[int]) -> None:
        self.number, self.count, self.links, self.kept = number, count, links, kept
        self.is_closed = False

    def listen(self, adopt: Adopt, stop: Callable[[], None]) -> None:
        self._adopt, self._stop = adopt, stop
        for number in self.links:
            self._listen_to(number)

    def pass_on(self, descriptor: int, request: bytes) -> bool:
        """Whether another process has taken the connection on which this request begins.

        It raises `BlockingIOError` if that one has too many waiting, as it may while it starts.
        """
        named = ROOM.match(request)
        owner = 0 if not named or int(named["room"]) in self.kept else int(named["room"]) % self.count
        link = self.links.get(0 if self.number else owner)  # the others have a link only to the first
        if owner == self.number or link is None:
            return False
        try:
            socket.send_fds(link, [request], [descriptor])
        except BlockingIOError:
            raise
        except OSError:
            return False
        return True

    async def close(self) -> None:
        self.is_closed = True
        for number in list(self.links):
            self._unlink(number)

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
    """It starts the others, and answers for any that has ended."""

    def __init__(self, count: int, open: Collection[int], serve: Callable[[Share], None]) -> None:
        super().__init__(0, count, {}, set())
        self._open, self._serve = open, serve
        self._opening: set[int] = set()  # after a restart, every page asks for its stream at once
        self._others: list[BaseProcess] = []

    def pass_on(self, descriptor: int, request: bytes) -> bool:
        if self.count > 1 and not (self._others or self.is_closed) and (named := ROOM.match(request)):
            room, rooms = int(named["room"]), {*self._open, *self._opening}
            if len(rooms) >= ROOMS_ALONE and room not in rooms:
                self.kept = rooms
                self._start_others()
            elif named["stream"]:
                self._opening.add(room)
                asyncio.get_running_loop().call_later(OPENING_SECONDS, self._opening.discard, room)
        return super().pass_on(descriptor, request)

    async def close(self) -> None:
        await super().close()
        for other in self._others:
            other.terminate()  # one that is serving finishes its requests first
        for other in self._others:
            await asyncio.to_thread(other.join)

    def _start_others(self) -> None:
        for number in range(1, self.count):
            self.links[number], theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            share = Share(number, self.count, {0: theirs}, self.kept)
            other = multiprocessing.get_context("spawn").Process(target=self._serve, args=[share])
            with theirs, _holding_ctrl_c():
                other.start()
            self._others.append(other)
            self._listen_to(number)


@contextmanager
def _holding_ctrl_c() -> Iterator[None]:
    """A process that starts meanwhile never hears Ctrl-C, which would end its imports with a traceback."""
    resource_tracker.ensure_running()  # first, since starting that lets the signal through again
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
