"""Python's built-in functions. These are given the call's syntax, so they can loop over a generator."""

import ast
import dataclasses
import math
import typing
from collections.abc import Callable
from typing import Any

from tablewright.engine.native import prelude
from tablewright.engine.native.branches import Meeting, by_class, condition_of
from tablewright.engine.native.comparisons import is_none
from tablewright.engine.native.constants import constant, tuple_of
from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.frame import Frame, Value, whole
from tablewright.engine.native.loops import collect
from tablewright.engine.native.memory import as_double, as_index, convert, from_double, is_a, present
from tablewright.engine.native.operators import truncated
from tablewright.engine.native.records import replaced
from tablewright.engine.native.sequences import as_kind, as_sequence, length, new_list
from tablewright.engine.native.sources import as_generator, handwritten
from tablewright.engine.native.types import (
    BOOL,
    FLOAT,
    INT,
    RANGE,
    TEXT,
    Maybe,
    Member,
    Static,
    Type,
    members_of,
)

Builtin = Callable[[Frame, ast.Call], Value]
BUILTINS: dict[Any, Builtin] = {}

# Those that are simply another function in the prelude.
WRITTEN: dict[Any, Any] = {
    abs: prelude.absolute,
    divmod: prelude.quotient_and_remainder,
    pow: prelude.power,
    round: prelude.rounded,
    math.floor: prelude.floor,
    math.ceil: prelude.ceiling,
    math.comb: prelude.combinations,
}


def builtin(function: object, arguments: range, *keywords: str) -> Callable[[Builtin], Builtin]:
    def register(compile_call: Builtin) -> Builtin:
        def checked(frame: Frame, call: ast.Call) -> Value:
            if len(call.args) not in arguments or (
                keywords != ("*",) and set(keywords_of(call)) - {*keywords}
            ):
                raise CannotCompile(f"{ast.unparse(call.func)}(...) does not compile with these arguments.")
            return compile_call(frame, call)

        BUILTINS[function] = checked
        return compile_call

    return register


ONE, AT_MOST_ONE, ONE_OR_TWO, TWO = range(1, 2), range(2), range(1, 3), range(2, 3)


def keywords_of(call: ast.Call) -> dict[str, ast.expr]:
    return {keyword.arg or "**": keyword.value for keyword in call.keywords}


@builtin(len, ONE)
def _len(frame: Frame, call: ast.Call) -> Value:
    (argument,) = call.args
    if isinstance(argument, ast.SetComp):
        return frame.call(prelude.distinct, collect(frame, as_generator(argument)))
    if isinstance(argument, ast.Call) and frame.known(argument.func) is set and len(argument.args) == 1:
        return frame.call(prelude.distinct, collect(frame, argument.args[0]))

    def measure(value: Value) -> Value:
        method = handwritten(members_of(value.type)[0].cls, "__len__") if members_of(value.type) else None
        return frame.call(method, value) if method else whole(length(frame, as_sequence(frame, value)))

    return by_class(frame, present(frame, frame.evaluate(argument)), measure)


@builtin(range, range(1, 4))
def _range(frame: Frame, call: ast.Call) -> Value:
    words = [as_index(frame, frame.evaluate(argument)) for argument in call.args]
    start, stop, step = [*(["0"] if len(words) == 1 else []), *words, "1"][:3]
    frame.code.require(frame.code.compare("ne", step, 0))
    return Value(RANGE, (start, stop, step))


@builtin(int, ONE)
def _int(frame: Frame, call: ast.Call) -> Value:
    return truncated(frame, frame.evaluate(call.args[0]))


@builtin(bool, ONE)
def _bool(frame: Frame, call: ast.Call) -> Value:
    return frame.truth(frame.test(call.args[0]))


@builtin(float, ONE)
def _float(frame: Frame, call: ast.Call) -> Value:
    match call.args[0]:
        case ast.Constant(str(text)):  # as in float("-inf")
            return constant(frame, float(text))
    return convert(frame, frame.evaluate(call.args[0]), FLOAT)


@builtin(math.sqrt, ONE)
def _sqrt(frame: Frame, call: ast.Call) -> Value:
    double = as_double(frame, frame.evaluate(call.args[0]))
    frame.code.require(frame.code.let(f"fcmp oge double {double}, 0.0"))
    return from_double(frame, frame.code.let(f"call double @llvm.sqrt.f64(double {double})"))


@builtin(typing.cast, TWO)
def _cast(frame: Frame, call: ast.Call) -> Value:
    return frame.evaluate(call.args[1])


@builtin(dataclasses.replace, ONE, "*")
def _replace(frame: Frame, call: ast.Call) -> Value:
    record = present(frame, frame.evaluate(call.args[0]))
    changes = {name: frame.evaluate(value) for name, value in keywords_of(call).items()}
    return by_class(frame, record, lambda one: replaced(frame, one, changes))


@builtin(isinstance, TWO)
def _isinstance(frame: Frame, call: ast.Call) -> Value:
    value = frame.evaluate(call.args[0])
    return frame.truth(is_instance(frame, value, frame.source.annotation(call.args[1])))


def is_instance(frame: Frame, value: Value, classes: Any) -> str:
    if isinstance(value.type, Maybe):
        meeting = Meeting(frame)
        meeting.when(is_none(frame, value), lambda: constant(frame, isinstance(None, classes)))
        meeting.arrive(lambda: frame.truth(is_instance(frame, present(frame, value), classes)))
        return condition_of(frame, meeting.meet())
    if members_of(value.type):
        return is_a(frame, value, [each for each in members_of(value.type) if issubclass(each.cls, classes)])
    if isinstance(value.type, Static):
        return str(isinstance(value.type.thing, classes)).lower()
    # A word declared as an int or a float may be standing in for a narrower class.
    plain: dict[Type, list[type]] = {INT: [int, bool], BOOL: [bool], FLOAT: [float], TEXT: [str]}
    plain[INT] += [cls for cls in _each_class(classes) if issubclass(cls, int)]
    plain[FLOAT] += plain[INT]
    sequences = [list, tuple, range]
    possible = [value.type.cls] if isinstance(value.type, Member) else plain.get(value.type, sequences)
    answers = {issubclass(cls, classes) for cls in possible}
    if len(answers) > 1:
        raise CannotCompile(f"isinstance does not compile for {value.type}. Use dataclasses or an enum.")
    return str(answers.pop()).lower()


def _each_class(classes: Any) -> tuple[type, ...]:
    return classes if isinstance(classes, tuple) else typing.get_args(classes) or (classes,)


@builtin(list, AT_MOST_ONE)
def _list(frame: Frame, call: ast.Call) -> Value:
    return collect(frame, call.args[0]) if call.args else new_list(frame, call, [])


@builtin(tuple, AT_MOST_ONE)
def _tuple(frame: Frame, call: ast.Call) -> Value:
    return as_kind(collect(frame, call.args[0]), tuple_of([])) if call.args else tuple_of([])
