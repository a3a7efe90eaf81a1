"""Jinja, tuned for drawing nearly the same page for everyone in a room.

An imported macro sees nothing but its arguments, so what it drew for one viewer is remembered for the next.
It is recalled only for arguments that are the same in every byte, so it can tell nobody anything new.
"""

import pickle
from collections.abc import Callable, MutableMapping
from typing import Any

from jinja2 import Environment, Template
from jinja2.environment import TemplateModule
from jinja2.runtime import Macro

MOST_REMEMBERED = 1024  # for each macro
LONGEST_KEY = 8192
WHOLE_VIEWS = frozenset({"game", "room"})  # arguments that are large, and differ for every viewer


class _Template(Template):
    def make_module(self, vars: dict[str, Any] | None = None, *args: Any, **named: Any) -> TemplateModule:
        module = super().make_module(vars, *args, **named)
        for name, macro in list(module.__dict__.items()):
            if isinstance(macro, Macro) and not (vars or macro.caller or WHOLE_VIEWS & {*macro.arguments}):
                setattr(module, name, _remembered(macro))
        return module


class Templates(Environment):
    template_class = _Template

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        return super().make_globals(d) if d else self.globals  # a ChainMap is slow to walk at every import


def _remembered(macro: Macro) -> Callable[..., str]:
    drawn: dict[bytes, str] = {}

    def call(*args: Any, **named: Any) -> str:
        try:
            key = pickle.dumps((args, named))  # unlike a hash, it leaves out no field; it is never loaded
        except (pickle.PicklingError, TypeError, AttributeError):
            return macro(*args, **named)
        if (html := drawn.get(key)) is None:
            html = macro(*args, **named)
            if len(drawn) >= MOST_REMEMBERED:
                drawn.clear()
            if len(key) <= LONGEST_KEY:
                drawn[key] = html
        return html

    return call
