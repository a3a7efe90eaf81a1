"""Roll tables in Markdown or plain notes: pipe tables, lists and numbered lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tablewright.kit.errors import quoted
from tablewright.kit.roll_tables.drafts import Draft, Item, die_in, without_die, without_html
from tablewright.kit.roll_tables.grids import draft_from_grid
from tablewright.kit.roll_tables.spans import SPAN
from tablewright.kit.spreadsheet.cells import tidy
from tablewright.kit.spreadsheet.grid import LONGEST_CELL, MOST_ROWS, Grid, Record, past_limit

NUMBERED = re.compile(rf"({SPAN}(?:, ?{SPAN}){{0,20}})(?:[.):] ?(?![0-9])|[.):] | [-–—:=] | )(.+)")
BULLET = re.compile(r"[-*+•] (?:\[[ xX]\] )?(.+)")

_HEADING = re.compile(r"#{1,6} ?(.+?)[ #]*")
_RULE = re.compile(r"[-=_*:|+ ]+|(?:```|~~~).*")
_ASIDES = re.compile(r"\A---\n(?:\w+:.*\n)(?:.*\n){0,50}?---\n|<!--(?:(?!<!--).|\n){0,10000}?-->")


@dataclass
class Block:
    """Lines of one kind that make one table."""

    kind: str
    title: str
    die: str
    lines: list[tuple[int, str]] = field(default_factory=list)


def markdown_tables(file: str, text: str, name: str) -> list[tuple[str, Block]]:
    blocks = list(_blocks(file, text, name))
    # Prose can start with a number, or hold a pipe, by chance.
    tables = [block for block in blocks if len(block.lines) > 1] or blocks
    # Beside tables with rolls, a bare list under the same title is notes on them.
    rolled = {block.title for block in tables if block.kind != "list"}
    return [(without_die(b.title), b) for b in tables if b.kind != "list" or b.title not in rolled]


def draft_from_block(file: str, block: Block) -> Draft:
    if block.kind == "pipes":
        records = [record for number, line in block.lines if (record := _record(number, line)).cells]
        draft = draft_from_grid(Grid(file, "", records), block.title, unit="line")
    else:
        draft = Draft(quoted(file), without_die(block.title), items=_items(block))
    draft.die = draft.die or block.die
    return draft


def _blocks(file: str, text: str, title: str) -> Iterator[Block]:
    if text.count("\n") > 2 * MOST_ROWS:
        raise past_limit(quoted(file), 2 * MOST_ROWS, "lines")
    lines = _ASIDES.sub(lambda aside: "\n" * aside[0].count("\n"), text).split("\n")
    block, die, after_gap = None, "", False
    for number, (raw, below) in enumerate(zip(lines, [*lines[1:], ""], strict=True), 1):
        if len(raw) > LONGEST_CELL:
            raise past_limit(f"{quoted(file)}, line {number}", LONGEST_CELL, "characters in a line")
        line = _plain(raw)
        if not line or _RULE.fullmatch(line):
            after_gap = after_gap or not line
            continue
        kind = _kind(line, block, after_gap)
        if block and not after_gap and kind != block.kind and block.kind != "pipes" and _wraps(raw, kind):
            block.lines[-1] = (block.lines[-1][0], f"{block.lines[-1][1]} {line}"[: LONGEST_CELL * 2])
        elif kind in ("heading", "prose"):
            if caption := _caption(raw, line, below):
                title, die = caption, ""
            block, die = None, die_in(line) if caption or _names_die(line) else die
        else:
            restarts = kind == "pipes" and after_gap and "--" in below and _RULE.fullmatch(below)
            if not block or block.kind != kind or restarts:
                yield (block := Block(kind, title, die))
            block.lines.append((number, line))
        after_gap = False


def _kind(line: str, block: Block | None, after_gap: bool) -> str:
    if line.startswith("#") and not line.startswith("# |"):
        return "heading"
    if BULLET.fullmatch(line):
        return "list"
    numbered = NUMBERED.fullmatch(line)
    in_lines = block and block.kind == "numbered" and not after_gap
    if "|" in line.replace("\\|", "") and not (numbered and in_lines):
        return "pipes"
    # A mistyped roll stays in its table, to be refused there.
    return "numbered" if numbered or (in_lines and re.match(r"\S*[0-9]", line)) else "prose"


def _wraps(raw: str, kind: str) -> bool:
    return kind == "prose" or (kind == "list" and raw[0].isspace())


def _caption(raw: str, line: str, below: str) -> str:
    if heading := _HEADING.fullmatch(line):
        return heading[1]
    stands_out = re.fullmatch(r"\*\*[^*]+\*\*:?", raw.strip()) or re.fullmatch(r"={3,}|-{3,}", below.strip())
    is_label = len(line.split()) <= 5 and line[-1] not in ".!?" and not _names_die(line)
    return line.rstrip(":") if stands_out or is_label else ""


def _names_die(line: str) -> bool:
    return bool(re.match(r"(?i)(roll (an? |the )?)?\(?[0-9]*d[0-9%]", line))


def _plain(raw: str) -> str:
    """A line without its quote marks, links and emphasis."""
    line = tidy(without_html(raw)).replace("\n", " ").lstrip("> ") if raw.strip() else ""
    line = re.sub(r"\[\[(?:[^][|]*\|)?([^][]*)\]\]|\[([^][]*)\]\([^()]*\)", r"\1\2", line)
    line = re.sub(r"(?<![\w\\*])(\*{1,3}|_{1,3}|`)(?=\S)([^*_`]+)\1(?!\w)", r"\2", line)
    return re.sub(r"\\([-*_.#+`\[\]()])", r"\1", line)


def _record(number: int, line: str) -> Record:
    cells = [cell.replace("\\|", "|").strip() for cell in re.split(r"(?<!\\)\|", line.removeprefix("|"))]
    while cells and not cells[-1]:
        cells.pop()
    return Record(number, cells, len(cells))


def _items(block: Block) -> list[Item]:
    bulleted = block.kind == "list"
    lines = [
        (f"line {number}", BULLET.sub(r"\1", line) if bulleted else line) for number, line in block.lines
    ]
    items = [_numbered(where, line) for where, line in lines]
    spans = [item.span or "" for item in items]
    if bulleted and not (
        all(NUMBERED.fullmatch(line) for _, line in lines) and re.match(r"0*1\b|\d+\D", spans[0])
    ):
        return [Item(where, line) for where, line in lines]  # "2 goblins" is a result, not a roll of 2
    if all(line.startswith(("1. ", "1) ")) for _, line in lines):  # Markdown numbers these itself
        return [item._replace(span=None) for item in items]
    return items


def _numbered(where: str, line: str) -> Item:
    found = NUMBERED.fullmatch(line)
    span, text = found.groups() if found else line.partition(" ")[::2]
    return Item(where, text, span)
