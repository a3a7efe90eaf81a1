"""Remarks for the user on what was skipped or assumed, from however deep in the stack they arise."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache

MOST_REMEMBERED = 1_000

_listener: ContextVar[Callable[[str], object]] = ContextVar(
    "listener", default=logging.getLogger("tablewright").warning
)


def notice(message: str) -> None:
    """Tell the user. With nobody listening, it is logged as a warning, which Python prints on stderr."""
    _listener.get()(message)


@contextmanager
def notices_to(listener: Callable[[str], object]) -> Iterator[None]:
    """Hand the notices of this thread or task to `listener` as they arise, without repeats."""
    token = _listener.set(lru_cache(MOST_REMEMBERED)(listener))
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def collect_notices() -> Iterator[list[str]]:
    """Gather the notices of this thread or task.

    >>> with collect_notices() as notices:
    ...     notice("Row 9 was skipped.")
    ...     notice("Row 9 was skipped.")
    >>> notices
    ['Row 9 was skipped.']
    """
    collected: list[str] = []
    with notices_to(collected.append):
        yield collected
