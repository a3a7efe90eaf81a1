"""Judges from its syntax alone whether code that does not compile changes the game."""

import ast
from collections.abc import Container, Iterable
from contextlib import suppress
from pathlib import Path
from types import FunctionType

from tablewright.engine import pitfalls
from tablewright.engine.native.errors import PACKAGE, CannotCompile
from tablewright.engine.native.sources import Source, source_of
from tablewright.kit import Dice

# The methods of collections and of the table that change something.
CHANGERS = {*pitfalls.CHANGERS, "ask", "ask_all", *(name for name in vars(Dice) if not name.startswith("_"))}


def is_a_change(node: ast.AST, own: Container[str] = ()) -> bool:
    """Whether this one node changes something, other than the lists named in `own`."""
    match node:
        case ast.Call(ast.Attribute(owner, name)) if name in CHANGERS:
            return ast.unparse(owner) not in own
        case ast.Attribute(owner, _, ast.Store()) | ast.Subscript(owner, _, ast.Store() | ast.Del()):
            return ast.unparse(owner) not in own
    return isinstance(node, ast.Global | ast.Nonlocal)


def functions_named(source: Source, node: ast.AST) -> list[FunctionType]:
    named = [source.names.get(part.id) for part in ast.walk(node) if isinstance(part, ast.Name)]
    return [each for each in named if isinstance(each, FunctionType)]


def any_changes(functions: Iterable[FunctionType]) -> bool:
    """Whether these functions, or any that they name, change something."""
    pending = list(functions)
    for function in pending:
        if Path(function.__code__.co_filename).is_relative_to(PACKAGE / "engine"):
            continue
        with suppress(CannotCompile):  # it has no source
            source = source_of(function)
            if any(is_a_change(part, source.own_lists) for part in ast.walk(source.node)):
                return True
            pending += [each for each in functions_named(source, source.node) if each not in pending]
    return False
