"""A game's state as plain JSON data, and back. The annotations say what may be built: data never does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType
from typing import Any, get_args

from tablewright.engine.copies import field_names
from tablewright.engine.hints import class_of, field_hints, is_union
from tablewright.kit import InputError, RulesError, quoted

SCALARS = frozenset({int, bool, float, str, NoneType})
KIND = "$"  # the key that names the class of a union's member


def encode(value: Any, hint: Any = None) -> Any:
    """`value` as JSON data. Without a hint it is for reading only: unions are left unmarked."""
    if type(value) in SCALARS:
        return value
    if isinstance(value, Enum):
        return value.value
    if is_union(hint):
        members = [member for member in get_args(hint) if member is not NoneType]
        if len(members) == 1:
            return encode(value, members[0])
        return {KIND: type(value).__name__, **encode(value, type(value))}
    if is_dataclass(value):
        cls: type = type(value)
        return {
            name: held if type(held := getattr(value, name)) in SCALARS else encode(held, each)
            for name, each in _field_hints(cls, hint)
        }
    if isinstance(value, list | tuple | range | set | frozenset):
        return [encode(item, each) for item, each in zip(value, _item_hints(hint, len(value)), strict=True)]
    if isinstance(value, Mapping):
        key_hint, item_hint = get_args(hint) or (None, None)
        return [[encode(key, key_hint), encode(item, item_hint)] for key, item in value.items()]
    raise RulesError(f"A {type(value).__name__} cannot be saved. Use dataclasses, lists, numbers and enums.")


def decode(data: Any, hint: Any) -> Any:
    try:
        return _decoder(hint)(data)
    except InputError:
        raise
    except (TypeError, ValueError, KeyError, AttributeError, RecursionError) as error:
        raise InputError(f"The saved game is damaged: {quoted(error)}.") from None


@cache
def _field_hints(cls: type, hint: Any) -> tuple[tuple[str, Any], ...]:
    hints = field_hints(hint if class_of(hint) is cls else cls) if hint else {}
    return tuple((name, hints.get(name)) for name in field_names(cls))


def _item_hints(hint: Any, count: int) -> Sequence[Any]:
    args = get_args(hint)
    if class_of(hint) is tuple and args and args[-1] is not Ellipsis:
        return args
    return [args[0] if args else None] * count


@cache
def _decoder(hint: Any) -> Callable[[Any], Any]:
    cls, args = class_of(hint), get_args(hint)
    if hint in SCALARS:
        # Python lets a bool stand for an int, and an int for a float.
        allowed = {int: (int,), float: (int, float)}.get(hint, (hint,))
        return lambda data: _expect(data, allowed)
    if is_union(hint):
        return lambda data: _member(data, args)
    if isinstance(cls, type) and issubclass(cls, Enum):
        return lambda data: cls(tuple(data) if isinstance(data, list) else data)
    if is_dataclass(cls):
        return lambda data: _record(_expect(data, (dict,)), hint)
    if cls in (dict, Mapping) and args:
        return lambda data: {_decoder(args[0])(key): _decoder(args[1])(item) for key, item in data}
    if cls in (list, tuple, set, frozenset, Sequence) and args:
        build = tuple if cls is Sequence else cls
        return lambda data: build(
            _decoder(each)(item)
            for item, each in zip(_expect(data, (list,)), _item_hints(hint, len(data)), strict=True)
        )
    raise RulesError(f"A field declared as {hint} cannot be saved. Say what it holds, as in list[int].")


def _expect(data: Any, allowed: tuple[type, ...]) -> Any:
    if not isinstance(data, allowed):
        raise TypeError(f"{allowed[0].__name__} expected, not {type(data).__name__}")
    return data


def _member(data: Any, members: tuple[Any, ...]) -> Any:
    if type(data) in members and type(data) in SCALARS:
        return data
    others = [member for member in members if member is not NoneType]
    if len(others) == 1:
        return _decoder(others[0])(data)
    by_name = {class_of(member).__name__: member for member in others}
    return _decoder(by_name[data[KIND]])(data)


def _record(data: dict[str, Any], hint: Any) -> Any:
    """A field that the data lacks takes its default, so a state can gain fields and old saves still open."""
    cls, hints = class_of(hint), field_hints(hint)
    record = object.__new__(cls)
    for field in fields(cls):
        if field.name in data:
            value = _decoder(hints[field.name])(data[field.name])
        elif field.default_factory is not MISSING:
            value = field.default_factory()
        elif field.default is not MISSING:
            value = field.default
        else:
            raise KeyError(f"{cls.__name__} has no {field.name}")
        object.__setattr__(record, field.name, value)
    return record
