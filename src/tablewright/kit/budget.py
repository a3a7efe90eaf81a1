"""The processor time that exact odds may take, whether the solver or a closed form works them out."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tablewright.kit.errors import TooMuchWork

BUDGET = 8.0  # seconds

_seconds = ContextVar("budget", default=BUDGET)


@contextmanager
def budgeted(seconds: float) -> Iterator[None]:
    """Give this long to each `Clock` that this thread or task starts."""
    token = _seconds.set(seconds)
    try:
        yield
    finally:
        _seconds.reset(token)


class Clock:
    """Runs from when it is made. Long work calls `check` now and then."""

    def __init__(self) -> None:
        self._seconds = _seconds.get()
        self._deadline = time.thread_time() + self._seconds

    def check(self) -> None:
        if time.thread_time() > self._deadline:
            unit = "second" if self._seconds == 1 else "seconds"
            raise TooMuchWork(f"Exact odds would take more than their budget of {self._seconds:g} {unit}.")
