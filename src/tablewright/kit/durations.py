"""Lengths of time as people type them, for a game's settings and a room's deadlines."""

import re
from dataclasses import dataclass

from tablewright.kit.errors import InputError, quoted, unknown

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60
UNITS = {"year": 365 * DAY, "week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
SPELLINGS = (
    UNITS
    | {name[0]: seconds for name, seconds in UNITS.items()}
    | {"yr": UNITS["year"], "wk": UNITS["week"], "hr": HOUR, "min": MINUTE, "sec": 1}
    | {"month": 30 * DAY, "turn": 3}
)
LONGEST_TIME = 100 * UNITS["year"]
STRETCH = re.compile(r"([0-9]{1,12}) ?([a-z]+) ?")


@dataclass(frozen=True)
class Duration:
    """
    >>> Duration.parse("1h30m").seconds, str(Duration.parse("90 min"))
    (5400, '1 hour 30 minutes')
    """

    seconds: int

    @classmethod
    def parse(cls, text: str) -> "Duration":
        words = " ".join(text.casefold().split())
        if not re.fullmatch(f"(?:{STRETCH.pattern})+", words):
            raise InputError(
                f"{quoted(text)} is not a length of time. Give whole numbers with units, as in 3s, "
                "10 min, 1h30m or 2 days."
            )
        seconds = sum(int(count) * _seconds_in(unit) for count, unit in STRETCH.findall(words))
        if not 1 <= seconds <= LONGEST_TIME:
            raise InputError(f"{quoted(text)} is out of range. Give from 1 second to {cls(LONGEST_TIME)}.")
        return cls(seconds)

    def __str__(self) -> str:
        parts, left = [], self.seconds
        for unit, seconds in UNITS.items():
            count, left = divmod(left, seconds)
            if count:
                parts.append(f"{count} {unit}{'' if count == 1 else 's'}")
        return " ".join(parts) or "0 seconds"


def _seconds_in(unit: str) -> int:
    singular = unit.removesuffix("s") if len(unit) > 2 else unit  # "ms" is not minutes
    if singular not in SPELLINGS:
        raise unknown("unit of time", unit, [name for name in SPELLINGS if len(name) > 1])
    return SPELLINGS[singular]
