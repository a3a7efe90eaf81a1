"""Calls of functions, classes and methods."""

import ast
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import is_dataclass
from enum import Enum
from inspect import getattr_static
from types import FunctionType, MethodType
from typing import Any

from tablewright.engine.native import prelude
from tablewright.engine.native.attributes import class_of, get_attribute, has
from tablewright.engine.native.branches import by_class
from tablewright.engine.native.builtins import BUILTINS, WRITTEN
from tablewright.engine.native.comparisons import look_up
from tablewright.engine.native.constants import constant
from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.events import skip_event
from tablewright.engine.native.frame import NO_VALUE, Frame, Value, evaluate, static, whole
from tablewright.engine.native.loops import collect, each
from tablewright.engine.native.memory import present
from tablewright.engine.native.records import construct
from tablewright.engine.native.reductions import sort_in_place
from tablewright.engine.native.sequences import about_to_change, append
from tablewright.engine.native.sources import source_of
from tablewright.engine.native.types import TEXT, Range, Seq, Static, Tuple, is_whole
from tablewright.kit import Table

Arguments = tuple[list[Value], dict[str, Value]]

READERS = {"index": prelude.index, "count": prelude.count, "copy": prelude.copy}
CHANGERS = {
    name: getattr(prelude, name) for name in ("pop", "insert", "extend", "remove", "clear", "reverse")
}
ADVICE = {
    "random": "The `random` module would not follow the seed. Use table.roll, table.pick or table.draw.",
    "print": "print(...) does not compile. Announce an event with table.say.",
    "str": "Building text does not compile. Put the facts in an event, and the words in `narrate`.",
    "set": "A set does not compile. Use a list, and test `in` before you append.",
    "dict": "A dict made during a game does not compile. Use a list, indexed by seat or by number.",
    "Counter": "Counter does not compile. Use items.count(item), or a list of counts.",
    "map": "map(...) does not compile. Write a comprehension.",
    "filter": "filter(...) does not compile. Write a comprehension with `if`.",
    **dict.fromkeys(("zip", "enumerate", "reversed"), "Loop over this here, or wrap it in list(...)."),
}


@evaluate.register
def _call(node: ast.Call, frame: Frame) -> Value:
    match node.func:
        case ast.Attribute(ast.Call(ast.Name("super"), []), name):
            return _call_inherited(frame, name, node)
        case ast.Attribute(receiver, name):
            owner = present(frame, frame.evaluate(receiver))
            if not isinstance(owner.type, Static) or isinstance(owner.type.thing, Mapping):
                return _call_method(frame, owner, name, node)
            callee = get_attribute(frame, owner, name)
        case _:
            callee = frame.evaluate(node.func)
    thing = _callable(callee)
    if isinstance(thing, Hashable) and thing in BUILTINS:
        return BUILTINS[thing](frame, node)
    _refuse_library(thing)
    return _call_static(frame, thing, *_arguments(frame, node))


def _callable(callee: Value) -> Any:
    if not isinstance(callee.type, Static):
        raise CannotCompile(f"This {callee.type} cannot be called.")
    return callee.type.thing


def _refuse_library(thing: Any) -> None:
    module = getattr(thing, "__module__", None) or type(getattr(thing, "__self__", None)).__module__
    name = getattr(thing, "__name__", type(thing).__name__)
    if module.strip("_") == "random" or (module in ("builtins", "collections") and name in ADVICE):
        raise CannotCompile(ADVICE.get(name, ADVICE["random"]))


def _arguments(frame: Frame, node: ast.Call) -> Arguments:
    positional = []
    for argument in node.args:
        spread = frame.evaluate(argument.value) if isinstance(argument, ast.Starred) else None
        positional += (
            spread.parts if spread and isinstance(spread.type, Tuple) else [frame.evaluate(argument)]
        )
    if any(keyword.arg is None for keyword in node.keywords):
        raise CannotCompile("`**` does not compile. Pass the values one by one.")
    return positional, {keyword.arg or "": frame.evaluate(keyword.value) for keyword in node.keywords}


