"""Lists, tuples and ranges."""

import ast
from collections.abc import Sequence
from typing import Any

from tablewright.engine.native import prelude
from tablewright.engine.native.constants import common_type, constant, tuple_of
from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.frame import Frame, Value, whole
from tablewright.engine.native.memory import (
    allocate,
    as_index,
    convert,
    empty_sequence,
    header,
    item_region,
    new_sequence,
    pack,
    present,
    set_header,
    unpack,
    widen,
)
from tablewright.engine.native.types import Range, Seq, Static, Tuple, item_of, kind_of, stored
from tablewright.engine.native.words import CAPACITY, ITEMS, LENGTH

FIRST_CAPACITY = 8


def as_sequence(frame: Frame, value: Value) -> Value:
    """`value` as a list, tuple or range."""
    value = present(frame, value)
    if isinstance(value.type, Static):
        thing: Any = value.type.thing
        if isinstance(thing, dict) or hasattr(thing, "__members__"):
            return constant(frame, tuple(thing))
    if not isinstance(value.type, Seq | Tuple | Range):
        raise CannotCompile(f"This needs a list, tuple or range, not {value.type}.")
    return value


def length(frame: Frame, sequence: Value) -> str:
    if isinstance(sequence.type, Range):
        return frame.call(prelude.range_length, *sequence.parts).word
    if isinstance(sequence.type, Tuple):
        return str(len(sequence.type.parts))
    return header(frame, sequence, LENGTH)


def position(frame: Frame, sequence: Value, index: Value) -> str:
    """An index counted from the start, faulting if it is out of range."""
    code, word, size = frame.code, as_index(frame, index), length(frame, sequence)
    # An index is rarely negative, so the usual case costs one comparison.
    result = code.slot()
    code.set(result, word)
    with code.when(code.compare("uge", word, size), rarely=not word.startswith("-")):
        code.set(result, code.op("add", word, size))
        code.require(code.compare("ult", code.get(result), size))
    return code.get(result)


def item_at(frame: Frame, sequence: Value, place: str) -> Value:
    """The item at a position that is known to be in range."""
    code, item = frame.code, item_of(sequence.type)
    if item is None:
        raise CannotCompile("Say what this empty list holds, as in `cards: list[Card] = []`.")
    if isinstance(sequence.type, Range):
        start, _, step = sequence.words
        return whole(code.op("add", start, code.op("mul", place, step)))
    if isinstance(sequence.type, Tuple):
        chosen, *others = (convert(frame, part, item).words for part in sequence.parts)
        for index, other in enumerate(others, 1):
            here = code.compare("eq", place, index)
            chosen = tuple(code.select(here, *pair) for pair in zip(other, chosen, strict=True))
        return Value(item, chosen)
    return unpack(frame, code.load(header(frame, sequence, ITEMS), place, item_region(item)), item)


def get_item(frame: Frame, sequence: Value, index: Value) -> Value:
    word = as_index(frame, index)
    if isinstance(sequence.type, Tuple) and word.lstrip("-").isdigit():
        parts = sequence.parts
        if -len(parts) <= int(word) < len(parts):
            return parts[int(word)]
    return item_at(frame, sequence, position(frame, sequence, index))


def _stored_item(frame: Frame, items: Value, item: Value) -> tuple[str, str]:
    assert isinstance(items.type, Seq)
    try:
        if items.type.item is None:
            raise CannotCompile("Say what this empty list holds, as in `cards: list[Card] = []`.")
        return item_region(items.type.item), pack(frame, item, items.type.item)
    except CannotCompile:
        widen(frame, items.type, item.type)
        raise


def set_item(frame: Frame, items: Value, index: Value, item: Value) -> None:
    place = position(frame, items, index)
    frame.code.store(header(frame, items, ITEMS), place, *_stored_item(frame, items, item))


def append(frame: Frame, items: Value, item: Value) -> None:
    code, (region, word) = frame.code, _stored_item(frame, items, item)
    size = header(frame, items, LENGTH)
    with code.when(code.compare("eq", size, header(frame, items, CAPACITY)), rarely=True):
        frame.call(grow, items)
    code.store(header(frame, items, ITEMS), size, region, word)
    set_header(frame, items, LENGTH, code.op("add nsw", size, 1))


def grow(items: list[Any]) -> None:
    """Kept out of line, so that every `append` stays small."""
    make_room(items)


def make_room(items: list[Any]) -> None:
    """Compiled by hand, as `enlarge`."""


def enlarge(frame: Frame, items: Value) -> None:
    code, size = frame.code, header(frame, items, LENGTH)
    capacity = code.op("add", code.op("shl", size, 1), FIRST_CAPACITY)
    moved = allocate(frame, capacity)
    code.copy(moved, header(frame, items, ITEMS), code.op("shl", size, 3))
    set_header(frame, items, ITEMS, moved)
    set_header(frame, items, CAPACITY, capacity)


def new_list(frame: Frame, node: ast.AST, values: Sequence[Value]) -> Value:
    origin = (frame.key, node)
    item = frame.compiler.learnt.get(origin) or common_type(values)
    type_ = Seq("list", item, origin)
    return new_sequence(frame, type_, values) if values else empty_sequence(frame, type_, FIRST_CAPACITY)


def as_kind(items: Value, like: Value) -> Value:
    """A list that nothing else holds, as the kind of sequence that `like` is."""
    origin = like.type.origin if isinstance(like.type, Seq) else None
    return Value(Seq(kind_of(like.type), item_of(items.type), origin), items.words)


def concatenate(frame: Frame, sequences: Sequence[Value]) -> Value:
    """A new list of the items of each."""
    items = [Value(item) for each in sequences if (item := item_of(each.type))]
    size = "0"
    for each in sequences:
        size = frame.code.op("add", size, length(frame, each))
    result = empty_sequence(frame, Seq("list", common_type(items)), size)
    for each in sequences:
        if isinstance(each.type, Tuple):
            for part in each.parts:
                append(frame, result, part)
        elif item_of(each.type):
            frame.call(prelude.extend, result, each)
    return result


def get_slice(frame: Frame, sequence: Value, bounds: Sequence[Value]) -> Value:
    words = [bound.word if bound.words else "" for bound in bounds]
    if isinstance(sequence.type, Tuple) and all(word.lstrip("-").isdigit() for word in words if word):
        return tuple_of(sequence.parts[slice(*(int(word) if word else None for word in words))])
    return as_kind(frame.call(prelude.sliced, sequence, *bounds), sequence)


def blank(frame: Frame, like: Value, capacity: Value) -> Value:
    item = item_of(like.type)
    return empty_sequence(frame, Seq("list", item and stored(item)), capacity.word)


def changeable(frame: Frame, node: ast.expr) -> Value:
    """The list that `node` names, which is about to be changed."""
    return about_to_change(frame, node, present(frame, frame.evaluate(node)))


def about_to_change(frame: Frame, node: ast.expr, items: Value) -> Value:
    if not isinstance(items.type, Seq) or items.type.kind != "list":
        raise CannotCompile(f"This {items.type} cannot be changed. Change a copy, made with list(...).")
    if isinstance(node, ast.Name) and node.id in frame.source.own_lists:
        frame.changes_own = True
    else:
        frame.changes = True
    return items
