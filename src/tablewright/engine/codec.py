"""A game's state as plain JSON data, and back. The annotations say what may be built: data never does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from operator import attrgetter
from types import NoneType
from typing import Any, get_args

from tablewright.engine.copies import field_names
from tablewright.engine.hints import class_of, field_hints, is_union
from tablewright.kit import InputError, RulesError, quoted

SCALARS = frozenset({int, bool, float, str, NoneType})
KIND = "$"  # the key that names the class of a union's member


def encode(value: Any, hint: Any = None) -> Any:
    """`value` as JSON data. Without a hint it is for reading only: unions are left unmarked."""
    return _encoder(hint)(value)


def decode(data: Any, hint: Any) -> Any:
    try:
        return _decoder(hint)(data)
    except InputError:
        raise
    except (TypeError, ValueError, KeyError, AttributeError, RecursionError) as error:
        raise InputError(f"The saved game is damaged: {quoted(error)}.") from None


@cache
def _encoder(hint: Any) -> Callable[[Any], Any]:
    by_class: dict[type, Callable[[Any], Any]] = {}

    def encoder(value: Any) -> Any:
        if (cls := type(value)) in SCALARS:
            return value
        return (by_class.get(cls) or by_class.setdefault(cls, _class_encoder(cls, hint)))(value)

    return encoder


def _class_encoder(cls: type, hint: Any) -> Callable[[Any], Any]:
    args = get_args(hint)
    if issubclass(cls, Enum):
        return attrgetter("value")
    if is_union(hint):
        members = [member for member in args if member is not NoneType]
        if len(members) == 1:
            return _encoder(members[0])
        return lambda value: {KIND: cls.__name__, **encode(value, cls)}
    if is_dataclass(cls):
        hints = field_hints(hint if class_of(hint) is cls else cls) if hint else {}
        parts = [(name, _encoder(hints.get(name))) for name in field_names(cls)]
        return lambda value: {
            name: held if type(held := getattr(value, name)) in SCALARS else part(held)
            for name, part in parts
        }
    if issubclass(cls, list | tuple | range | set | frozenset):
        if _is_fixed_tuple(hint):
            return lambda value: [encode(item, each) for item, each in zip(value, args, strict=True)]
        item = _encoder(args[0] if args else None)
        return lambda value: list(map(item, value))
    if issubclass(cls, Mapping):
        key, item = map(_encoder, args or (None, None))
        return lambda value: [[key(name), item(held)] for name, held in value.items()]
    raise RulesError(f"A {cls.__name__} cannot be saved. Use dataclasses, lists, numbers and enums.")


def _is_fixed_tuple(hint: Any) -> bool:
    return class_of(hint) is tuple and get_args(hint)[-1:] not in ((), (Ellipsis,))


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
    if _is_fixed_tuple(hint):
        return lambda data: tuple(
            _decoder(each)(item) for item, each in zip(_expect(data, (list,)), args, strict=True)
        )
    if cls in (list, tuple, set, frozenset, Sequence) and args:
        build = tuple if cls is Sequence else cls
        return lambda data: build(map(_decoder(args[0]), data)) if _expect(data, (list,)) else build()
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
