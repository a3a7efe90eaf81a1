"""Copies of a game's state, and of what it shows."""

from copy import copy
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from operator import is_
from typing import Any, TypeVar

from tablewright.kit import RulesError

T = TypeVar("T")
ATOMS = frozenset({int, bool, float, str, range, frozenset, type(None)})
MOST_SETTLED = 4096

# Values found to be frozen all the way down, such as cards. Holding them keeps their ids from being reused.
_settled: dict[int, Any] = {}


@cache
def field_names(cls: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(cls))


@cache
def is_frozen(cls: Any) -> bool:
    return hasattr(cls, "__dataclass_params__") and bool(cls.__dataclass_params__.frozen)


@cache
def _is_shared(cls: Any) -> bool:
    return cls in ATOMS or issubclass(cls, Enum) or is_frozen(cls)


@cache
def _is_plain(cls: type) -> bool:
    """Whether it is a dataclass that keeps everything in its `__dict__`."""
    return is_dataclass(cls) and cls.__bases__ == (object,) and not hasattr(cls, "__slots__")


def duplicate(state: T) -> T:
    """A state that can change without changing `state`. Frozen parts are shared."""
    twin: T = _duplicate(state, set())
    return twin


def _duplicate(value: Any, seen: set[int]) -> Any:
    cls: type = type(value)
    if _is_shared(cls):
        return value
    if cls is tuple:
        return tuple([_duplicate(item, seen) for item in value])
    # A saved state is a tree, so an object held twice would come back as two.
    if id(value) in seen:
        raise RulesError(f"The state holds one {cls.__name__} in two places. Keep its index in one of them.")
    seen.add(id(value))
    if cls is list:
        return [_duplicate(item, seen) for item in value]
    if _is_plain(cls):  # most of a large state, and `copy` is slow
        twin: Any = object.__new__(cls)
        twin.__dict__.update(value.__dict__)
    else:
        twin = copy(value)
    if isinstance(value, dict):
        for key, item in value.items():
            twin[key] = _duplicate(item, seen)
    elif is_dataclass(value):
        for name in field_names(cls):
            kind: type = type(held := getattr(value, name))
            if not _is_shared(kind):
                setattr(twin, name, _duplicate(held, seen))
    elif cls is not set:
        raise RulesError(f"The state holds a {cls.__name__}. Use dataclasses, lists, numbers and enums.")
    return twin


def snapshot(value: Any) -> Any:
    """A question, event or view that nothing can change, nor change anything through."""
    cls: type = type(value)
    if cls in ATOMS or id(value) in _settled or isinstance(value, Enum):
        return value
    if cls is list or cls is tuple:
        items = tuple(map(snapshot, value))
        return value if cls is tuple and all(map(is_, items, value)) else items
    if not is_frozen(cls):
        raise RulesError(
            f"A question, event or view holds a {cls.__name__}, which can change. "
            "Show numbers, enums, text, frozen dataclasses and sequences of those."
        )
    twin = value
    for name in field_names(cls):
        held = getattr(value, name)
        if type(held) not in ATOMS and (fixed := snapshot(held)) is not held:
            twin = copy(value) if twin is value else twin
            object.__setattr__(twin, name, fixed)
    if twin is value:
        if len(_settled) >= MOST_SETTLED:
            _settled.clear()
        _settled[id(value)] = value
    return twin
