"""Mistakes in a game's rules that would give wrong numbers in silence, as their syntax shows them.

They are of one kind: something matters to the game, but is neither in its state nor drawn from its table.
`rehearsal.py` looks for the same kind by playing.
"""

import ast
import builtins
import random
from collections import deque
from collections.abc import Iterator
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

from tablewright.engine import locked
from tablewright.engine.copies import is_frozen
from tablewright.engine.ordered_sets import put_in_order
from tablewright.engine.reach import Reach, reach_of
from tablewright.engine.runaway import is_authors
from tablewright.engine.syntax import codes_in, definition_of, text_of, tree_of
from tablewright.kit import Game, RulesError

CHANGERS = {*locked.CHANGERS, "deal", "discard_all"}  # the methods of collections and of a deck
CHANCE = ("random", "secrets", "uuid", "numpy.random")
CLOCKS = [
    "time",
    "time_ns",
    "monotonic",
    "monotonic_ns",
    "perf_counter",
    "perf_counter_ns",
    "now",
    "today",
    "utcnow",
    "urandom",
    "getpid",
]

USE_THE_TABLE = (
    "Chance that goes round the table has no exact odds, and no seed or saved game can repeat it. "
    "Use table.roll, table.pick or table.draw, in a step."
)
USE_THE_STATE = "Keep it in a field of the game's state, or of a bot. For a memo, use functools.cache."


def vet(game: Game[Any, Any], *bots: object) -> bool:
    """Raises `RulesError` for a pitfall. It gives whether any of the code is an author's, and not ours."""
    for bot in bots:
        if not is_dataclass(bot):
            raise RulesError(f"The bot {type(bot).__name__} must be a dataclass, so that it can be copied.")
    ours = not is_authors(game.step) and all(type(bot).__module__.startswith("tablewright.") for bot in bots)
    return not ours and _vet(reach_of(game, *bots))


@cache
def _vet(reach: Reach) -> bool:
    functions = list(filter(is_authors, reach.functions))
    faults = [(function, *fault) for function in functions for fault in _in_function(function, reach.logs)]
    for function in {text_of(each): each for each in functions}.values():
        faults += [(function, *fault) for fault in _at_import(function, reach.names)]
    if faults:
        lines = {
            (Path(f.__code__.co_filename).name, node.lineno): cause for f, node, cause in reversed(faults)
        }
        raise RulesError(
            "\n".join(f"{file}, line {line}: {cause}" for (file, line), cause in sorted(lines.items()))
        )
    put_in_order(functions)
    return True


def _in_function(function: FunctionType, logs: frozenset[str]) -> Iterator[tuple[Any, str]]:
    if (tree := definition_of(function)) is None:
        return
    own = {name for code in codes_in(function.__code__) for name in (*code.co_varnames, *code.co_cellvars)}
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    own |= logs
    names = {**vars(builtins), **function.__globals__, **{name: cell.cell_contents for name, cell in cells}}
    names = {name: value for name, value in names.items() if name not in own}
    stored = {
        node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
    }
    for node in ast.walk(tree):
        match node:
            case ast.Global(shared) | ast.Nonlocal(shared) if kept := sorted(stored & {*shared} - own):
                yield node, f"{kept[0]} is changed, but no copy or saved game holds it. {USE_THE_STATE}"
            case ast.Attribute(owner, _, ast.Store() | ast.Del()) | ast.Subscript(
                owner, _, ast.Store() | ast.Del()
            ):
                if _root(owner) in names:
                    yield (
                        node,
                        f"{_root(owner)} is changed, but no copy or saved game holds it. {USE_THE_STATE}",
                    )
            case ast.Call(ast.Attribute(owner, method)) if method in CHANGERS and _is_data(
                names.get(_root(owner))
            ):
                yield node, f"{_root(owner)} is changed, but no copy or saved game holds it. {USE_THE_STATE}"
            case ast.Attribute(ast.Name("object"), "__setattr__") if "init" not in function.__name__:
                yield node, "This changes a frozen value, which copies of a game share. Remove frozen=True."
            case ast.Call(ast.Name("hash")) if "hash" in names and function.__name__ != "__hash__":
                yield (
                    node,
                    "hash(...) can differ from run to run. Use table.roll, or a number of your own.",
                )
            case ast.Name(name) if isinstance(names.get(name), Iterator):
                yield (
                    node,
                    f"{name} is an iterator, and no copy or saved game holds its place. {USE_THE_STATE}",
                )
            case ast.Import() | ast.ImportFrom() if any(each in ast.unparse(node).split() for each in CHANCE):
                yield node, USE_THE_TABLE
    yield from _chance_in(tree, names)


def _at_import(function: FunctionType, reached: frozenset[str]) -> Iterator[tuple[Any, str]]:
    """Chance drawn once, as the file is read, for something that the rules go on to use."""
    for statement in tree_of(text_of(function)).body:
        lines = statement.body if isinstance(statement, ast.ClassDef) else [statement]
        for line in lines:
            if isinstance(line, ast.Assign | ast.AnnAssign | ast.Expr | ast.For):
                named = {node.id for node in ast.walk(line) if isinstance(node, ast.Name)}
                used = {name for name in named & reached if _is_data(function.__globals__.get(name))}
                if used or (isinstance(statement, ast.ClassDef) and statement.name in reached):
                    yield from _chance_in(line, function.__globals__, at_import=True)


def _chance_in(tree: ast.AST, names: dict[str, Any], *, at_import: bool = False) -> Iterator[tuple[Any, str]]:
    skipped = {
        n for each in ast.walk(tree) if at_import and isinstance(each, ast.Lambda) for n in ast.walk(each)
    }
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and node not in skipped:
            called = _meaning(node.func, names)
            owner = getattr(called, "__self__", None)
            module = getattr(called, "__module__", None) or type(owner).__module__
            seeded = called is random.Random and node.args
            if not seeded and (module.lstrip("_").startswith(CHANCE) or isinstance(owner, random.Random)):
                yield node, USE_THE_TABLE
            elif getattr(called, "__name__", "") in CLOCKS and not isinstance(called, FunctionType | type):
                yield node, f"{ast.unparse(node.func)}() differs from run to run. {USE_THE_TABLE}"


def _meaning(node: ast.expr, names: dict[str, Any]) -> Any:
    if isinstance(node, ast.Attribute):
        return getattr(_meaning(node.value, names), node.attr, None)
    return names.get(node.id) if isinstance(node, ast.Name) else None


def _root(node: ast.expr) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def _is_data(thing: object) -> bool:
    """Whether it is something that a method may change."""
    return isinstance(thing, list | dict | set | deque) or (
        is_dataclass(thing) and not is_frozen(type(thing)) and not isinstance(thing, type)
    )
