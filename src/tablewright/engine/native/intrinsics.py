"""The few functions that are compiled by hand, because their Python cannot say what is wanted."""

from collections.abc import Callable
from typing import Any

from tablewright.engine import bot_table, stream
from tablewright.engine.copies import is_frozen
from tablewright.engine.native import comparisons, kernel, prelude, sequences
from tablewright.engine.native.branches import by_class
from tablewright.engine.native.constants import tuple_of
from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.frame import NO_VALUE, Frame, Value, whole
from tablewright.engine.native.loops import each_of
from tablewright.engine.native.memory import as_index, get_field, present, set_header
from tablewright.engine.native.types import Maybe, Seq, Tuple, Type, fields_of, members_of
from tablewright.engine.native.words import ARENA, FREE, IMAGE, IMAGE_BYTES, LENGTH, STATE
from tablewright.kit import RulesError


def _splitmix(frame: Frame, key: Value, count: Value) -> Value:
    """Here and in `_wyrand`, 64-bit arithmetic is meant to wrap."""
    code = frame.code
    z = code.op("add", key.word, code.op("mul", count.word, stream.GAMMA - 2**64))
    for shift, factor in ((30, stream.FIRST), (27, stream.SECOND)):
        z = code.op("mul", code.op("xor", z, code.op("lshr", z, shift)), factor - 2**64)
    return whole(code.op("lshr", code.op("xor", z, code.op("lshr", z, 31)), 1))


def _wyrand(frame: Frame, state: Value) -> Value:
    code = frame.code
    following = code.op("add", state.word, stream.STRIDE - 2**64)
    factors = (following, code.op("xor", following, stream.MASK - 2**64))
    product = code.let("mul i128 " + ", ".join(code.let(f"zext i64 {each} to i128") for each in factors))
    high, low = (
        code.let(f"trunc i128 {half} to i64") for half in (code.let(f"lshr i128 {product}, 64"), product)
    )
    return tuple_of([whole(following), whole(code.op("lshr", code.op("xor", high, low), 32))])


def _consult(frame: Frame, bot: Value, question: Value, dice: Value) -> Value:
    def answer(one_bot: Value, one_question: Value) -> Value:
        try:
            method = bot_table.answering(*(members_of(each.type)[0].cls for each in (one_bot, one_question)))
        except RulesError as error:
            raise CannotCompile(str(error)) from None
        (kind,) = members_of(one_bot.type)
        if not is_frozen(kind.cls) and _holds_a_view(kind, set()):
            raise CannotCompile(
                f"{kind} could keep a Sequence that the rules go on to change. Keep a list(...) of it."
            )
        return frame.call(method, one_bot, one_question, dice)

    return by_class(frame, question, lambda asked: by_class(frame, bot, lambda one: answer(one, asked)))


def _holds_a_view(type_: Type | None, seen: set[Type | None]) -> bool:
    """Whether it holds a Sequence. Python shows a bot a copy, but compiled code shows the list itself."""
    if type_ is None or type_ in seen:
        return False
    seen.add(type_)
    if isinstance(type_, Seq):
        return type_.kind == "Sequence" or _holds_a_view(type_.item, seen)
    if isinstance(type_, Maybe):
        return _holds_a_view(type_.inner, seen)
    inside = [field for member in members_of(type_) for field in fields_of(member).values()]
    return any(_holds_a_view(part, seen) for part in (type_.parts if isinstance(type_, Tuple) else inside))


def _reset(frame: Frame) -> None:
    code = frame.code
    code.copy(code.context(STATE), code.context(IMAGE), code.context(IMAGE_BYTES))
    code.set_context(FREE, code.context(ARENA))


def _count_measures(frame: Frame, job: Value, outcome: Value) -> None:
    def count(value: Value, *_: object) -> None:
        frame.call(kernel.Job.count, job, whole(as_index(frame, value)))

    def count_fields(one: Value) -> Value:
        for name in fields_of(members_of(one.type)[0]):
            value = get_field(frame, one, name)
            if isinstance(value.type, Seq | Tuple):
                each_of(frame, value, count)
            else:
                count(value)
        return NO_VALUE

    by_class(frame, present(frame, outcome), count_fields)


INTRINSICS: dict[Any, Callable[..., Value | None]] = {
    stream.splitmix: _splitmix,
    stream.wyrand: _wyrand,
    bot_table.consult: _consult,
    bot_table.spend: lambda frame, table: None,
    kernel.reset: _reset,
    kernel.count_measures: _count_measures,
    prelude.blank: sequences.blank,
    prelude.shorten: lambda frame, items, length: set_header(frame, items, LENGTH, length.word),
    sequences.make_room: sequences.enlarge,
    comparisons.equal_fields: comparisons.equal_stored,
}
