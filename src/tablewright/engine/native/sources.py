"""Finds the syntax tree of a function, and what its free names mean."""

import ast
import builtins
import inspect
import linecache
from collections import ChainMap
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from tablewright.engine.native.errors import PACKAGE, CannotCompile

Definition = ast.FunctionDef | ast.Lambda


@dataclass(frozen=True, eq=False)
class Source:
    function: FunctionType
    node: Definition

    @cached_property
    def names(self) -> ChainMap[str, Any]:
        cells = (cell.cell_contents for cell in self.function.__closure__ or ())
        closure = dict(zip(self.function.__code__.co_freevars, cells, strict=True))
        return ChainMap(closure, self.function.__globals__, vars(builtins))

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function, follow_wrapped=False)

    @property
    def file(self) -> str:
        return self.function.__code__.co_filename

    @cached_property
    def assigned(self) -> set[str]:
        """The names that are local because the function assigns them, outside its comprehensions."""
        nodes = list(ast.walk(self.node))
        inner = {id(n) for c in nodes if isinstance(c, ast.comprehension) for n in ast.walk(c.target)}
        names = (node for node in nodes if isinstance(node, ast.Name) and id(node) not in inner)
        return {name.id for name in names if isinstance(name.ctx, ast.Store)}

    @cached_property
    def own_lists(self) -> set[str]:
        """The names that only ever hold a list made here, so that changing it is no side effect."""
        made = [
            target
            for node in ast.walk(self.node)
            if isinstance(node, ast.Assign | ast.AnnAssign) and _makes_list(node.value)
            for target in (node.targets if isinstance(node, ast.Assign) else [node.target])
        ]
        stores = [n for n in ast.walk(self.node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        others = {node.id for node in stores if node not in made} | set(self.signature.parameters)
        return {node.id for node in stores} - others

    def annotation(self, node: ast.expr) -> Any:
        """What an annotation inside this function says."""
        hint = eval(compile(ast.Expression(node), self.file, "eval"), {}, self.names)
        return eval(hint, {}, self.names) if isinstance(hint, str) else hint


@cache
def source_of(function: FunctionType) -> Source:
    code = function.__code__
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    found = [node for node in _definitions(text).get(code.co_firstlineno, []) if _defines(node, code)]
    ours = Path(code.co_filename).is_relative_to(PACKAGE)
    if text and not ours and _fingerprint(code) not in _fingerprints(text):
        raise CannotCompile(f"{Path(code.co_filename).name} has changed since it was loaded. Start again.")
    if not found:
        raise CannotCompile(f"The source of {function.__qualname__} cannot be found. Keep it in a .py file.")
    return Source(function, found[-1])


def _fingerprint(code: CodeType) -> tuple[object, ...]:
    constants = [repr(each) for each in code.co_consts if not isinstance(each, CodeType | frozenset)]
    sets = [each for each in code.co_consts if isinstance(each, frozenset)]
    inner = [_fingerprint(each) for each in code.co_consts if isinstance(each, CodeType)]
    return code.co_firstlineno, code.co_code, code.co_names, code.co_varnames, *constants, *sets, *inner


@cache
def _fingerprints(text: str) -> set[tuple[object, ...]]:
    """Those of all the functions in a file's text."""
    codes = [compile(text, "", "exec", dont_inherit=True)]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    return set(map(_fingerprint, codes[1:]))


def handwritten(cls: type, name: str) -> FunctionType | None:
    """A method that the author wrote, rather than one that `dataclass` or `Enum` supplied."""
    method = getattr(cls, name, None)
    if not isinstance(method, FunctionType) or method.__module__ == "enum":
        return None
    return None if inspect.unwrap(method).__code__.co_filename.startswith("<string") else method


@cache
def as_generator(node: ast.SetComp) -> ast.expr:
    return ast.copy_location(ast.GeneratorExp(node.elt, node.generators), node)


@cache
def as_call(function: ast.expr, argument: str) -> ast.expr:
    name = ast.copy_location(ast.Name(argument, ast.Load()), function)
    return ast.copy_location(ast.Call(function, [name], []), function)


def _makes_list(node: ast.expr | None) -> bool:
    copies = isinstance(node, ast.Call) and ast.unparse(node.func) in ("list", "sorted")
    return copies or isinstance(node, ast.List | ast.ListComp | ast.BinOp)


@cache
def _definitions(text: str) -> dict[int, list[Definition]]:
    """A file's functions by the line that each starts on, outer ones first."""
    found: dict[int, list[Definition]] = {}
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, Definition):
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", [])])
            found.setdefault(first, []).append(node)
    return found


def _defines(node: Definition, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        return node.name == code.co_name
    # Lambdas can share a line, so tell them apart by where their instructions come from.
    starts = [(line, column) for line, _, column, end in code.co_positions() if line and column and end]
    first, last = (node.lineno, node.col_offset), (node.end_lineno or 0, node.end_col_offset or 0)
    return code.co_name == "<lambda>" and all(first <= start <= last for start in starts)
