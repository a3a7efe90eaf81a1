"""Objects and sequences in memory, and the conversions between types that put them there."""

from collections.abc import Sequence
from contextlib import suppress

from tablewright.engine.copies import is_frozen
from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.frame import NO_VALUE, Frame, Relearn, Value, words_of
from tablewright.engine.native.ir import is_literal
from tablewright.engine.native.types import (
    BOOL,
    FLOAT,
    NONE,
    NOTHING,
    Fresh,
    Maybe,
    Object,
    OneOf,
    Parts,
    Range,
    Seq,
    Tuple,
    Type,
    fields_of,
    is_number,
    is_whole,
    join,
    kind_of,
    members_of,
    reads_as,
    stored,
)
from tablewright.engine.native.words import CAPACITY, FREE, ITEMS, LENGTH, LIMIT, OUT_OF_MEMORY, class_word

EXACT_IN_A_FLOAT = 2**53
LONGEST_LIST = 2**32


def allocate(frame: Frame, count: str | int) -> str:
    """Words from the arena, which is emptied after each game."""
    code = frame.code
    address = code.context(FREE)
    after = code.op("add", address, code.op("shl", count, 3))
    code.require(code.compare("ule", after, code.context(LIMIT)), OUT_OF_MEMORY)
    code.set_context(FREE, after)
    return address


def place(frame: Frame, words: Sequence[str], regions: Sequence[str], *, fixed: bool) -> str:
    """The address of a copy of `words`."""
    if fixed and all(map(is_literal, words)):
        return frame.code.module.constant(words)
    address = allocate(frame, len(words))
    for offset, (word, region) in enumerate(zip(words, regions, strict=True)):
        frame.code.store(address, offset, region, word)
    return address


def pack(frame: Frame, value: Value, type_: Type) -> str:
    """The one word that stores `value` as a `type_`."""
    value = convert(frame, value, type_)
    if isinstance(type_, Parts):
        words = [pack(frame, part, part.type) for part in value.parts]
        return place(frame, words, ["part"] * len(words), fixed=True)
    return value.word if value.words else "0"


def unpack(frame: Frame, word: str, type_: Type) -> Value:
    if isinstance(type_, Parts):
        parts = [
            unpack(frame, frame.code.load(word, at, "part"), part) for at, part in enumerate(type_.parts)
        ]
        return Value(type_, words_of(parts))
    return Value(type_, (word,)) if type_.width else NO_VALUE


def present(frame: Frame, value: Value) -> Value:
    """`value`, faulting if it is None."""
    if not isinstance(value.type, Maybe):
        return value
    frame.code.require(frame.code.compare("ne", value.word, NOTHING))
    return unpack(frame, value.word, value.type.inner)


# Objects


def _field_region(owner: Object, name: str) -> str:
    return f"{class_word(owner.cls)}.{name}"


def new_object(frame: Frame, type_: Object, values: Sequence[Value]) -> Value:
    fields = fields_of(type_)
    words = [pack(frame, value, field) for value, field in zip(values, fields.values(), strict=True)]
    regions = ["class", *(_field_region(type_, name) for name in fields)]
    address = place(frame, [str(class_word(type_.cls)), *words], regions, fixed=is_frozen(type_.cls))
    return Value(type_, (address,))


def get_field(frame: Frame, owner: Value, name: str) -> Value:
    (home,) = members_of(owner.type)
    index = list(fields_of(home)).index(name)
    if isinstance(owner.type, Fresh):
        return owner.parts[index]
    word = frame.code.load(owner.word, 1 + index, _field_region(home, name))
    return unpack(frame, word, fields_of(home)[name])


def set_field(frame: Frame, owner: Value, name: str, value: Value) -> None:
    (home,) = members_of(owner.type)
    word = pack(frame, value, fields_of(home)[name])
    frame.code.store(owner.word, 1 + list(fields_of(home)).index(name), _field_region(home, name), word)


def is_a(frame: Frame, value: Value, members: Sequence[Object]) -> str:
    """Whether an object is of one of these classes."""
    code, condition = frame.code, "false"
    if set(members_of(value.type)) <= set(members):
        return "true"
    for member in members:
        same = code.compare("eq", code.load(value.word, 0, "class"), class_word(member.cls))
        condition = code.let(f"or i1 {condition}, {same}")
    return condition


# Sequences

HEADER = ["length", "capacity", "items"]


def item_region(item: Type | None) -> str:
    return "number item" if item and is_number(item) else "item"


def header(frame: Frame, sequence: Value, word: int) -> str:
    return frame.code.load(sequence.word, word, HEADER[word])


def set_header(frame: Frame, sequence: Value, word: int, value: str | int) -> None:
    frame.code.store(sequence.word, word, HEADER[word], value)


def empty_sequence(frame: Frame, type_: Seq, capacity: str | int) -> Value:
    frame.code.require(frame.code.compare("ule", capacity, LONGEST_LIST))
    sequence = Value(type_, (allocate(frame, frame.code.op("add", capacity, len(HEADER))),))
    set_header(frame, sequence, LENGTH, 0)
    set_header(frame, sequence, CAPACITY, capacity)
    set_header(frame, sequence, ITEMS, frame.code.op("add", sequence.word, 8 * len(HEADER)))
    return sequence