def _call_static(
    frame: Frame, thing: Any, arguments: Sequence[Value], keywords: Mapping[str, Value]
) -> Value:
    thing = WRITTEN.get(thing) or getattr(thing, "merges", thing)
    if isinstance(thing, MethodType):
        return _call_static(frame, thing.__func__, [constant(frame, thing.__self__), *arguments], keywords)
    if isinstance(thing, type) and issubclass(thing, Enum) and len(arguments) == 1:
        return look_up(frame, {member.value: member for member in thing}, arguments[0])
    if isinstance(thing, type) and is_dataclass(thing):
        return construct(frame, thing, arguments, keywords)
    if not isinstance(thing, FunctionType):
        name = getattr(thing, "__name__", type(thing).__name__)
        raise CannotCompile(
            f"{name}(...) does not compile. Write what it does as a plain function or a loop."
        )
    try:
        bound = source_of(thing).signature.bind(*arguments, **keywords)
    except TypeError as error:
        raise CannotCompile(f"{thing.__name__}: {error}.") from None
    bound.apply_defaults()
    given = bound.arguments.values()
    return frame.call(thing, *(one if isinstance(one, Value) else constant(frame, one) for one in given))


def _call_inherited(frame: Frame, name: str, node: ast.Call) -> Value:
    owner = frame.evaluate(ast.copy_location(ast.Name(next(iter(frame.source.signature.parameters))), node))
    cls: Any = class_of(owner.type)
    arguments, keywords = _arguments(frame, node)
    method = getattr(super(frame.source.names["__class__"], cls), name)
    return _call_static(frame, method, [owner, *arguments], keywords)


def _call_method(frame: Frame, owner: Value, name: str, node: ast.Call) -> Value:
    if isinstance(owner.type, Seq | Tuple | Range):
        return _call_on_sequence(frame, owner, name, node)
    if isinstance(owner.type, Static):
        return _call_on_dict(frame, owner.type.thing, name, _arguments(frame, node)[0])
    if is_whole(owner.type) and name in ("bit_count", "bit_length"):
        return _count_bits(frame, owner, name)
    if (cls := class_of(owner.type)) is None:
        raise CannotCompile(ADVICE["str"] if owner.type == TEXT else f"{owner.type} has no method {name}.")
    if getattr(cls, name, None) in (Table.say, Table.tell):
        skip_event(frame, node)
        return NO_VALUE
    arguments, keywords = _arguments(frame, node)

    def call(one: Value) -> Value:
        method = getattr_static(class_of(one.type), name, None)
        if isinstance(method, staticmethod | classmethod):
            first = [static(class_of(one.type))] if isinstance(method, classmethod) else []
            return _call_static(frame, method.__func__, [*first, *arguments], keywords)
        if method is None:
            raise CannotCompile(f"{one.type} has no method {name}.")
        return _call_static(frame, method, [one, *arguments], keywords)

    return by_class(frame, owner, call, lambda member: has(member, name))


def _call_on_sequence(frame: Frame, items: Value, name: str, node: ast.Call) -> Value:
    assert isinstance(node.func, ast.Attribute)
    if name in READERS:
        arguments, keywords = _arguments(frame, node)
        return _call_static(frame, READERS[name], [items, *arguments], keywords)
    if name not in (*CHANGERS, "append", "sort"):
        raise CannotCompile(f"{items.type} has no method {name}.")
    about_to_change(frame, node.func.value, items)
    if name == "sort":
        sort_in_place(frame, items, node)
    elif name == "append" and len(node.args) == 1:
        append(frame, items, frame.evaluate(node.args[0]))
    elif name == "extend" and len(node.args) == 1 and isinstance(node.args[0], ast.GeneratorExp):
        each(frame, node.args[0], lambda item, again: append(frame, items, item))
    elif name == "extend" and len(node.args) == 1 and isinstance(node.args[0], ast.Call):
        frame.call(prelude.extend, items, collect(frame, node.args[0]))
    else:
        arguments, keywords = _arguments(frame, node)
        return _call_static(frame, CHANGERS.get(name, list.append), [items, *arguments], keywords)
    return NO_VALUE


def _call_on_dict(frame: Frame, table: Mapping[Any, Any], name: str, arguments: list[Value]) -> Value:
    if name == "get" and arguments:
        return look_up(frame, table, arguments[0], [*arguments, NO_VALUE][1])
    if name in ("keys", "values", "items"):
        return constant(frame, tuple(getattr(table, name)()))
    raise CannotCompile("A module's dict can only be read. Keep what changes in the game's state, in a list.")


def _count_bits(frame: Frame, number: Value, name: str) -> Value:
    code, word = frame.code, frame.call(prelude.absolute, number).word
    if name == "bit_count":
        return whole(code.let(f"call i64 @llvm.ctpop.i64(i64 {word})"))
    return whole(code.op("sub", 64, code.let(f"call i64 @llvm.ctlz.i64(i64 {word}, i1 false)")))
