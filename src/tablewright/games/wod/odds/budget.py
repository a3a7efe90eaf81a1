"""The limit on a closed form's work."""

from tablewright.games.wod.odds.chances import Chances
from tablewright.kit import TooMuchWork
from tablewright.kit.budget import Clock

MOST_DIGITS = 20_000


class Budget:
    def __init__(self) -> None:
        self._clock = Clock()

    def check(self, latest: Chances) -> None:
        """Refuse to go on if time is up, or if the latest result is too long to work with."""
        self._clock.check()
        if latest.bits > MOST_DIGITS * 10 // 3:
            raise TooMuchWork(f"Exact odds would need fractions of more than {MOST_DIGITS:,} digits.")
