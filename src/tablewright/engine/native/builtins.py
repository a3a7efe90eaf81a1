"""Python's built-in functions. These are given the call's syntax, so they can loop over a generator."""

import ast
import dataclasses
import math
import typing
from collections.abc import Callable
from functools import partial, reduce
from operator import attrgetter
from typing import Any

from tablewright.engine.native import prelude, variables
from tablewright.engine.native.attributes import get_attribute
from tablewright.engine.native.branches import Meeting, by_class, condition_of, short_circuit
from tablewright.engine.native.comparisons import is_none, ordered, truthy
from tablewright.engine.native.constants import constant, tuple_of
from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.frame import Frame, Value, whole
from tablewright.engine.native.ir import Block
from tablewright.engine.native.loops import collect, each, each_of
from tablewright.engine.native.memory import as_double, as_index, convert, from_double, is_a, present
from tablewright.engine.native.operators import arithmetic, truncated
from tablewright.engine.native.records import replaced
from tablewright.engine.native.sequences import append, as_kind, as_sequence, blank, length, new_list
from tablewright.engine.native.sources import as_call, as_generator, handwritten
from tablewright.engine.native.types import (
    BOOL,
    FLOAT,
    INT,
    RANGE,
    TEXT,
    Maybe,
    Member,
    Seq,
    Static,
    Type,
    is_whole,
    members_of,
    stored,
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
            if len(call.args) not in arguments or (keywords != ("*",) and set(_keywords(call)) - {*keywords}):
                raise CannotCompile(f"{ast.unparse(call.func)}(...) does not compile with these arguments.")
            return compile_call(frame, call)

        BUILTINS[function] = checked
        return compile_call

    return register


ONE, AT_MOST_ONE, ONE_OR_TWO, TWO = range(1, 2), range(2), range(1, 3), range(2, 3)


def _keywords(call: ast.Call) -> dict[str, ast.expr]:
    return {keyword.arg or "**": keyword.value for keyword in call.keywords}


class _Cell:
    """A variable of the compiler's own, which carries a value round a loop."""

    def __init__(self, frame: Frame, node: ast.AST, role: str) -> None:
        self.frame, self.name = frame, f"{role} {id(node)}"

    def set(self, value: Value) -> None:
        variables.write(self.frame, self.name, value, outermost=True)

    def get(self) -> Value:
        if (variable := self.frame.find(self.name)) is None:
            raise CannotCompile("Say what this empty list holds, as in `cards: list[Card] = []`.")
        return variables.peek(self.frame, variable)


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
    changes = {name: frame.evaluate(value) for name, value in _keywords(call).items()}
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
    plain: dict[Type, list[type]] = {INT: [int, bool], BOOL: [bool], FLOAT: [float, int], TEXT: [str]}
    possible = [value.type.cls] if isinstance(value.type, Member) else plain.get(value.type, [list, tuple])
    answers = {issubclass(cls, classes) for cls in possible}
    if len(answers) > 1:
        raise CannotCompile(f"isinstance does not compile for {value.type}. Use dataclasses or an enum.")
    return str(answers.pop()).lower()


@builtin(list, AT_MOST_ONE)
def _list(frame: Frame, call: ast.Call) -> Value:
    return collect(frame, call.args[0]) if call.args else new_list(frame, call, [])


@builtin(tuple, AT_MOST_ONE)
def _tuple(frame: Frame, call: ast.Call) -> Value:
    return as_kind(collect(frame, call.args[0]), tuple_of([])) if call.args else tuple_of([])


@builtin(sum, ONE_OR_TWO, "start")
def _sum(frame: Frame, call: ast.Call) -> Value:
    total, start = _Cell(frame, call, "total"), [*call.args[1:], *_keywords(call).values()]
    if start and not isinstance(start[0], ast.Constant | ast.Name | ast.Attribute):
        raise CannotCompile("Add the start of this sum outside it: sum(...) + start.")
    total.set(frame.evaluate(start[0]) if start else whole(0))

    def add(item: Value, again: Block) -> None:
        if not is_whole(present(frame, item).type):  # Python 3.12 changed how floats are summed
            raise CannotCompile("sum(...) compiles only for whole numbers. Add these up in a `for` loop.")
        total.set(arithmetic(frame, ast.Add(), total.get(), item))

    each(frame, call.args[0], add)
    return total.get()


@builtin(any, ONE)
@builtin(all, ONE)
def _any_or_all(frame: Frame, call: ast.Call) -> Value:
    meeting, stop_on = Meeting(frame), frame.known(call.func) is any

    def look(item: Value, again: Block) -> None:
        found = truthy(frame, item)
        meeting.when(found if stop_on else frame.code.negate(found), lambda: constant(frame, stop_on))

    each(frame, call.args[0], look)
    meeting.arrive(lambda: constant(frame, not stop_on))
    return meeting.meet()


@builtin(next, ONE_OR_TWO)
def _next(frame: Frame, call: ast.Call) -> Value:
    if not isinstance(call.args[0], ast.GeneratorExp):
        raise CannotCompile("next(...) compiles only over a generator expression. Take [0] instead.")
    meeting, default = Meeting(frame), [frame.evaluate(argument) for argument in call.args[1:]]
    each(frame, call.args[0], lambda item, again: meeting.arrive(lambda: item))
    if default:
        meeting.arrive(lambda: default[0])
    return meeting.meet()


@builtin(min, range(1, 99), "key", "default")
@builtin(max, range(1, 99), "key", "default")
def _min_or_max(frame: Frame, call: ast.Call) -> Value:
    code, keywords = frame.code, _keywords(call)
    relation = "gt" if frame.known(call.func) is max else "lt"
    best, best_key, seen = _Cell(frame, call, "best"), _Cell(frame, call, "key"), code.slot()
    code.set(seen, 0)

    def consider(item: Value, again: Block | None = None) -> None:
        key = _key(frame, keywords.get("key"), item)
        with code.when("false"):  # so that the first comparison has types to read
            best.set(item)
            best_key.set(key)
        first = code.compare("eq", code.get(seen), 0)
        if is_whole(key.type) and (best.get().type, best_key.get().type) == (item.type, key.type):
            # Which is larger is hard to predict, so choose without a branch.
            better = code.let(f"or i1 {first}, {ordered(frame, relation, key, best_key.get())}")
            for cell, value in ((best, item), (best_key, key)):
                pairs = zip(value.words, cell.get().words, strict=True)
                cell.set(Value(value.type, tuple(code.select(better, *pair) for pair in pairs)))
        else:
            tests = [lambda: first, lambda: ordered(frame, relation, key, best_key.get())]
            with code.when(short_circuit(frame, tests, stop_on=True)):
                best.set(item)
                best_key.set(key)
        code.set(seen, 1)

    if len(call.args) > 1:
        for item in [frame.evaluate(argument) for argument in call.args]:
            consider(item)
        return best.get()
    each(frame, call.args[0], consider)
    default = frame.evaluate(keywords["default"]) if "default" in keywords else None
    meeting = Meeting(frame)
    meeting.when(code.compare("ne", code.get(seen), 0), best.get)
    if default:
        meeting.arrive(lambda: default)
    return meeting.meet()


@builtin(sorted, ONE, "key", "reverse")
def _sorted(frame: Frame, call: ast.Call) -> Value:
    items = collect(frame, call.args[0])
    sort(frame, items, call)
    return items


def sort(frame: Frame, items: Value, call: ast.Call) -> None:
    keywords, keys = _keywords(call), None
    backwards = frame.truth(frame.test(keywords["reverse"]) if "reverse" in keywords else "false")
    room = blank(frame, items, whole(length(frame, items)))

    def keep(item: Value, again: Block) -> None:
        nonlocal keys
        key = _key(frame, keywords.get("key"), item)
        keys = Value(Seq("list", stored(key.type)), room.words)
        append(frame, keys, key)

    each_of(frame, items, keep)
    if keys:
        frame.call(prelude.sort, items, keys, backwards)


def _key(frame: Frame, key: ast.expr | None, item: Value) -> Value:
    if key is None:
        return item
    if isinstance(key, ast.Call) and frame.known(key.func) is attrgetter:
        names = [ast.literal_eval(argument) for argument in key.args]
        parts = [reduce(partial(get_attribute, frame), name.split("."), item) for name in names]
        return parts[0] if len(parts) == 1 else tuple_of(parts)
    if isinstance(key, ast.Lambda) and len(key.args.args) != 1:
        raise CannotCompile("A `key` takes one argument.")
    name = key.args.args[0].arg if isinstance(key, ast.Lambda) else "<item>"
    with frame.scope(key):
        variables.write(frame, name, item)
        return frame.evaluate(key.body if isinstance(key, ast.Lambda) else as_call(key, name))
