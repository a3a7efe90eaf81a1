"""What a file holds, before anything is done with it. A worker runs these, as reading can be slow."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import reduce
from typing import Any

from tablewright.kit import Cast, Upload
from tablewright.kit.messages import label, worded
from tablewright.kit.notices import collect_notices
from tablewright.kit.settings import declared, read_settings
from tablewright.web.config import Config

MOST_ROWS = 200
APART = ("name", "title", "count", "text")  # each has a place of its own in a row


@dataclass(frozen=True)
class Preview:
    title: str
    count: int
    rows: list[tuple[str, str]]  # the first few
    notices: list[str]

    @classmethod
    def of(cls, title: str, rows: list[tuple[str, str]], notices: list[str]) -> "Preview":
        return cls(title, len(rows), rows[:MOST_ROWS], [worded(each, label) for each in notices])


def of_settings(config: Config, game: str, given: Mapping[str, object]) -> list[Preview]:
    """Each upload among a game's settings, as the game reads it."""
    settings: type = config.game(game).settings
    with collect_notices() as notices:
        read: Any = read_settings(settings, given)
    files = {name: each for name, each in given.items() if isinstance(each, Upload)}
    return [
        Preview.of(
            f"{label(name)}: {file.name}",
            list(_named(reduce(getattr, declared(settings)[name].path, read))),
            notices if place == 0 else [],
        )
        for place, (name, file) in enumerate(files.items())
    ]


def _named(value: Any) -> Iterator[tuple[str, str]]:
    """The things with names in whatever a game made of a file, each with its plain facts."""
    if hasattr(value, "previewed"):
        yield from value.previewed()
    elif isinstance(value, Cast):
        yield from ((name, "") for name in value.names)
    elif isinstance(value, list | tuple):
        for each in value:
            yield from _named(each)
    elif is_dataclass(value):
        parts = {each.name: getattr(value, each.name) for each in fields(value)}
        if name := parts.get("name") or parts.get("title"):
            copies = f"×{parts['count']}" if parts.get("count", 1) != 1 else ""
            facts = (_fact(key, it) for key, it in parts.items() if key not in APART)
            words = [copies, ", ".join(filter(None, facts)), parts.get("text")]
            yield str(name), ". ".join(map(str, filter(None, words)))
        else:
            yield from _named(list(parts.values()))


def _fact(key: str, value: object) -> str:
    """Nothing for what is blank, off, or too large for a cell."""
    name, value = label(key.replace("_", "-")), value.value if isinstance(value, Enum) else value
    if isinstance(value, bool):
        return name * value
    return f"{name} {value}" if isinstance(value, int | float | str) and value != "" else ""
