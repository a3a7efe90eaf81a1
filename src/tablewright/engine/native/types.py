"""The types of compiled values. Each is held in a fixed number of 64-bit words, and stored in one."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, is_dataclass
from enum import Enum, Flag
from functools import cache, reduce
from types import NoneType
from typing import Any, Literal, TypeVar, get_args, get_origin

from tablewright.engine.copies import is_frozen
from tablewright.engine.hints import class_of, field_hints, is_union
from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.hooks import plain_enum, refuse_hooks


class Type:
    @property
    def width(self) -> int:
        return 1


@dataclass(frozen=True, eq=False)
class Scalar(Type):
    """A number, a truth, or text (as its hash)."""

    name: str

    def __str__(self) -> str:
        return self.name


INT, BOOL, FLOAT, TEXT = map(Scalar, ("int", "bool", "float", "str"))


@dataclass(frozen=True)
class Static(Type):
    """Something known in full while compiling: None, a function, a class, a module or a constant dict."""

    thing: Any = field(compare=False)
    identity: int

    @property
    def width(self) -> int:
        return 0

    def __str__(self) -> str:
        return str(getattr(self.thing, "__name__", None if self.thing is None else type(self.thing).__name__))


NONE = Static(None, id(None))


@dataclass(frozen=True)
class Member(Type):
    """A member of an enum: its value for an `IntEnum`, and otherwise its position."""

    cls: type[Enum]

    def __str__(self) -> str:
        return self.cls.__name__


@dataclass(frozen=True)
class Object(Type):
    """The address of a dataclass: a word that names its class, then a word for each field."""

    cls: type
    parameters: tuple[Type, ...] = ()

    def __str__(self) -> str:
        return self.cls.__name__


@dataclass(frozen=True)
class OneOf(Type):
    members: tuple[Object, ...]

    def __str__(self) -> str:
        return " | ".join(map(str, self.members))


@dataclass(frozen=True)
class Parts(Type):
    """Several values side by side in registers."""

    parts: tuple[Type, ...]

    @property
    def width(self) -> int:
        return sum(part.width for part in self.parts)


@dataclass(frozen=True)
class Tuple(Parts):
    def __str__(self) -> str:
        return f"tuple[{', '.join(map(str, self.parts))}]"


@dataclass(frozen=True)
class Fresh(Parts):
    """A frozen dataclass that the rules have just made. It becomes an `Object` only if they store it."""

    home: Object

    def __str__(self) -> str:
        return str(self.home)


@dataclass(frozen=True)
class Range(Parts):
    """Start, stop and step."""

    def __str__(self) -> str:
        return "range"


RANGE = Range((INT, INT, INT))


@dataclass(frozen=True)
class Seq(Type):
    """The address of a length, a capacity and the address of the items. Only a list can change."""

    kind: Literal["list", "tuple", "Sequence"]
    item: Type | None  # None for an empty list, until the rules show what it holds
    origin: Hashable = field(default=None, compare=False)  # where it was made, so that `item` can widen

    def __str__(self) -> str:
        return f"{self.kind}[{self.item or '?'}]"


@dataclass(frozen=True)
class Maybe(Type):
    """`inner` as it is stored, or the word `NOTHING`."""

    inner: Type

    def __str__(self) -> str:
        return f"{self.inner} | None"


NOTHING = -(2**63)


def is_whole(type_: Type) -> bool:
    return type_ in (INT, BOOL) or (isinstance(type_, Member) and issubclass(type_.cls, int))


def is_number(type_: Type) -> bool:
    return type_ == FLOAT or is_whole(type_)


def members_of(type_: Type) -> tuple[Object, ...]:
    """The dataclasses that a value of this type may be."""
    if isinstance(type_, Fresh):
        return (type_.home,)
    return type_.members if isinstance(type_, OneOf) else (type_,) if isinstance(type_, Object) else ()


def one_of(members: Sequence[Object]) -> Type:
    distinct = sorted(set(members), key=lambda member: (member.cls.__module__, member.cls.__qualname__))
    return distinct[0] if len(distinct) == 1 else OneOf(tuple(distinct))


def type_of(hint: Any, bound: Mapping[Any, Type] | None = None) -> Type:
    """The type that an annotation declares. `bound` fills in its type variables."""
    cls, args = class_of(hint), get_args(hint)
    simple = {int: INT, bool: BOOL, float: FLOAT, str: TEXT, NoneType: NONE, None: NONE, range: RANGE}
    if isinstance(hint, TypeVar) and bound and hint in bound:
        return bound[hint]
    if cls in simple:
        return simple[cls]
    if get_origin(hint) is Literal:
        return type_of(type(args[0]))
    if is_union(hint):
        return reduce(join, (type_of(member, bound) for member in args))
    if cls is tuple and args and args[-1] is not Ellipsis:
        return Tuple(tuple(type_of(part, bound) for part in args))
    if cls in (list, tuple, Sequence) and args:
        return Seq(cls.__name__, type_of(args[0], bound))
    if isinstance(cls, type) and issubclass(cls, Enum) and not issubclass(cls, Flag):
        return Member(plain_enum(cls))
    if isinstance(cls, type) and is_dataclass(cls):
        return Object(cls, tuple(type_of(parameter, bound) for parameter in args))
    if cls in (dict, set, frozenset, Mapping):
        raise CannotCompile(f"A {cls.__name__} does not compile. Use a list, indexed by seat or by number.")
    name = getattr(hint, "__name__", hint)
    raise CannotCompile(
        f"{name} does not compile. Declare a number, enum, dataclass, list[...] or tuple[...]."
    )


@cache
def fields_of(owner: Object) -> Mapping[str, Type]:
    refuse_hooks(owner.cls)
    bound = dict(zip(getattr(owner.cls, "__parameters__", ()), owner.parameters, strict=False))
    found = {}
    for name, hint in field_hints(owner.cls).items():
        try:
            declared = type_of(hint, bound)
        except CannotCompile as refusal:
            raise CannotCompile(f"{owner}.{name}: {refusal.reason}") from None
        # So that no bot can change a list through the question that shows it.
        found[name] = read_only(declared) if is_frozen(owner.cls) else declared
    return found


def read_only(type_: Type) -> Type:
    if isinstance(type_, Seq) and type_.item:
        return Seq("tuple" if type_.kind == "tuple" else "Sequence", read_only(type_.item))
    return Maybe(read_only(type_.inner)) if isinstance(type_, Maybe) else type_


def stored(type_: Type) -> Type:
    """The type of a value once it has been put in a list or field."""
    if isinstance(type_, Tuple):
        return Tuple(tuple(map(stored, type_.parts)))
    if isinstance(type_, Static) and type_ != NONE:
        raise CannotCompile(f"{type_} cannot be stored. Store an enum, and choose what to do with `match`.")
    return type_.home if isinstance(type_, Fresh) else type_


def item_of(type_: Type) -> Type | None:
    """What a list, tuple or range holds; None if it is always empty."""
    if isinstance(type_, Seq):
        return type_.item
    if isinstance(type_, Tuple | Range):
        return reduce(join, type_.parts) if type_.parts else None
    raise CannotCompile(f"This needs a list, tuple or range, not {type_}.")


def join(a: Type, b: Type) -> Type:
    """The narrowest type that holds both."""
    if a == b:
        return a
    if NONE in (a, b) or isinstance(a, Maybe) or isinstance(b, Maybe):
        inners = [each.inner if isinstance(each, Maybe) else each for each in (a, b) if each != NONE]
        return Maybe(stored(reduce(join, inners)))
    if is_number(a) and is_number(b):
        return FLOAT if FLOAT in (a, b) else INT
    if isinstance(a, Fresh) and isinstance(b, Fresh) and a.home == b.home:
        return Fresh(tuple(map(join, a.parts, b.parts)), a.home)
    if members_of(a) and members_of(b):
        return one_of([*members_of(a), *members_of(b)])
    if isinstance(a, Tuple) and isinstance(b, Tuple) and len(a.parts) == len(b.parts):
        return Tuple(tuple(map(join, a.parts, b.parts)))
    if isinstance(a, Seq | Tuple | Range) and isinstance(b, Seq | Tuple | Range):
        return _join_sequences(a, b)
    raise CannotCompile(f"This is sometimes {a} and sometimes {b}. Give each its own name or list.")


def _join_sequences(a: Type, b: Type) -> Seq:
    kinds = {kind_of(a), kind_of(b)}
    items = [stored(item) for item in (item_of(a), item_of(b)) if item]
    origin = getattr(a, "origin", None) or getattr(b, "origin", None)
    return Seq(kinds.pop() if len(kinds) == 1 else "Sequence", reduce(join, items) if items else None, origin)


def kind_of(type_: Type) -> Literal["list", "tuple", "Sequence"]:
    return type_.kind if isinstance(type_, Seq) else "tuple" if isinstance(type_, Tuple) else "Sequence"


def reads_as(held: Type, wanted: Type) -> bool:
    """Whether a word stored as `held` can be read as `wanted` just as it is."""
    if held == wanted or (is_whole(held) and wanted == INT):
        return True
    if isinstance(held, Seq) and isinstance(wanted, Seq) and wanted.kind != "list":
        alike = wanted.kind in (held.kind, "Sequence")
        return alike and bool(held.item and wanted.item and reads_as(held.item, wanted.item))
    return isinstance(held, Object | OneOf) and set(members_of(held)) <= set(members_of(wanted))
