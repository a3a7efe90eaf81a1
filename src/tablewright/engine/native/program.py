"""Compiles each function once for each set of argument types that it is called with."""

import ast
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from inspect import Parameter
from types import FunctionType
from typing import Any

from tablewright.engine.native import calls, patterns, prelude, sequences, variables
from tablewright.engine.native.errors import OURS, CannotCompile
from tablewright.engine.native.frame import NO_VALUE, Frame, Relearn, Value, words_of
from tablewright.engine.native.intrinsics import INTRINSICS
from tablewright.engine.native.ir import Module, result_type
from tablewright.engine.native.sources import Source, source_of
from tablewright.engine.native.statements import give_back
from tablewright.engine.native.types import NONE, Type, type_of
from tablewright.engine.native.words import DEPTH

HANDLERS = (calls, patterns)  # imported for the kinds of syntax that they register
DEEPEST_CALL = 40  # while compiling
DEEPEST_RECURSION = 200  # while running


@dataclass
class _Function:
    name: str
    done: bool = False
    recursive: bool = False
    changes: bool = True


def translate(entry: Any, arguments: Sequence[Type]) -> "Program":
    """Its module's `run(context, words...)` calls `entry`, and returns 1 if it faulted."""
    learnt: dict[Hashable, Any] = {}
    while True:
        program = Program(learnt)
        try:
            name = program.specialise(entry, tuple(arguments)).name
            break
        except Relearn:
            continue
    count = sum(each.width for each in arguments)
    words = ", ".join(["i64 %context", *(f"i64 %a{index}" for index in range(count))])
    program.module.functions.append(
        f"define i64 @run({words}) nounwind {{\n"
        f"  %result = call {result_type(0)} @{name}({words})\n"
        f"  %faulted = extractvalue {result_type(0)} %result, 0\n"
        "  %word = zext i1 %faulted to i64\n"
        "  ret i64 %word\n}"
    )
    return program


class Program:
    def __init__(self, learnt: dict[Hashable, Any]) -> None:
        self.module, self.learnt = Module(), learnt
        self.assumptions: dict[Hashable, Callable[[], bool]] = {}
        self._functions: dict[Hashable, _Function] = {}
        self._named = self._depth = 0

    def call(self, caller: Frame, function: Any, arguments: Sequence[Value]) -> Value:
        if function in INTRINSICS:
            return INTRINSICS[function](caller, *arguments) or NO_VALUE
        if not isinstance(function, FunctionType):
            raise CannotCompile(f"{function} does not compile. Write it as a plain function.")
        code, types = caller.code, tuple(argument.type for argument in arguments)
        callee = self.specialise(function, types)
        # The prelude changes only what its caller has already owned up to.
        caller.changes |= callee.changes and function.__module__ not in (prelude.__name__, sequences.__name__)
        if callee.done:
            returns: Type = self.learnt.get((function, types), NONE)
            return Value(returns, code.call(callee.name, words_of(arguments), returns.width))
        callee.recursive = True
        returns = self.learnt.get((function, types)) or _declared_result(source_of(function))
        self.learnt[function, types] = returns
        depth = code.context(DEPTH)
        code.require(code.compare("ult", depth, DEEPEST_RECURSION))
        code.set_context(DEPTH, code.op("add", depth, 1))
        result = Value(returns, code.call(callee.name, words_of(arguments), returns.width))
        code.set_context(DEPTH, depth)
        return result

    def specialise(self, function: FunctionType, types: tuple[Type, ...]) -> _Function:
        key = (function, types)
        if key in self._functions:
            return self._functions[key]
        if self._depth > DEEPEST_CALL:
            raise CannotCompile(
                f"Calls nest too deeply at {function.__name__}. Write the recursion as a loop."
            )
        self._named += 1
        self._depth += 1
        callee = self._functions[key] = _Function(f'"{function.__qualname__}.{self._named}"')
        try:
            while not callee.done:
                try:
                    self._compile(callee, Frame(self, source_of(function), key), types)
                except Relearn as relearn:
                    # Others have been compiled against a recursive function's old type, so all start over.
                    if relearn.owner != key or callee.recursive:
                        raise
        except CannotCompile as refusal:
            refusal.within.append(function)
            raise
        finally:
            self._depth -= 1
            if not callee.done:
                del self._functions[key]
        return callee

    def _compile(self, callee: _Function, frame: Frame, types: tuple[Type, ...]) -> None:
        source, words = frame.source, 0
        parameters = source.signature.parameters
        if any(
            each.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD) for each in parameters.values()
        ):
            raise CannotCompile(f"{source.function.__name__} takes * or ** arguments. Name each one instead.")
        if len(parameters) != len(types):
            raise CannotCompile(f"{source.function.__name__} must take {len(types)} arguments.")
        for name, type_ in zip(parameters, types, strict=True):
            variables.write(frame, name, Value(type_, tuple(f"%a{words + n}" for n in range(type_.width))))
            words += type_.width
        if isinstance(source.node, ast.Lambda):
            give_back(frame, frame.evaluate(source.node.body))
        else:
            frame.execute(source.node.body)
            declared = ast.unparse(source.node.returns) if source.node.returns else "None"
            if "None" not in declared and "Optional" not in declared and frame.key in self.learnt:
                frame.code.fault()  # it ran off the end of a `match` that was meant to cover everything
            with frame.at(source.node):
                give_back(frame, NO_VALUE)
        width = self.learnt.get(frame.key, NONE).width
        self.module.functions.append(frame.code.define(callee.name, words, width, _inlining(source, callee)))
        callee.done, callee.changes = True, frame.changes


def _declared_result(source: Source) -> Type:
    if not isinstance(source.node, ast.FunctionDef) or source.node.returns is None:
        raise CannotCompile(
            f"{source.function.__name__} calls itself, so say what it returns, as in `-> int`."
        )
    return type_of(source.annotation(source.node.returns))


def _inlining(source: Source, callee: _Function) -> str:
    if source.function in (sequences.grow, prelude.merge_sort):
        return "noinline cold"
    ours = any(source.file.startswith(str(folder)) for folder in OURS)
    return "alwaysinline" if ours and not callee.recursive else "inlinehint"
