"""Cells as a file holds them, before anything is known of their meaning."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tablewright.kit.errors import InputError, quoted
from tablewright.kit.spreadsheet.cells import tidy

MOST_ROWS = 100_000
MOST_COLUMNS = 1_000
MOST_CELLS = 2_000_000
LONGEST_CELL = 10_000


class Record(NamedTuple):
    number: int  # as a spreadsheet counts rows
    cells: list[str]  # tidy, up to the last that holds anything
    width: int  # with the empty ones

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    file: str
    tab: str  # a workbook's name for the sheet
    records: list[Record]  # none is blank

    @property
    def place(self) -> str:
        return place(self.file, self.tab)


def place(file: str, tab: str = "") -> str:
    return f"{quoted(file)}, sheet {quoted(tab)}" if tab else quoted(file)


def letters(index: int) -> str:
    """
    >>> letters(0), letters(26)
    ('A', 'AA')
    """
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def past_limit(where: str, limit: int, what: str) -> InputError:
    return InputError(f"{where} is past the limit of {limit:,} {what}. Delete what is not needed.")


def make_grid(file: str, tab: str, rows: Iterable[Sequence[str]]) -> Grid:
    where, records, count = place(file, tab), list[Record](), 0
    for number, row in enumerate(rows, 1):
        if not any(row):
            continue
        if any(row[MOST_COLUMNS:]):
            raise past_limit(f"{where}, row {number}", MOST_COLUMNS, "columns")
        if max(map(len, row)) > LONGEST_CELL:
            raise past_limit(f"{where}, row {number}", LONGEST_CELL, "characters in a cell")
        cells = [cell and tidy(cell) for cell in row[:MOST_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            records.append(Record(number, cells, len(row)))
        if len(records) > MOST_ROWS:
            raise past_limit(where, MOST_ROWS, "rows")
        if (count := count + len(cells)) > MOST_CELLS:
            raise past_limit(where, MOST_CELLS, "cells")
    return Grid(file, tab, records)
