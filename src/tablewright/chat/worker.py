"""Runs heavy work in another process, so that no button ever waits for someone else's odds."""

import asyncio
import multiprocessing
from collections.abc import Callable
from multiprocessing.pool import Pool
from typing import TypeVar

from tablewright.kit import InputError
from tablewright.lab.forecast import stand_back

T = TypeVar("T")

LONGEST = 40  # seconds: a piece of work keeps to a budget of its own, and this is for one that does not
MOST_WAITING = 8  # so the last in the queue is answered well within an interaction's 15 minutes
STOPPING = "The bot is stopping. Ask again when it is back."


class Worker:
    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._closed = False

    async def run(self, work: Callable[[], T]) -> T:
        """`work` and its result must pickle."""
        if self._waiting >= MOST_WAITING:
            raise InputError("The bot is busy with other people's odds. Try again in a minute.")
        self._waiting += 1
        job = asyncio.create_task(self._in_turn(work))
        job.add_done_callback(self._finished)
        return await asyncio.shield(job)  # the process goes on with it even if the caller stops waiting

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.terminate()

    async def _in_turn(self, work: Callable[[], T]) -> T:
        async with self._turn:
            return await asyncio.to_thread(self._wait_for, work)

    def _finished(self, job: asyncio.Task[T]) -> None:
        self._waiting -= 1
        if not job.cancelled():
            job.exception()  # or asyncio would log one that nobody waited for

    def _wait_for(self, work: Callable[[], T]) -> T:
        if self._closed:
            raise InputError(STOPPING)
        pool = self._pool = self._pool or multiprocessing.get_context("spawn").Pool(1, stand_back)
        result = pool.apply_async(work)
        for _ in range(LONGEST):  # in short waits, to notice that the bot is stopping
            result.wait(1)
            if result.ready():
                return result.get()
            if self._closed:
                raise InputError(STOPPING)
        self._stop()
        raise InputError(f"That was stopped at the limit of {LONGEST} seconds. Try something smaller.")
