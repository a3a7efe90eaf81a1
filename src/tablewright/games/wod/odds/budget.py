"""The limit on a closed form's work."""

import time

from tablewright.games.wod.odds.chances import Chances
from tablewright.kit import TooMuchWork

SECONDS = 5
MOST_DIGITS = 20_000


class Budget:
    def __init__(self) -> None:
        self._deadline = time.thread_time() + SECONDS

    def check(self, latest: Chances) -> None:
        """Refuse to go on if time is up, or if the latest result is too long to work with."""
        if time.thread_time() > self._deadline:
            raise TooMuchWork(f"Exact odds would take more than their budget of {SECONDS} seconds.")
        if latest.bits > MOST_DIGITS * 10 // 3:
            raise TooMuchWork(f"Exact odds would need fractions of more than {MOST_DIGITS:,} digits.")
