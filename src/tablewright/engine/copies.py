"""Copies of a game's state, and of what it shows."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import copy, deepcopy
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum
from functools import cache
from operator import is_
from typing import Any, TypeVar, get_args

from tablewright.engine.digests import spelling
from tablewright.engine.hints import class_of, declared_at, defined_at, field_hints
from tablewright.engine.locked import lock, plain_class, unlocked
from tablewright.kit import RulesError

T = TypeVar("T")
ATOMS = frozenset({int, bool, float, str, range, frozenset, type(None)})
MOST_SETTLED = 2**15

# Values found to be frozen all the way down, such as cards. Holding them keeps their ids from being reused.
_settled: dict[int, Any] = {}
# Frozen values that hold a list or the like, each with its spelling when it was first seen.
_watched: dict[int, tuple[Any, list[list[int]]]] = {}


@dataclass(frozen=True)
class Default:
    """The factory of a defaultdict that has been saved, and now knows only the value that it gives."""

    value: Any

    def __call__(self) -> Any:
        return deepcopy(self.value)


def _by_class(function: Callable[[Any], T]) -> Callable[[Any], T]:
    """`cache`, with a signature that takes any class."""
    return cache(function)


@_by_class
def field_names(cls: type) -> tuple[str, ...]:
    return tuple(each.name for each in fields(cls))


@_by_class
def is_frozen(cls: Any) -> bool:
    return hasattr(cls, "__dataclass_params__") and bool(cls.__dataclass_params__.frozen)


@_by_class
def _is_atom(cls: Any) -> bool:
    return cls in ATOMS or issubclass(cls, Enum)


@_by_class
def _is_plain(cls: type) -> bool:
    """Whether it is a dataclass that keeps everything in its `__dict__`."""
    return is_dataclass(cls) and cls.__bases__ == (object,) and not hasattr(cls, "__slots__")


class _HeldTwice(Exception):
    pass


def duplicate(state: T, *, tree: bool = True) -> T:
    """A state that can change without changing `state`. Frozen parts are shared.

    A saved state is a `tree`, so an object held twice would come back as two. That is refused.
    """
    try:
        twin: T = _duplicate(state, set() if tree else None)
    except _HeldTwice as twice:
        first, second, *_ = [path for path, part in parts_of(state) if part is twice.args[0]]
        raise RulesError(
            f"{defined_at(type(state))}: {first} and {second} are one and the same "
            f"{type(twice.args[0]).__name__}, which a copy or a saved game would make two of. "
            "Keep its index in one of them, or a copy of it."
        ) from None
    return twin


def _duplicate(value: Any, seen: set[int] | None) -> Any:
    cls: Any = type(value)
    if _is_atom(cls) or id(value) in _settled:
        return value
    if is_frozen(cls):
        _watch(value)
        return value
    if isinstance(value, tuple):
        items = [_duplicate(item, seen) for item in value]
        return tuple(items) if cls is tuple else cls(*items)
    if seen is not None:
        if id(value) in seen:
            raise _HeldTwice(value)
        seen.add(id(value))
    if isinstance(value, list):
        return [item if type(item) in ATOMS else _duplicate(item, seen) for item in value]
    if isinstance(value, deque):
        return deque([_duplicate(item, seen) for item in value], value.maxlen)
    if _is_plain(cls):  # most of a large state, and `copy` is slow
        twin: Any = object.__new__(cls)
        twin.__dict__.update(value.__dict__)
    else:
        twin = copy(value)
    if isinstance(value, dict):
        for key, item in value.items():
            twin[key] = _duplicate(item, seen)
    elif is_dataclass(value):
        if len(getattr(value, "__dict__", ())) > len(field_names(cls)):
            _refuse_undeclared(value)
        for name in field_names(cls):
            if not _is_atom(type(held := getattr(value, name))):
                setattr(twin, name, _duplicate(held, seen))
    elif not isinstance(value, set):
        raise _Unfit(value)
    return twin


def _refuse_undeclared(record: Any) -> None:
    cls: type = type(record)
    for name in sorted(vars(record).keys() - {*field_names(cls), "__orig_class__"}):
        raise RulesError(
            f"{defined_at(cls)}: {cls.__name__}.{name} is not a field, so no saved game would hold it. "
            f"Declare it, as in `{name}: int = 0`."
        )


def _watch(record: Any) -> None:
    """Copies of a game share a frozen value, so nothing inside it may change."""
    changing = [part for _, part in parts_of(record) if plain_class(part) or _can_change(type(part))]
    if not changing:
        _settle(record)
        return
    cls = type(record)
    now = [spelling(getattr(record, name)) for name in field_names(cls)]
    if len(_watched) >= MOST_SETTLED:
        _watched.clear()
    for name, before, after in zip(
        field_names(cls), _watched.setdefault(id(record), (record, now))[1], now, strict=True
    ):
        if before != after:
            raise RulesError(
                f"{defined_at(cls, name)}: {cls.__name__} is frozen, but its field {name} has changed, "
                "and copies of a game share it. Remove frozen=True, or give it a copy that stays the same."
            )


def _can_change(cls: type) -> bool:
    return is_dataclass(cls) and not is_frozen(cls)


def _settle(value: object) -> None:
    if len(_settled) >= MOST_SETTLED:
        _settled.clear()
    _settled[id(value)] = value


def parts_of(whole: Any) -> Iterator[tuple[str, Any]]:
    """All that a value holds, with the way to each, as in `State.units[0]`. Each is looked into once."""
    pending, seen = [(type(whole).__name__, whole)], set()
    for path, value in pending:
        yield path, value
        if id(value) in seen or id(value) in _settled:
            continue
        seen.add(id(value))
        if is_dataclass(value):
            pending += [(f"{path}.{name}", getattr(value, name)) for name in field_names(type(value))]
        elif isinstance(value, Mapping | list | tuple | deque):
            items = value.items() if isinstance(value, Mapping) else enumerate(value)
            pending += [(f"{path}[{key!r}]", item) for key, item in items if type(item) not in ATOMS]


def where_they_differ(a: Any, b: Any) -> str:
    """The innermost field in which two states differ, as in `Player.hand`."""
    found = type(a).__name__
    for (_, ours), (_, theirs) in zip(parts_of(a), parts_of(b), strict=False):
        if type(ours) is type(theirs) and _can_change(type(ours)):
            differing = [
                n
                for n in field_names(type(ours))
                if spelling(getattr(ours, n)) != spelling(getattr(theirs, n))
            ]
            found = f"{type(ours).__name__}.{differing[0]}" if differing else found
    return found


def own_copy(bot: object) -> object:
    """A bot for one seat of one game."""
    return deepcopy(bot) if remembers(bot) else bot


def remembers(bot: object) -> bool:
    """Whether anything in a bot can change."""
    if not is_frozen(type(bot)):
        return is_dataclass(bot)
    return any(plain_class(part) or _can_change(type(part)) for _, part in parts_of(bot))


def snapshot(value: Any, lists: bool = False) -> Any:
    """A question, event or view that nothing can change, nor change anything through.

    A list becomes a tuple, unless its field is declared to hold `lists`.
    """
    cls: Any = type(value)
    if cls in ATOMS or id(value) in _settled or isinstance(value, Enum):
        return value
    if isinstance(value, list | tuple):
        items = tuple([item if type(item) in ATOMS else snapshot(item, lists) for item in value])
        if isinstance(value, list):
            return lock(list(items)) if lists else items
        return value if all(map(is_, items, value)) else items if cls is tuple else cls(*items)
    if not is_frozen(cls):
        return _locked_copy(value, lists)
    twin = value
    for name in field_names(cls):
        held = getattr(value, name)
        try:
            if type(held) not in ATOMS and (fixed := snapshot(held, name in _list_fields(cls))) is not held:
                twin = copy(value) if twin is value else twin
                object.__setattr__(twin, name, fixed)
        except _Unfit as unfit:
            raise RulesError(
                f"{declared_at(cls, name)} holds a {type(unfit.value).__name__}, which can change. "
                "A question, event or view shows numbers, enums, text, frozen dataclasses and collections."
            ) from None
    if twin is value:
        _settle(value)
    return twin


def _locked_copy(value: Any, lists: bool) -> Any:
    if not plain_class(value):
        raise _Unfit(value)
    twin = unlocked(value)
    if isinstance(value, dict | deque):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if type(item) not in ATOMS:
                twin[key] = snapshot(item, lists)
    return lock(twin)


class _Unfit(RulesError):
    def __init__(self, value: object) -> None:
        self.value, name = value, type(value).__name__
        super().__init__(
            f"{defined_at(type(value))}: A {name} cannot be copied or shown. "
            "Make it a dataclass, frozen if it is a question, an event or a view."
        )


@cache
def _list_fields(cls: type) -> frozenset[str]:
    def has_list(hint: Any) -> bool:
        return class_of(hint) is list or any(map(has_list, get_args(hint)))

    with suppress(RulesError):  # annotations that cannot be read
        return frozenset(name for name, hint in field_hints(cls).items() if has_list(hint))
    return frozenset()
