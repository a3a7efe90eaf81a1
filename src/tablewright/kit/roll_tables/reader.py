"""Telling a file's format by its content, and choosing among its tables."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from tablewright.kit.errors import InputError, quoted, unknown
from tablewright.kit.narration import listed
from tablewright.kit.roll_tables.checks import checked
from tablewright.kit.roll_tables.drafts import Draft
from tablewright.kit.roll_tables.foundry import draft_from_foundry, foundry_tables, is_json, table_name
from tablewright.kit.roll_tables.grids import draft_from_grid, header_columns, likeness
from tablewright.kit.roll_tables.markdown import BULLET, NUMBERED, draft_from_block, markdown_tables
from tablewright.kit.roll_tables.model import RollTable
from tablewright.kit.roll_tables.spans import SPAN
from tablewright.kit.spreadsheet.cells import tidy
from tablewright.kit.spreadsheet.decoding import read_text
from tablewright.kit.spreadsheet.delimited import SAMPLE_ROWS, SAMPLE_SIZE, read_delimited
from tablewright.kit.spreadsheet.workbooks import is_workbook, read_workbook
from tablewright.kit.uploads import Upload

Found = tuple[str, Callable[[], Draft]]  # only the chosen table is read, so a fault in another is harmless


def read_roll_table(
    upload: Upload, name: str | None = None, die: str | None = None, reroll_gaps: bool = False
) -> RollTable:
    """The file's one table, or the one called `name`. `die` replaces the die that the file gives."""
    tables = _by_name(_tables(upload))
    if not tables:
        raise InputError(f"{quoted(upload.name)} holds no roll table. Write lines such as '1-3 Fog'.")
    if name is None and len(tables) > 1:
        raise InputError(
            f"{quoted(upload.name)} holds {len(tables):,} tables: {listed(map(quoted, tables), most=30)}. "
            "Choose one with --name."
        )
    matches = [each for each in tables if name is None or each.casefold() == tidy(name).casefold()]
    if not matches:
        raise unknown("table", name, tables)
    return checked(tables[matches[0]](), die, reroll_gaps)


def _tables(upload: Upload) -> list[Found]:
    file, stem = upload.name, tidy(PurePath(upload.name).stem)
    if is_workbook(upload):
        grids = [grid for grid in read_workbook(upload) if grid.records]
        grids = [
            grid for grid in grids if any(likeness(r.cells) for r in grid.records[:SAMPLE_ROWS])
        ] or grids
        names = [stem if len(grids) == 1 and re.fullmatch(r"Sheet ?1?", g.tab) else g.tab for g in grids]
        return [(name, partial(draft_from_grid, g, name)) for name, g in zip(names, grids, strict=True)]
    text = read_text(upload)
    if is_json(text):
        named = [(table_name(table) or stem, table) for table in foundry_tables(file, text)]
        return [(name, partial(draft_from_foundry, file, table, name)) for name, table in named]
    if _is_markdown(text):
        return [(name, partial(draft_from_block, file, b)) for name, b in markdown_tables(file, text, stem)]
    grid = read_delimited(file, text, likeness)
    return [(stem, partial(draft_from_grid, grid, stem))] if grid.records else []


def _is_markdown(text: str) -> bool:
    lines = [line for line in text.lstrip()[:SAMPLE_SIZE].split("\n") if line.strip()]
    marked = delimited = 0
    for line in lines:
        cells = [cell.strip('" ') for cell in re.split("[,;\t]", line)]
        if not marked and len(cells) > 1 and len(header_columns(cells)) > 1:
            return False
        plain = tidy(line).lstrip("> ").replace("**", "")
        if re.match(rf'[,;\t]*"?{SPAN}"? *[,;\t](?! ?[0-9]+[ :.])', line):
            delimited += 1
        elif "|" in plain or BULLET.fullmatch(plain) or NUMBERED.fullmatch(plain):
            marked += 1
    return marked > delimited or (not delimited and text.lstrip().startswith("# ") and "," not in lines[0])


def _by_name(tables: list[Found]) -> dict[str, Callable[[], Draft]]:
    """Tables that share a title are told apart by number: Loot, Loot (2)."""
    seen: Counter[str] = Counter()
    named = {}
    for name, draft in tables:
        seen[name.casefold()] += 1
        count = seen[name.casefold()]
        named[f"{name} ({count})" if count > 1 else name] = draft
    return named
