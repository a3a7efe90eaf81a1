"""Runs heavy work in another process, so that no button ever waits for someone else's odds."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable
from multiprocessing.pool import Pool
from typing import TypeVar

from tablewright.kit import InputError

T = TypeVar("T")

LONGEST = 40  # seconds: a piece of work keeps to a budget of its own, and this is for one that does not
MOST_WAITING = 8  # so the last in the queue is answered well within an interaction's 15 minutes


class Worker:
    def __init__(self) -> None:
        self._pool: Pool | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def run(self, work: Callable[[], T]) -> T:
        """`work` and its result must pickle."""
        if self._waiting >= MOST_WAITING:
            raise InputError("The bot is busy with other people's odds. Try again in a minute.")
        self._waiting += 1
        try:
            async with self._turn:
                return await asyncio.to_thread(self._wait_for, work)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.terminate()

    def _wait_for(self, work: Callable[[], T]) -> T:
        pool = self._pool = self._pool or multiprocessing.get_context("spawn").Pool(1, _stand_back)
        result = pool.apply_async(work)
        for _ in range(LONGEST):  # in short waits, to notice that the bot is stopping
            result.wait(1)
            if result.ready():
                return result.get()
            if self._pool is not pool:
                raise InputError("The bot is stopping. Ask again when it is back.")
        self.close()
        raise InputError(f"That was stopped at the limit of {LONGEST} seconds. Try something smaller.")


def _stand_back() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which then stops its worker
    if hasattr(os, "nice"):
        os.nice(10)
