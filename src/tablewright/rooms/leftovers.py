"""A form that is never cleared still holds the answers to earlier stages. This tells them from new ones."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from tablewright.kit import listed
from tablewright.kit.spreadsheet import Row
from tablewright.rooms import timestamps
from tablewright.rooms.matches import Match
from tablewright.rooms.shelves import Shelf
from tablewright.rooms.text import name_key
from tablewright.rooms.visit import Visit

FORMS = Shelf("form", str)  # a shelf for each match; by stage, the marks of the rows taken, between spaces


@dataclass(frozen=True)
class Sifted:
    rows: Sequence[Row]  # those that count for the open stage
    notices: Sequence[str] = ()


def sift(visit: Visit, match: Match, rows: Sequence[Row]) -> Sifted:
    """Set aside the rows that were taken for an earlier stage, or are dated before this one opened.

    A file with nothing newer in it was sent on purpose or dated by another clock, so it all counts.
    """
    stages = FORMS.of(str(match.id)).items(visit)
    earlier = [Counter(marks.split()) for stage, marks in stages if stage < match.stage]
    if not any(map(_stamp, rows)):
        return Sifted(rows, _undated_repeats(rows, earlier))
    taken = _taken(rows, sum(earlier, Counter[str]()))
    early, doubtful = (numbers - taken for numbers in timestamps.before(rows, match.opened))
    old, doubts = taken | early, _doubts(doubtful, match.opened)
    if not old:
        return Sifted(rows, doubts)
    why = {"already taken for an earlier stage": taken, "dated before this stage opened": early}
    told = [f"{reason}: {_rows(numbers)}." for reason, numbers in why.items() if numbers]
    new = [row for row in rows if row.number not in old]
    dated = {_stamp(row) for row in new if any(map(str.isdigit, _stamp(row)))}
    if dated <= {_stamp(row) for row in rows if row.number in old}:
        advice = "If this is the wrong file, undo it."
        counts = [f"Counted, as the file has nothing newer, though {it} {advice}" for it in told]
        return Sifted(rows, counts + doubts)
    return Sifted(new, [f"Skipped, as {it} A file with no timestamps counts whole." for it in told] + doubts)


def remember(visit: Visit, match: Match, rows: Sequence[Row]) -> None:
    shelf = FORMS.of(str(match.id))
    marks = Counter((shelf.get(visit, match.stage) or "").split()) | Counter(map(_mark, rows))
    shelf.put(visit, match.stage, " ".join(marks.elements()))


def _taken(rows: Sequence[Row], marks: Counter[str]) -> set[int]:
    found = set()
    for row in rows if marks else ():
        if _stamp(row) and marks[mark := _mark(row)]:
            marks[mark] -= 1
            found.add(row.number)
    return found


def _doubts(numbers: set[int], opened: float) -> list[str]:
    if not numbers:
        return []
    when = f"{datetime.fromtimestamp(opened, UTC):%Y-%m-%d %H:%M} UTC"
    return [
        f"Counted, though perhaps sent before this stage opened at {when}: {_rows(numbers)}. "
        "Allow for the form's time zone. If they were for the last stage, undo this and delete them."
    ]


def _undated_repeats(rows: Sequence[Row], earlier: Sequence[Counter[str]]) -> list[str]:
    """With no timestamps, a row that was left in looks just like the same choice made again."""
    numbers = {_mark(row): row.number for row in rows} if earlier else {}
    again = {numbers[mark] for marks in earlier if marks.keys() <= numbers.keys() for mark in marks}
    advice = "If they are old answers, undo this and delete them."
    return [f"Counted, though just as for an earlier stage: {_rows(again)}. {advice}"] if again else []


def _mark(row: Row) -> str:
    """What knows a row in a later export, even one that has been sorted."""
    sent = _stamp(row) or f"{row.number} {row.text('choice')}"
    return hashlib.blake2b(f"{name_key(row.text('name'))}\n{sent}".encode(), digest_size=6).hexdigest()


def _stamp(row: Row) -> str:
    return row.text(timestamps.COLUMN)


def _rows(numbers: set[int]) -> str:
    """
    >>> _rows({2}), _rows({2, 3, 4, 9})
    ('row 2', 'rows 2 to 4 and 9')
    """
    firsts = sorted(number for number in numbers if number - 1 not in numbers)
    lasts = sorted(number for number in numbers if number + 1 not in numbers)
    runs = (
        first if first == last else f"{first} to {last}" for first, last in zip(firsts, lasts, strict=True)
    )
    return f"{'rows' if len(numbers) > 1 else 'row'} {listed(runs)}"
