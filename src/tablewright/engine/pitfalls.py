"""Mistakes in a game's rules that would otherwise give wrong numbers in silence."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import is_dataclass
from functools import cache
from typing import Any, get_args

from tablewright.engine.catalog import AnyGame
from tablewright.engine.copies import is_frozen
from tablewright.engine.hints import class_of, field_hints
from tablewright.kit import RulesError


def refuse_thawed(state: object) -> None:
    """Frozen values are shared between games, so a list inside one would carry over from game to game."""
    kind: type = type(state)
    _refuse_thawed(kind)


@cache
def _refuse_thawed(state: type) -> None:
    classes = [state] if is_dataclass(state) else []
    for owner in classes:
        for name, hint in field_hints(owner).items():
            for cls in _classes_in(hint):
                if is_frozen(owner) and (cls is list or (is_dataclass(cls) and not is_frozen(cls))):
                    raise RulesError(
                        f"{owner.__name__} is frozen, but its field {name} holds a {cls.__name__}, which can "
                        "change. Remove frozen=True, or use tuples and frozen dataclasses in it."
                    )
                if is_dataclass(cls) and cls not in classes:
                    classes.append(cls)


def _classes_in(hint: Any) -> Iterator[type]:
    if isinstance(cls := class_of(hint), type):
        yield cls
    for inner in get_args(hint):
        yield from _classes_in(inner)


@contextmanager
def without_random(game: AnyGame) -> Iterator[None]:
    """The solver cannot see chance that goes round the table, and would call one outcome certain."""
    before = random.getstate()
    yield
    # Another thread may have drawn, so the rules are blamed only if they could have.
    names = getattr(game.step, "__globals__", {}).values()
    imported = any(
        each is random or isinstance(getattr(each, "__self__", None), random.Random) for each in names
    )
    if imported and random.getstate() != before:
        raise RulesError(
            "Rules that use `random` have no exact odds. Use table.roll, table.pick or table.draw."
        )
