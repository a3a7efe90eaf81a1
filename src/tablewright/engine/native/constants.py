"""Python values that are known while compiling: literals, and a module's constants."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import is_dataclass
from enum import Enum
from functools import reduce
from types import ModuleType

from tablewright.engine.copies import is_frozen
from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.frame import Frame, Value, static, words_of
from tablewright.engine.native.hooks import refuse_undeclared
from tablewright.engine.native.memory import new_object, new_sequence
from tablewright.engine.native.types import RANGE, Object, Seq, Tuple, Type, fields_of, join, stored, type_of
from tablewright.engine.native.words import word_of

WIDEST_TUPLE = 8  # longer constant tuples stay in memory


def constant(frame: Frame, thing: object) -> Value:
    known: dict[int, tuple[object, Value]] = frame.compiler.learnt.setdefault(frame.code.module, {})
    if id(thing) in known:
        return known[id(thing)][1]
    value = _build(frame, thing)
    if not any(word.startswith("%") for word in value.words):
        known[id(thing)] = thing, value  # holding `thing` keeps its id from being reused
    return value


def looked_up(frame: Frame, owner: object, name: str, read: Callable[[], object]) -> Value:
    """A module's or a class's value. It is noted, because a `setup` may change it between runs."""
    thing = read()
    kept = _contents(thing)
    frame.compiler.assumptions[id(owner), name] = lambda: read() is thing and _contents(thing) == kept
    return constant(frame, thing)


def _contents(thing: object) -> object:
    if isinstance(thing, Mapping):
        return _contents(list(thing.items()))
    return [_contents(item) for item in thing] if isinstance(thing, list | tuple | set) else thing


def tuple_of(values: Sequence[Value]) -> Value:
    return Value(Tuple(tuple(value.type for value in values)), words_of(values))


def common_type(values: Sequence[Value]) -> Type | None:
    return stored(reduce(join, (value.type for value in values))) if values else None


def _build(frame: Frame, thing: object) -> Value:
    cls: type = type(thing)
    if isinstance(thing, bool | int | float | str | Enum):
        return Value(type_of(cls), (str(word_of(thing, type_of(cls))),))
    if isinstance(thing, range):
        return Value(RANGE, words_of([constant(frame, end) for end in (thing.start, thing.stop, thing.step)]))
    if isinstance(thing, tuple | list) and cls in (tuple, list):
        items = [constant(frame, item) for item in thing]
        if cls is tuple and len(items) <= WIDEST_TUPLE:
            return tuple_of(items)
        return new_sequence(frame, Seq("tuple" if cls is tuple else "Sequence", common_type(items)), items)
    if is_frozen(cls):
        refuse_undeclared(thing)
        fields = [constant(frame, getattr(thing, name)) for name in fields_of(Object(cls))]
        return new_object(frame, Object(cls), fields)
    if thing is None or callable(thing) or isinstance(thing, ModuleType | Mapping | set | frozenset):
        return static(thing)
    advice = "Keep it in the game's state, or freeze it." if is_dataclass(cls) else "Use a frozen dataclass."
    raise CannotCompile(f"A module's {cls.__name__} does not compile. {advice}")
