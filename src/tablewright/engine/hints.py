"""Reads the type annotations of a game's dataclasses."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from tablewright.kit import RulesError


@cache
def class_of(hint: Any) -> Any:
    return get_origin(hint) or hint


@cache
def is_union(hint: Any) -> bool:
    return get_origin(hint) in (Union, UnionType)


@cache
def field_hints(hint: Any) -> Mapping[str, Any]:
    """A dataclass's fields in order, with its type variables filled in."""
    cls = class_of(hint)
    bound = dict(zip(getattr(cls, "__parameters__", ()), get_args(hint), strict=False))

    def fill(field: Any) -> Any:
        if isinstance(field, TypeVar):
            return bound.get(field, field)
        if get_origin(field) and getattr(field, "__parameters__", ()):
            return field[tuple(map(fill, field.__parameters__))]
        return field

    try:
        hints = get_type_hints(cls)
    except NameError as error:
        raise RulesError(f"The annotations of {cls.__name__} cannot be read: {error}.") from None
    return {field.name: fill(hints[field.name]) for field in fields(cls)}
