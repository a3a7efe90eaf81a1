"""Turns states into keys that are equal when the states are, and back."""

from collections.abc import Callable, Hashable
from dataclasses import is_dataclass
from enum import Enum
from functools import cache
from operator import attrgetter
from typing import Any, get_args

from tablewright.engine.copies import ATOMS, is_frozen
from tablewright.engine.hints import field_hints, is_union
from tablewright.kit import Deck

Plan = tuple[Callable[[Any], tuple[Any, ...]], list[str], list[str]]


class _Held:
    """A frozen value that hashes at once, however large it is: equal values share one."""

    __slots__ = ("value",)

    def __init__(self, value: object) -> None:
        self.value = value


class Keys:
    def __init__(self) -> None:
        self._by_value: dict[Hashable, _Held] = {}
        self._by_id: dict[int, _Held] = {}
        self._plans: dict[type, Plan] = {}

    def freeze(self, value: Any) -> Any:
        if held := self._by_id.get(id(value)):
            return held
        cls = type(value)
        if plan := self._plans.get(cls):
            return (cls, plan[0](value), *[self.freeze(getattr(value, name)) for name in plan[2]])
        if cls in ATOMS or isinstance(value, Enum):
            return value
        if cls is list:
            return (list, *map(self.freeze, value))
        if cls is Deck:
            piles = (sorted(map(self.freeze, pile), key=hash) for pile in (value.cards, value.discards))
            return (Deck, (), *((list, *pile) for pile in piles))
        if is_dataclass(cls) and not is_frozen(cls):
            self._plans[cls] = _plan(cls)
            return self.freeze(value)
        if isinstance(value, dict):
            return (dict, self._hold(_emptied(value)), *map(self.freeze, value.items()))
        if cls is set:
            return (set, frozenset(value))
        try:
            return self._hold(value)
        except TypeError:  # a tuple of things that change
            return (tuple, *map(self.freeze, value))

    def _hold(self, value: Hashable) -> _Held:
        held = self._by_value.get(value)
        if held is None:
            held = self._by_value[value] = self._by_id[id(value)] = _Held(value)
        return held


def thaw(key: Any) -> Any:
    if type(key) is not tuple:
        return key.value if type(key) is _Held else key
    cls = key[0]
    if cls is list or cls is tuple:
        return cls(map(thaw, key[1:]))
    if cls is set:
        return set(key[1])
    if cls is dict:
        kind, factory = key[1].value
        mapping = kind() if factory is None else kind(factory)
        dict.update(mapping, map(thaw, key[2:]))
        return mapping
    state, fields = object.__new__(cls), zip(_plan(cls)[1], (*key[1], *map(thaw, key[2:])), strict=False)
    if hasattr(state, "__dict__"):
        state.__dict__.update(fields)
    else:
        for name, value in fields:
            setattr(state, name, value)
    return state


def _emptied(mapping: dict[Any, Any]) -> Hashable:
    """What it takes to make another mapping of this kind, such as a `Counter` or `defaultdict`."""
    return type(mapping), getattr(mapping, "default_factory", None)


@cache
def _plan(cls: type) -> Plan:
    """A reader of a dataclass's plain fields, all its fields with those first, and the others."""
    hints = field_hints(cls)
    plain = [name for name, hint in hints.items() if _is_plain(hint)]
    nested = [name for name in hints if name not in plain]
    read = attrgetter(*plain) if len(plain) > 1 else lambda state: tuple(getattr(state, n) for n in plain)
    return read, plain + nested, nested


def _is_plain(hint: Any) -> bool:
    if is_union(hint):
        return all(map(_is_plain, get_args(hint)))
    return hint in ATOMS or (isinstance(hint, type) and issubclass(hint, Enum))
