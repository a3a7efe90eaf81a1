"""The order in which a form's answers were sent. Dates are never guessed where the guess would matter."""

import re
import time
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from tablewright.kit.spreadsheet import Row

COLUMN = "timestamp"
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
CLOCK = re.compile(
    r"(?:^|[ t,])(\d{1,2})[:h](\d\d)(?::(\d\d(?:[.,]\d+)?))? ?(?:([ap])\.? ?m\b\.?)?"
    r" ?(?:[a-z]{1,5})? ?(?:([+-])(\d{1,2}):?(\d\d)?)?$"
)
SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
DAY = 24 * 3600
MOST_BEHIND, MOST_AHEAD = 12 * 3600, 14 * 3600  # a form's clock may be in any time zone


def before(rows: Sequence[Row], opened: float) -> tuple[set[int], set[int]]:
    """The numbers of the rows sent before a moment: surely, and else perhaps.

    Surely is in whichever time zone and order of day and month. Perhaps is in UTC, in either order.
    """
    stamps = {row.text(COLUMN) for row in rows} - {""}
    ways = [{it: sent for it in stamps if (sent := _seconds(it, day_first))} for day_first in (False, True)]
    ways = [way for way in ways if len(way) == max(map(len, ways))]
    ways = [way for way in ways if max(way.values(), default=0) < time.time() + MOST_AHEAD] or ways
    early = {it for it in stamps if all(_earlier(way.get(it), opened - MOST_BEHIND) for way in ways)}
    # A stamp with no seconds may be of any moment in its minute.
    doubtful = {it for it in stamps - early if any(_earlier(way.get(it), opened - 60) for way in ways)}
    surely, perhaps = ({row.number for row in rows if row.text(COLUMN) in it} for it in (early, doubtful))
    return surely, perhaps


def _seconds(text: str, day_first: bool) -> float | None:
    """Since 1970. None for what is no date, as a time of day alone is not."""
    try:
        seconds = moment(text, day_first).timestamp()
    except (ValueError, OverflowError, OSError):
        return None
    return seconds if seconds > 0 else None


def _earlier(sent: float | None, opened: float) -> bool:
    # A date with no time reads as midnight, and stands for the whole day.
    return sent is not None and sent + DAY * (sent % DAY == 0) < opened


def readings(rows: Sequence[Row]) -> list[list[datetime]]:
    """The rows' times: one list, or two if the days and months could be either way round."""
    found, failed = [], []
    for day_first in (False, True):
        times = []
        for row in rows:
            try:
                times.append(moment(row.text(COLUMN), day_first))
            except (ValueError, OverflowError, OSError):
                failed.append(row)
                break
        else:
            found.append(times)
    if not found:
        raise max(failed, key=lambda row: row.number).error(
            COLUMN,
            "Write it like the others or as 2026-09-06 14:30, or delete the column to go by row order.",
        )
    return found


def moment(text: str, day_first: bool) -> datetime:
    """
    >>> str(moment("9/6/2026 1:05:00 PM", day_first=True)), str(moment("6 Sep 2026 13:05 GMT+2", False))
    ('2026-06-09 13:05:00+00:00', '2026-09-06 11:05:00+00:00')
    """
    text = " ".join(text.casefold().split())
    if re.fullmatch(r"\d{5}([.,]\d+)?", text):
        return SPREADSHEET_EPOCH + timedelta(days=float(text.replace(",", ".")))
    if re.fullmatch(r"\d{10}(\d{3})?", text):
        return datetime.fromtimestamp(int(text) / 10 ** (len(text) - 10), UTC)
    clock = CLOCK.search(text)
    if clock is None:
        return _date(text, day_first)
    hour, minute, second, half, sign, hours, minutes = clock.groups("")
    since_midnight = timedelta(
        hours=int(hour) % 12 + 12 * (half == "p") if half else int(hour),
        minutes=int(minute),
        seconds=float(second.replace(",", ".") or 0),
    )
    ahead = timedelta(hours=int(hours or 0), minutes=int(minutes or 0)) * (-1 if sign == "-" else 1)
    date = text[: clock.start()]
    return (_date(date, day_first) if date else SPREADSHEET_EPOCH) + since_midnight - ahead


@lru_cache(1024)
def _date(text: str, day_first: bool) -> datetime:
    numbers = re.findall(r"\d+", text)
    if len(numbers) == 1 and len(text) == 8:
        numbers = [text[:4], text[4:6], text[6:]]
    named = [MONTHS.index(word[:3]) + 1 for word in re.findall(r"[a-z]+", text) if word[:3] in MONTHS]
    if named:
        day, year = numbers[:: -1 if numbers and len(numbers[0]) == 4 else 1]
        return _day(year, named[0], day)
    first, second, third = numbers
    if len(first) == 4:
        return _day(first, int(second), third)
    return _day(third, int(second), first) if day_first else _day(third, int(first), second)


def _day(year: str, month: int, day: str) -> datetime:
    return datetime(int(year) + 2000 * (len(year) == 2), month, int(day), tzinfo=UTC)
