"""Iteration: `for`, comprehensions and generator expressions all come down to `each`."""

import ast
from collections.abc import Callable
from dataclasses import dataclass

from tablewright.engine.native import variables
from tablewright.engine.native.attributes import set_attribute
from tablewright.engine.native.constants import tuple_of
from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.frame import NO_VALUE, Frame, Value, whole
from tablewright.engine.native.ir import Block
from tablewright.engine.native.memory import as_index, empty_sequence, present
from tablewright.engine.native.operators import arithmetic
from tablewright.engine.native.prelude import copy, replace_all
from tablewright.engine.native.sequences import (
    append,
    as_sequence,
    changeable,
    get_item,
    get_slice,
    item_at,
    length,
    set_item,
)
from tablewright.engine.native.types import Range, Seq, Tuple, item_of, stored

Body = Callable[[Value, Block], None]  # given an item, and the block that goes on to the next
Begin = Callable[[str], None]  # told roughly how many items to expect, before the first


@dataclass(frozen=True)
class Cursor:
    """`advance(done)` gives the next item or goes to `done`. It gives None if there is never an item."""

    advance: Callable[[Block], Value | None]
    size: str


def each(frame: Frame, node: ast.expr, body: Body, begin: Begin = lambda size: None) -> None:
    """Run `body` on each item. Afterwards, the code carries on from where the items ran out."""
    if isinstance(node, ast.GeneratorExp):
        _comprehend(frame, node, body, begin)
        return
    cursor = _cursor(frame, node)
    begin(cursor.size)
    _walk(frame, cursor, body)


def each_of(frame: Frame, sequence: Value, body: Body) -> None:
    _walk(frame, _indexed(frame, sequence, backwards=False), body)


def _comprehend(frame: Frame, node: ast.GeneratorExp | ast.ListComp, body: Body, begin: Begin) -> None:
    def level(depth: int, item: Value, again: Block) -> None:
        clause = node.generators[depth]
        with frame.scope(clause):
            assign(frame, clause.target, item)
            for condition in clause.ifs:
                frame.code.unless(frame.test(condition), again)
            if not frame.code.open:
                return
            if depth + 1 < len(node.generators):
                each(frame, node.generators[depth + 1].iter, lambda *inner: level(depth + 1, *inner))
                return
            result = frame.evaluate(node.elt)
            with frame.outside(len(node.generators)):
                body(result, again)

    each(frame, node.generators[0].iter, lambda *first: level(0, *first), begin)


def collect(frame: Frame, node: ast.expr, first: Begin = lambda size: None) -> Value:
    """A new list of the items of `node`."""
    code, origin, made = frame.code, (frame.key, node), Value(Seq("list", None))

    def begin(size: str) -> None:
        nonlocal made
        first(size)
        # A filter may keep few of very many, so the guess is capped.
        made = empty_sequence(frame, Seq("list", None), code.select(code.compare("ult", size, 64), size, 64))

    def keep(item: Value, again: Block) -> None:
        nonlocal made
        made = Value(Seq("list", frame.compiler.learnt.get(origin) or stored(item.type), origin), made.words)
        append(frame, made, item)

    if isinstance(node, ast.ListComp):
        _comprehend(frame, node, keep, begin)
    else:
        each(frame, node, keep, begin)
    return Value(Seq("list", item_of(made.type) or frame.compiler.learnt.get(origin), origin), made.words)


def _walk(frame: Frame, cursor: Cursor, body: Body) -> None:
    code = frame.code
    again, done = code.block(), code.block()
    code.enter(again)
    item = cursor.advance(done)
    if item is not None:
        body(item, again)
    code.jump(done if item is None else again)
    code.here = done


