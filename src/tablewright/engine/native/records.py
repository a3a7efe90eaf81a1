"""Making dataclasses."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, Field, fields
from inspect import Parameter, signature
from typing import Any, TypeVar, get_args

from tablewright.engine.copies import is_frozen
from tablewright.engine.hints import field_hints
from tablewright.engine.native.constants import constant
from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.frame import Frame, Value, words_of
from tablewright.engine.native.memory import convert, empty_sequence, get_field, new_object
from tablewright.engine.native.sequences import FIRST_CAPACITY
from tablewright.engine.native.sources import handwritten
from tablewright.engine.native.types import (
    Fresh,
    Object,
    Seq,
    Type,
    fields_of,
    item_of,
    members_of,
    read_only,
    stored,
)


def construct(frame: Frame, cls: type, arguments: Sequence[Value], keywords: Mapping[str, Value]) -> Value:
    if handwritten(cls, "__init__"):
        raise CannotCompile(f"{cls.__name__} has its own __init__. Let `dataclass` write it.")
    try:
        given = signature(cls).bind(*arguments, **keywords).arguments
    except TypeError as error:
        raise CannotCompile(f"{cls.__name__}: {error}.") from None
    home = Object(cls, _parameters(cls, given))
    declared = fields_of(home)
    values = [given.get(f.name) or _default(frame, f, declared[f.name]) for f in fields(cls)]
    if is_frozen(cls):
        parts = [_kept(frame, *pair) for pair in zip(values, declared.values(), strict=True)]
        made = Value(Fresh(tuple(part.type for part in parts), home), words_of(parts))
    else:
        made = new_object(frame, home, values)
    if method := handwritten(cls, "__post_init__"):
        frame.call(method, made)
    return made


def replaced(frame: Frame, record: Value, changes: Mapping[str, Value]) -> Value:
    """`dataclasses.replace`."""
    if not members_of(record.type):
        raise CannotCompile(f"replace(...) needs a dataclass, not {record.type}.")
    cls = members_of(record.type)[0].cls
    names = [name for name, each in signature(cls).parameters.items() if each.kind != Parameter.VAR_KEYWORD]
    return construct(frame, cls, [], {name: get_field(frame, record, name) for name in names} | dict(changes))


def _kept(frame: Frame, value: Value, declared: Type) -> Value:
    """A field of a frozen dataclass. One that is itself fresh stays in registers."""
    if isinstance(value.type, Fresh) and value.type.home == declared:
        return value
    if isinstance(value.type, Seq) and value.type.kind == "list" and value.type.item:
        value = Value(read_only(value.type), value.words)
    return convert(frame, value, declared)


def _default(frame: Frame, field: Field[Any], declared: Type) -> Value:
    if field.default is not MISSING:
        return constant(frame, field.default)
    if field.default_factory is list and isinstance(declared, Seq):
        return empty_sequence(frame, declared, FIRST_CAPACITY)
    if isinstance(field.default_factory, type):
        return construct(frame, field.default_factory, [], {})
    if field.default_factory is MISSING:
        raise CannotCompile(f"The field {field.name} has no default. Give it one.")
    return frame.call(field.default_factory)


def _parameters(cls: type, given: Mapping[str, Value]) -> tuple[Type, ...]:
    """What a generic dataclass's type variables stand for, judging by its arguments."""
    bound: dict[Any, Type] = {}
    for name, value in given.items():
        hint = field_hints(cls).get(name)
        inner = next(iter(get_args(hint)), None)
        if isinstance(hint, TypeVar):
            bound.setdefault(hint, stored(value.type))
        elif isinstance(inner, TypeVar) and (item := item_of(value.type)):
            bound.setdefault(inner, stored(item))
    return tuple(bound[each] for each in getattr(cls, "__parameters__", ()) if each in bound)
