"""Roll tables exported from Foundry VTT, in the shapes of its old and new versions."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from tablewright.kit.errors import InputError, quoted
from tablewright.kit.roll_tables.drafts import Draft, Item, without_html
from tablewright.kit.spreadsheet.cells import tidy
from tablewright.kit.spreadsheet.grid import LONGEST_CELL, MOST_ROWS, past_limit

Json = dict[str, Any]

MOST_TABLES = 10_000

_PADDING = re.compile(r"(?:\s+|//.*|```\w*)*+")  # comments, and the fence round text pasted from a chat


def is_json(text: str) -> bool:
    return bool(re.match(rf"""{_PADDING.pattern}(\[\s*)?\{{\s*["'}}]""", text))


def foundry_tables(file: str, text: str) -> list[Json]:
    """One table, a list of them, or a compendium with one to a line."""
    values = (
        each for value in _values(file, text) for each in (value if isinstance(value, list) else [value])
    )
    found = list(islice(values, MOST_TABLES + 1))
    if len(found) > MOST_TABLES:
        raise past_limit(quoted(file), MOST_TABLES, "tables")
    tables = [table for table in found if isinstance(table, dict) and isinstance(table.get("results"), list)]
    if not tables:
        raise InputError(f"{quoted(file)} has no list of 'results'. In Foundry, use a table's Export Data.")
    return tables


def table_name(table: Json) -> str:
    return _text(table.get("name"))


def draft_from_foundry(file: str, table: Json, name: str) -> Draft:
    if len(table["results"]) > MOST_ROWS:
        raise past_limit(quoted(file), MOST_ROWS, "entries")
    items = [_item(f"result {number}", result) for number, result in enumerate(table["results"], 1)]
    draft = Draft(quoted(file), name, _text(table.get("formula")), items)
    if any(item.span is not None for item in items):
        draft.items = [item._replace(span=item.span or "") for item in items]
    if table.get("replacement") is False:
        draft.notices.append(f"{quoted(file)} asks for no repeats, but here any result can come up again.")
    return draft


def _values(file: str, text: str) -> Iterator[Any]:
    decoder, at = json.JSONDecoder(strict=False), 0
    try:
        while (padding := _PADDING.match(text, at)) and padding.end() < len(text):
            value, at = decoder.raw_decode(text, padding.end())
            yield value
    except json.JSONDecodeError as error:
        raise InputError(
            f"{quoted(file)}, line {error.lineno}, column {error.colno} is not valid JSON: {error.msg}. "
            "Correct it, or export the table again."
        ) from None
    except (RecursionError, ValueError):
        raise InputError(f"{quoted(file)} is nested too deeply, or holds too long a number.") from None


def _item(where: str, result: object) -> Item:
    if not isinstance(result, dict):
        return Item(where, _text(result))
    parts = (_text(result.get(key)) for key in ("name", "text", "description"))
    ends = result.get("range")
    span = " to ".join(map(_text, ends)) if isinstance(ends, list) else _text(ends)
    span = re.sub(r"\.0\b", "", span)
    return Item(
        where, ": ".join(dict.fromkeys(filter(None, parts))), span or None, _text(result.get("weight"))
    )


def _text(value: object) -> str:
    """Without Foundry's markup: HTML, `@UUID[...]{Label}` links and `[[/r 1d4]]` rolls."""
    text = str(value) if isinstance(value, str | int | float) else ""
    if len(text) > LONGEST_CELL:
        return text  # to be refused
    text = re.sub(r"@\w+\[[^][]*\]\{([^{}]*)\}", r"\1", without_html(text))
    text = re.sub(r"\[\[(?:/[a-z]+ )?([^][#]*)(?:#[^][]*)?\]\](?:\{[^{}]*\})?", r"\1", text)
    return tidy(text).replace("\n", " ")