def _cursor(frame: Frame, node: ast.expr) -> Cursor:
    called = frame.known(node.func) if isinstance(node, ast.Call) else None
    if isinstance(node, ast.Call) and node.args and called in (enumerate, zip, reversed):
        keywords = {keyword.arg: keyword.value for keyword in node.keywords}
        if called is enumerate:
            inner, start = _cursor(frame, node.args[0]), [*node.args[1:], *keywords.values()]
            return _enumerated(frame, inner, as_index(frame, frame.evaluate(start[0])) if start else "0")
        if called is zip:
            cursors = [_cursor(frame, argument) for argument in node.args]
            return _zipped(frame, cursors, frame.test(keywords["strict"]) if keywords else "false")
        return _indexed(frame, as_sequence(frame, frame.evaluate(node.args[0])), backwards=True)
    return _indexed(frame, as_sequence(frame, frame.evaluate(node)), backwards=False)


def _indexed(frame: Frame, sequence: Value, *, backwards: bool) -> Cursor:
    code, size = frame.code, length(frame, sequence)
    counter = code.slot()
    code.set(counter, code.op("sub", size, 1) if backwards else 0)

    def advance(done: Block) -> Value | None:
        if item_of(sequence.type) is None:
            return None
        place = code.get(counter)
        # As in Python, a list is measured afresh each time, since the body may change it.
        limit = size if isinstance(sequence.type, Range) else length(frame, sequence)
        code.unless(code.compare("ult", place, limit), done)
        code.set(counter, code.op("add nsw", place, -1 if backwards else 1))
        return item_at(frame, sequence, place)

    return Cursor(advance, size)


def _enumerated(frame: Frame, inner: Cursor, start: str) -> Cursor:
    code, counter = frame.code, frame.code.slot()
    code.set(counter, 0)

    def advance(done: Block) -> Value | None:
        item, passed = inner.advance(done), code.get(counter)
        code.set(counter, code.op("add nsw", passed, 1))
        return item and tuple_of([arithmetic(frame, ast.Add(), whole(start), whole(passed)), item])

    return Cursor(advance, inner.size)


def _zipped(frame: Frame, cursors: list[Cursor], strict: str) -> Cursor:
    code = frame.code
    with code.when(strict):
        for cursor in cursors[1:]:
            code.require(code.compare("eq", cursor.size, cursors[0].size))

    def advance(done: Block) -> Value | None:
        items = [cursor.advance(done) for cursor in cursors]
        return tuple_of([item for item in items if item]) if all(items) else None

    return Cursor(advance, cursors[0].size)


def assign(frame: Frame, target: ast.expr, value: Value) -> None:
    match target:
        case ast.Name(name):
            variables.write(frame, name, value)
        case ast.Attribute(owner, name):
            set_attribute(frame, frame.evaluate(owner), name, value)
        case ast.Subscript(owner, ast.Slice(None, None, None)):
            others = get_slice(frame, as_sequence(frame, value), [NO_VALUE] * 3)
            frame.call(replace_all, changeable(frame, owner), others)
        case ast.Subscript(owner, index) if not isinstance(index, ast.Slice):
            set_item(frame, changeable(frame, owner), frame.evaluate(index), value)
        case ast.Tuple(targets) | ast.List(targets):
            for inner, part in zip(targets, _unpacked(frame, value, targets), strict=True):
                assign(frame, inner.value if isinstance(inner, ast.Starred) else inner, part)
        case _:
            raise CannotCompile("Assigning to part of a list does not compile. Build a new list instead.")


def _unpacked(frame: Frame, value: Value, targets: list[ast.expr]) -> list[Value]:
    sequence, count = as_sequence(frame, present(frame, value)), len(targets)
    star = next((place for place, target in enumerate(targets) if isinstance(target, ast.Starred)), None)
    if star is None:
        if isinstance(sequence.type, Tuple) and len(sequence.parts) == count:
            return sequence.parts
        frame.code.require(frame.code.compare("eq", length(frame, sequence), count))
        return [item_at(frame, sequence, str(place)) for place in range(count)]
    frame.code.require(frame.code.compare("sge", length(frame, sequence), count - 1))
    after = star + 1 - count
    middle = get_slice(frame, sequence, [whole(star), whole(after) if after else NO_VALUE, NO_VALUE])
    ends = [get_item(frame, sequence, whole(index)) for index in [*range(star), *range(after, 0)]]
    return [*ends[:star], frame.call(copy, middle), *ends[star:]]
