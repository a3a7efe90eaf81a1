"""Lays Python objects out as the words that compiled code expects, and reads them back."""

import ctypes
import struct
from array import array
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any

from tablewright.engine.copies import is_frozen
from tablewright.engine.native.errors import CannotCompile
from tablewright.engine.native.hooks import refuse_undeclared
from tablewright.engine.native.types import (
    BOOL,
    FLOAT,
    INT,
    NONE,
    NOTHING,
    TEXT,
    Maybe,
    Member,
    Object,
    OneOf,
    Parts,
    Range,
    Scalar,
    Seq,
    Type,
    fields_of,
    members_of,
)
from tablewright.engine.native.words import ITEMS, LENGTH, TEXTS, class_word, word_of

SPARE = 32  # the room that an empty list starts with
PADDING = 16  # words at each end, so that two threads' heaps never share a cache line
SCALARS: dict[Type, Any] = {INT: int, BOOL: bool, FLOAT: int | float, TEXT: str}


class Zone(Enum):
    CHANGING = auto()  # copied back from its image before each game
    FIXED = auto()  # frozen values, and the spare room of empty lists


Word = int | tuple[Zone, int]  # a number, or the address of a place in a zone


class Image:
    """An object and all that it holds, as words that are not yet at any address."""

    def __init__(self, root: object, type_: Type) -> None:
        self.zones: dict[Zone, list[Word]] = {zone: [] for zone in Zone}
        self.unchanging: dict[Word, object] = {}  # the objects that need never be read back
        self._placed: dict[tuple[int, Type], Word] = {}
        self.root = self._word(root, type_, "the game")

    def _word(self, value: Any, type_: Type, path: str) -> Word:
        if isinstance(type_, Scalar) and type(value) is SCALARS[type_]:
            return word_of(value, type_)
        if isinstance(type_, Maybe):
            return NOTHING if value is None else self._word(value, type_.inner, path)
        if type_ == NONE and value is None:
            return 0
        if isinstance(value, type_.cls if isinstance(type_, Member) else SCALARS.get(type_, ())):
            return word_of(value.value if type_ == TEXT and isinstance(value, Enum) else value, type_)
        home = next((member for member in members_of(type_) if member.cls is type(value)), type_)
        if (id(value), home) not in self._placed:
            self._placed[id(value), home] = self._lay_out(value, home, path)
        return self._placed[id(value), home]

    def _lay_out(self, value: Any, type_: Type, path: str) -> Word:
        cls: type = type(value)
        if isinstance(type_, Object) and cls is type_.cls:
            refuse_undeclared(value)
            changing_before = len(self.zones[Zone.CHANGING])
            fields = [
                self._word(getattr(value, n), t, f"{cls.__name__}.{n}") for n, t in fields_of(type_).items()
            ]
            changing = len(self.zones[Zone.CHANGING]) > changing_before or not is_frozen(cls)
            place = self._put([class_word(cls), *fields], changing=not is_frozen(cls))
            if not changing:
                self.unchanging[place] = value
            return place
        if isinstance(type_, Seq) and type_.item and _is_kind(value, type_.kind):
            items, changing = [self._word(item, type_.item, path) for item in value], type_.kind == "list"
            place = self._put(items or [0] * SPARE, changing=changing and bool(items))
            return self._put([len(items), len(items) or SPARE, place], changing=changing)
        parts = (value.start, value.stop, value.step) if isinstance(value, range) else value
        if isinstance(type_, Parts) and isinstance(parts, tuple) and len(parts) == len(type_.parts):
            words = [self._word(*pair, path) for pair in zip(parts, type_.parts, strict=True)]
            return self._put(words, changing=False)
        raise CannotCompile(f"{path} holds a {type(value).__name__}, where {type_} is declared.")

    def _put(self, words: Sequence[Word], *, changing: bool) -> Word:
        zone = Zone.CHANGING if changing else Zone.FIXED
        self.zones[zone] += words
        return zone, len(self.zones[zone]) - len(words)


def _is_kind(value: object, kind: str) -> bool:
    return isinstance(value, {"list": list, "tuple": tuple}.get(kind, list | tuple | range))


class Heap:
    """An image at an address of its own."""

    def __init__(self, image: Image) -> None:
        changing, fixed = image.zones[Zone.CHANGING], image.zones[Zone.FIXED]
        self._words = array("q", bytes(8 * (len(changing) + len(fixed) + 2 * PADDING)))
        self.start, self.size = address_of(self._words) + 8 * PADDING, 8 * len(changing)
        starts = {Zone.CHANGING: self.start, Zone.FIXED: self.start + self.size}

        def resolve(word: Word) -> int:
            return word if isinstance(word, int) else starts[word[0]] + 8 * word[1]

        self._words[PADDING:-PADDING] = array("q", map(resolve, changing + fixed))
        self.root = resolve(image.root)
        self.pristine = self._words[PADDING : PADDING + len(changing)]
        self._unchanging = {resolve(place): value for place, value in image.unchanging.items()}

    def read(self, word: int, type_: Type) -> Any:
        """The Python value that a stored word stands for."""
        match type_:
            case Maybe(inner):
                return None if word == NOTHING else self.read(word, inner)
            case Member(cls):
                return cls(word) if issubclass(cls, int) else list(cls)[word]
            case Object() | OneOf():
                return self._unchanging[word] if word in self._unchanging else self._read_object(word, type_)
            case Seq(kind, item) if item:
                header = words_at(word, 3)
                items = [self.read(each, item) for each in words_at(header[ITEMS], header[LENGTH])]
                return items if kind == "list" else tuple(items)
            case Parts(types):
                parts = tuple(map(self.read, words_at(word, len(types)), types))
                return range(*parts) if isinstance(type_, Range) else parts
        if type_ == FLOAT:
            return struct.unpack("d", struct.pack("q", word))[0]
        return (
            TEXTS[word] if type_ == TEXT else bool(word) if type_ == BOOL else word if type_ == INT else None
        )

    def _read_object(self, address: int, type_: Type) -> object:
        home = next(
            member for member in members_of(type_) if class_word(member.cls) == words_at(address, 1)[0]
        )
        record: object = object.__new__(home.cls)
        fields = fields_of(home)
        for (name, field), word in zip(fields.items(), words_at(address + 8, len(fields)), strict=True):
            object.__setattr__(record, name, self.read(word, field))
        return record


def address_of(words: "array[int]") -> int:
    return words.buffer_info()[0]


def words_at(address: int, count: int) -> Any:
    return (ctypes.c_int64 * count).from_address(address)
