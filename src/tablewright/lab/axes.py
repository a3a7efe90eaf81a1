"""Settings to vary: `pool=1..15`, `health=10..200:10`, `source=dice,cards`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from tablewright.kit import InputError, quoted, unknown
from tablewright.kit.kinds import File, Number, Switch
from tablewright.kit.settings import Setting, declared

MOST_POINTS = 10_000
RANGE = re.compile(r"([+-]?[0-9]{1,18})\s*\.\.\s*([+-]?[0-9]{1,18})(?:\s*:\s*([0-9]{1,18}))?")

Value = int | bool | str  # as a user would give it, and as JSON holds it
Point = dict[str, Value]


@dataclass(frozen=True)
class Axis:
    name: str
    values: tuple[Value, ...]


def read_axis(settings: type, text: str) -> Axis:
    """One `NAME=VALUES`. Commas part the values, or semicolons where a value has commas of its own.

    A file's name is left as text, for the caller to fetch or refuse.
    """
    word, _, listed = text.partition("=")
    known, name = declared(settings), word.strip().removeprefix("--").replace("_", "-")
    if name not in known:
        raise InputError(f"--vary: {unknown('setting', word, known)}")
    parts = [part.strip() for part in listed.split(";" if ";" in listed else ",") if part.strip()]
    if not parts:
        raise InputError(
            f"--vary: give the values of {name}, as in {name}=1..10, {name}=0..50:5 or {name}=A,B."
        )
    words: list[str] = []
    for part in parts:
        words += _spread(part)
        _limit(len(words), MOST_POINTS)
    return Axis(name, tuple(dict.fromkeys(_value(known[name], word) for word in words)))


def read_axes(settings: type, texts: Iterable[str]) -> list[Axis]:
    axes: dict[str, Axis] = {}
    for text in texts:
        axis = read_axis(settings, text)
        if axes.setdefault(axis.name, axis) is not axis:
            raise InputError(f"--vary: {axis.name} is varied twice. List its values once, with commas.")
    return list(axes.values())


def grid(axes: Sequence[Axis], most: int = MOST_POINTS) -> list[Point]:
    """Every combination of the axes' values, with the last axis changing fastest.

    >>> grid([Axis("pool", (1, 2)), Axis("rote", (True,))])
    [{'pool': 1, 'rote': True}, {'pool': 2, 'rote': True}]
    """
    _limit(prod(len(axis.values) for axis in axes), most)
    names = [axis.name for axis in axes]
    return [dict(zip(names, values, strict=True)) for values in product(*(axis.values for axis in axes))]


def spell_value(value: Value) -> str:
    return Switch().spell(value) if isinstance(value, bool) else str(value)


def spell_point(point: Mapping[str, Value]) -> str:
    """
    >>> spell_point({"pool": 2, "rote": True})
    'pool=2, rote=on'
    """
    return ", ".join(f"{name}={spell_value(value)}" for name, value in point.items())


def _spread(part: str) -> list[str]:
    if not (match := RANGE.fullmatch(part)):
        return [part]
    first, last, step = (int(number) for number in match.groups("1"))
    if step == 0:
        raise InputError(f"--vary: the step in {quoted(part)} must be 1 or more.")
    way = 1 if first <= last else -1
    _limit(abs(last - first) // step + 1, MOST_POINTS)
    return [str(number) for number in range(first, last + way, step * way)]


def _value(setting: Setting, word: str) -> Value:
    if isinstance(setting.kind, File):
        return word
    value = setting.read(word)
    if isinstance(setting.kind, Number | Switch):
        return value if isinstance(value, bool) else int(value)
    return setting.kind.spell(value)


def _limit(points: int, most: int) -> None:
    if points > most:
        raise InputError(
            f"--vary: {points:,} points are past the limit of {most:,}. Take longer steps, as in 10..200:10."
        )
