"""Arithmetic with Python's meaning. A result that would not fit in 64 bits faults."""

import ast

from tablewright.engine.native import prelude
from tablewright.engine.native.constants import tuple_of
from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.frame import Frame, Value, whole
from tablewright.engine.native.memory import as_double, from_double, present
from tablewright.engine.native.sequences import as_kind, concatenate
from tablewright.engine.native.sources import handwritten
from tablewright.engine.native.types import (
    BOOL,
    FLOAT,
    INT,
    NOTHING,
    TEXT,
    Seq,
    Tuple,
    is_number,
    is_whole,
    kind_of,
    members_of,
)

CHECKED = {ast.Add: "sadd", ast.Sub: "ssub", ast.Mult: "smul"}
BITWISE = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
FLOATING = {ast.Add: "fadd", ast.Sub: "fsub", ast.Mult: "fmul", ast.Div: "fdiv"}
METHODS = {ast.Add: "__add__", ast.Sub: "__sub__", ast.Mult: "__mul__"}


def arithmetic(frame: Frame, operator: ast.operator, a: Value, b: Value) -> Value:
    a, b, kind = present(frame, a), present(frame, b), type(operator)
    if is_whole(a.type) and is_whole(b.type) and kind is not ast.Div:
        if kind in BITWISE:
            word = frame.code.op(BITWISE[kind], a.word, b.word)
            return Value(BOOL if a.type == b.type == BOOL else INT, (word,))
        return whole(_whole(frame, kind, a.word, b.word))
    if is_number(a.type) and is_number(b.type):
        return _floating(frame, kind, a, b)
    if kind is ast.Mult and is_whole(a.type) and isinstance(b.type, Seq | Tuple):
        a, b = b, a
    if isinstance(a.type, Seq | Tuple):
        if kind is ast.Mult and is_whole(b.type):
            return as_kind(frame.call(prelude.repeated, a, b), a)
        if kind is ast.Add and isinstance(a.type, Tuple) and isinstance(b.type, Tuple):
            return tuple_of(a.parts + b.parts)
        if kind is ast.Add and isinstance(b.type, Seq | Tuple) and kind_of(a.type) == kind_of(b.type):
            return as_kind(concatenate(frame, [a, b]), a)
    owners = members_of(a.type)
    if len(owners) == 1 and (method := handwritten(owners[0].cls, METHODS.get(kind, ""))):
        return frame.call(method, a, b)
    if TEXT in (a.type, b.type):
        raise CannotCompile("Building text does not compile. Put the facts in an event, or use an enum.")
    raise CannotCompile(f"This operator does not compile for {a.type} and {b.type}.")


def _whole(frame: Frame, kind: type[ast.operator], a: str, b: str) -> str:
    code = frame.code
    if kind in CHECKED:
        if kind is ast.Add and a == "0":
            return b
        pair = code.let(f"call {{i64, i1}} @llvm.{CHECKED[kind]}.with.overflow.i64(i64 {a}, i64 {b})")
        code.require(code.negate(code.let(f"extractvalue {{i64, i1}} {pair}, 1")))
        return code.let(f"extractvalue {{i64, i1}} {pair}, 0")
    if kind in (ast.FloorDiv, ast.Mod):
        return _divided(frame, a, b)[kind is ast.Mod]
    if kind is ast.LShift:
        code.require(code.compare("ult", b, 64))
        shifted = code.op("shl", a, b)
        code.require(code.compare("eq", code.op("ashr", shifted, b), a))
        return shifted
    if kind is ast.RShift:
        code.require(code.compare("ult", b, 64))
        return code.op("ashr", a, b)
    if kind is ast.Pow:
        return frame.call(prelude.power, whole(a), whole(b)).word
    raise CannotCompile("This operator does not compile for whole numbers.")


def _divided(frame: Frame, a: str, b: str) -> tuple[str, str]:
    """The quotient rounded down, and the remainder with the divisor's sign."""
    code = frame.code
    if b.isdigit() and int(b).bit_count() == 1:
        return code.op("ashr", a, int(b).bit_length() - 1), code.op("and", a, int(b) - 1)
    code.require(code.compare("ne", b, 0))
    code.require(code.compare("ne", a, NOTHING))
    quotient, remainder = code.op("sdiv", a, b), code.op("srem", a, b)
    opposed = code.compare("slt", code.op("xor", remainder, b), 0)
    short = code.let(f"and i1 {opposed}, {code.compare('ne', remainder, 0)}")
    return (
        code.op("sub", quotient, code.select(short, 1, 0)),
        code.op("add", remainder, code.select(short, b, 0)),
    )


def _floating(frame: Frame, kind: type[ast.operator], a: Value, b: Value) -> Value:
    if kind not in FLOATING:
        raise CannotCompile(
            "Only + - * and / compile for floats. Round to a whole number with int(...) first."
        )
    code, x, y = frame.code, as_double(frame, a), as_double(frame, b)
    if kind is ast.Div:
        code.require(code.let(f"fcmp une double {y}, 0.0"))
    result = code.let(f"{FLOATING[kind]} double {x}, {y}")
    # Past this size, a whole number that is held as a float would lose digits that Python keeps. NaN fails
    # too: lists and tuples compare it by identity, which a word does not have.
    size = code.let(f"call double @llvm.fabs.f64(double {result})")
    code.require(code.let(f"fcmp olt double {size}, 9.0e15"))
    return from_double(frame, result)


def truncated(frame: Frame, value: Value) -> Value:
    """`int(value)`."""
    value, code = present(frame, value), frame.code
    if is_whole(value.type):
        return whole(value.word)
    if value.type != FLOAT:
        raise CannotCompile(f"int(...) does not compile for {value.type}.")
    double = as_double(frame, value)
    code.require(code.let(f"fcmp olt double {double}, 9.0e15"))
    code.require(code.let(f"fcmp ogt double {double}, -9.0e15"))
    return whole(code.let(f"fptosi double {double} to i64"))
