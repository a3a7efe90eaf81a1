"""A progress bar on stderr, for work that turns out to be long."""

import time
from typing import TYPE_CHECKING, Self

from tablewright.cli.terminal import console

if TYPE_CHECKING:
    from rich.progress import Progress

QUIET_SECONDS = 0.3


class ProgressBar:
    """Draws only on a terminal, and leaves nothing behind."""

    def __init__(self) -> None:
        self._screen, self._began = console(stderr=True), time.monotonic()
        self._bar: Progress | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar:
            self._bar.stop()

    def update(self, share: float, words: str) -> None:
        if not self._screen.is_terminal or time.monotonic() - self._began < QUIET_SECONDS:
            return
        self._bar = self._bar or self._start()
        self._bar.update(self._bar.task_ids[0], completed=share, description=words)

    def _start(self) -> "Progress":
        from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

        words = TextColumn("{task.description}", markup=False)
        parts = BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), words
        bar = Progress(*parts, console=self._screen, transient=True, redirect_stdout=False)
        bar.add_task("", total=1)
        bar.start()
        return bar
