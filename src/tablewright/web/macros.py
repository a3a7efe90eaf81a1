"""Jinja, tuned for drawing nearly the same page for everyone in a room.

An imported macro sees nothing but its arguments, so what it drew for one viewer is remembered for the next.
"""

from collections.abc import Callable, MutableMapping
from functools import lru_cache
from typing import Any

from jinja2 import Environment, Template
from jinja2.environment import TemplateModule
from jinja2.runtime import Macro

from tablewright.engine.copies import is_frozen

MOST_REMEMBERED = 512  # for each macro
PLAIN = frozenset({str, int, bool, type(None)})


class _Template(Template):
    def make_module(self, vars: dict[str, Any] | None = None, *args: Any, **named: Any) -> TemplateModule:
        module = super().make_module(vars, *args, **named)
        for name, macro in list(module.__dict__.items()):
            if isinstance(macro, Macro) and not macro.caller and not vars:
                setattr(module, name, _remembered(macro))
        return module


class Templates(Environment):
    template_class = _Template

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return super().make_globals(d) if d else self.globals  # a ChainMap is slow to walk at every import


def _remembered(macro: Macro) -> Callable[..., str]:
    # A record is known by its identity too, because its equality may leave out fields that are drawn.
    @lru_cache(MOST_REMEMBERED, typed=True)
    def recall(identities: tuple[int, ...], *args: object) -> str:
        return macro(*args)

    def call(*args: Any, **named: Any) -> str:
        records = [each for each in args if type(each) not in PLAIN]
        if named or not all(map(_cannot_change, records)):
            return macro(*args, **named)
        return recall(tuple(map(id, records)), *args)

    return call


def _cannot_change(value: object) -> bool:
    cls: type = type(value)
    try:
        return is_frozen(cls) and hash(value) is not None
    except TypeError:
        return False
