"""A game's questions as rows of numbers, each fact always in the same place, for machines to learn from."""

from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass
from enum import Enum
from types import NoneType
from typing import Any, get_args

from tablewright.engine.catalog import AnyGame
from tablewright.engine.hints import class_of, field_hints, is_union
from tablewright.kit import InputError, Question


class Features:
    """A flag and a stretch for each kind of question. A sequence gives its length and `longest` items."""

    def __init__(self, game: AnyGame, longest: int) -> None:
        homes = tuple(f"{_package(rule)}." for rule in (game.setup, game.step))
        kinds = {kind for kind in _subclasses(Question) if f"{kind.__module__}.".startswith(homes)}
        if not kinds:
            raise InputError(f"{game.name} has no choices to learn.")
        self.kinds, self.longest = sorted(kinds, key=lambda kind: kind.__qualname__), longest
        self.size = len(self.of(None))

    def of(self, question: Question[Any] | None) -> list[float]:
        return list(self._one_of(question, self.kinds, ()))

    def _one_of(self, value: object, hints: Sequence[Any], within: tuple[Any, ...]) -> Iterator[float]:
        for hint in (each for each in hints if each is not NoneType):
            cls = class_of(hint)
            fits = type(value) is cls if is_dataclass(cls) else isinstance(value, cls)
            yield fits
            yield from self._numbers(value if fits else None, hint, within)

    def _numbers(self, value: Any, hint: Any, within: tuple[Any, ...]) -> Iterator[float]:
        """None gives zeros. Text gives nothing, nor does a class inside itself."""
        cls, args = class_of(hint), get_args(hint)
        if is_union(hint):
            yield from self._one_of(value, args, within)
        elif cls in (int, bool, float):
            yield value or 0
        elif isinstance(cls, type) and issubclass(cls, Enum):
            yield from (member is value for member in cls)
        elif is_dataclass(cls) and cls not in within:
            for name, field in field_hints(hint).items():
                yield from self._numbers(getattr(value, name, None), field, (*within, cls))
        elif cls in (list, tuple, Sequence) and args:
            items = value or ()
            hints = args if cls is tuple and args[-1] is not Ellipsis else [args[0]] * self.longest
            yield len(items)
            for place, each in enumerate(hints):
                yield from self._numbers(items[place] if place < len(items) else None, each, within)


def _package(rule: object) -> str:
    return rule.__module__.rpartition(".")[0] or rule.__module__


def _subclasses(cls: type) -> Iterator[type]:
    subclasses: list[type] = cls.__subclasses__()
    for subclass in subclasses:
        yield subclass
        yield from _subclasses(subclass)