def new_sequence(frame: Frame, type_: Seq, values: Sequence[Value]) -> Value:
    words = [pack(frame, value, type_.item or NONE) for value in values]
    fixed, size = type_.kind != "list", str(len(words))
    items = place(frame, words, [item_region(type_.item)] * len(words), fixed=fixed)
    return Value(type_, (place(frame, [size, size, items], HEADER, fixed=fixed),))


def widen(frame: Frame, items: Seq, item: Type) -> None:
    """Start again with a list that can also hold `item`, if it is one whose making can be changed."""
    if not isinstance(items.origin, tuple):
        return
    known = frame.compiler.learnt.get(items.origin) or items.item
    with suppress(CannotCompile):
        if (wider := stored(join(known or item, item))) != known:
            frame.compiler.learnt[items.origin] = wider
            raise Relearn(items.origin[0])


# Conversions


def as_double(frame: Frame, value: Value) -> str:
    return frame.code.let(f"bitcast i64 {convert(frame, value, FLOAT).word} to double")


def from_double(frame: Frame, double: str) -> Value:
    return Value(FLOAT, (frame.code.let(f"bitcast double {double} to i64"),))


def convert(frame: Frame, value: Value, wanted: Type) -> Value:
    held, code = value.type, frame.code
    if reads_as(held, wanted):
        return Value(wanted, value.words)
    if isinstance(wanted, Maybe):
        return _to_maybe(frame, value, wanted)
    if isinstance(held, Maybe):
        return convert(frame, present(frame, value), wanted)
    if is_whole(held) and wanted == FLOAT:
        shifted = code.op("add", value.word, EXACT_IN_A_FLOAT)
        code.require(code.compare("ule", shifted, 2 * EXACT_IN_A_FLOAT))
        return from_double(frame, code.let(f"sitofp i64 {value.word} to double"))
    if isinstance(held, Fresh) and held.home in members_of(wanted) and not isinstance(wanted, Fresh):
        return Value(wanted, new_object(frame, held.home, value.parts).words)
    if isinstance(held, OneOf) and (shared := [m for m in members_of(wanted) if m in held.members]):
        code.require(is_a(frame, value, shared))
        return Value(wanted, value.words)
    if isinstance(held, Parts) and isinstance(wanted, Parts) and _same_shape(held, wanted):
        parts = [convert(frame, *pair) for pair in zip(value.parts, wanted.parts, strict=True)]
        return Value(wanted, words_of(parts))
    if isinstance(held, Seq | Tuple | Range) and isinstance(wanted, Seq):
        return _to_sequence(frame, value, wanted)
    advice = "Wrap it in bool(...)." if wanted == BOOL else "Correct the annotation, or the value."
    raise CannotCompile(f"This is {held} where {wanted} is declared. {advice}")


def _same_shape(held: Parts, wanted: Parts) -> bool:
    alike = type(held) is type(wanted) and members_of(held) == members_of(wanted)
    return alike and len(held.parts) == len(wanted.parts)


def _to_maybe(frame: Frame, value: Value, wanted: Maybe) -> Value:
    code = frame.code
    if value.type == NONE:
        return Value(wanted, (str(NOTHING),))
    if isinstance(value.type, Maybe):
        result = code.slot()
        code.set(result, NOTHING)
        with code.when(code.compare("ne", value.word, NOTHING)):
            code.set(result, _to_maybe(frame, present(frame, value), wanted).word)
        return Value(wanted, (code.get(result),))
    word = pack(frame, value, wanted.inner)
    if is_number(wanted.inner) and (word == str(NOTHING) or not is_literal(word)):
        code.require(code.compare("ne", word, NOTHING))
    return Value(wanted, (word,))


def _to_sequence(frame: Frame, value: Value, wanted: Seq) -> Value:
    held = value.type
    if wanted.kind in (kind_of(held), "Sequence"):
        if isinstance(held, Tuple):
            return new_sequence(frame, wanted, value.parts)
        if isinstance(held, Range):
            return convert(frame, frame.call(_listed, value), wanted)
        assert isinstance(held, Seq)
        if held.item is None and not (held.kind == "list" and wanted.item):
            return Value(wanted, value.words)
        if wanted.item:
            widen(frame, held, wanted.item)
    rewrite = f"{'list' if wanted.kind == 'Sequence' else wanted.kind}(...)"
    advice = (
        f"Wrap it in {rewrite}." if kind_of(held) != wanted.kind else "Annotate the list where it is made."
    )
    raise CannotCompile(f"This is {held} where {wanted} is declared. {advice}")


def _listed(numbers: range) -> list[int]:
    return list(numbers)


def as_index(frame: Frame, value: Value) -> str:
    value = present(frame, value)
    if not is_whole(value.type):
        raise CannotCompile(f"This needs a whole number, not {value.type}.")
    return value.word
