"""Remarks for the user on what was skipped or assumed, from however deep in the stack they arise."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_collected: ContextVar[list[str] | None] = ContextVar("notices", default=None)


def notice(message: str) -> None:
    """Tell the user. With nobody collecting, it is logged as a warning, which Python prints on stderr."""
    collected = _collected.get()
    if collected is None:
        logging.getLogger("tablewright").warning("%s", message)
    elif message not in collected:
        collected.append(message)


@contextmanager
def collect_notices() -> Iterator[list[str]]:
    """Gather the notices of this thread or task, each once.

    >>> with collect_notices() as notices:
    ...     notice("Row 9 was skipped.")
    >>> notices
    ['Row 9 was skipped.']
    """
    collected: list[str] = []
    token = _collected.set(collected)
    try:
        yield collected
    finally:
        _collected.reset(token)
