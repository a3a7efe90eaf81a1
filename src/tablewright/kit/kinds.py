"""The kinds of setting. Each reads a value however it arrives: typed, from TOML, a form or Python."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from os import PathLike
from typing import Any

from tablewright.kit.errors import InputError, quoted, unknown
from tablewright.kit.unicode import HALF
from tablewright.kit.uploads import Upload, parsed

LONGEST_TEXT = 10_000
YES, NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


class Kind:
    def read(self, given: object) -> Any:
        raise NotImplementedError

    def spell(self, value: Any) -> str:
        """`value` as a user would type it."""
        return str(value)

    @property
    def allowed(self) -> str:
        """What may be given, in a few words."""
        raise NotImplementedError

    @property
    def hint(self) -> str:
        """What to add to "is needed", if it helps someone who has no manual."""
        return ""

    def in_words(self, typed: str) -> str:
        """A value as it was given, for a log or a caption."""
        return typed


@dataclass(frozen=True)
class Number(Kind):
    low: int
    high: int

    def read(self, given: object) -> int:
        text = "" if isinstance(given, bool) else as_typed(given).replace("−", "-")
        if not re.fullmatch(r"[+-]?[0-9]+(_[0-9]{3})*", text):
            raise InputError(f"{quoted(given)} is not a whole number. Give one from {self.allowed}.")
        if len(text) > 30 or not self.low <= int(text) <= self.high:
            raise InputError(f"{quoted(given)} is out of range. Give a number from {self.allowed}.")
        return int(text)

    @property
    def allowed(self) -> str:
        return f"{self.low} to {self.high}"

    @property
    def hint(self) -> str:
        return f" ({self.allowed})"


@dataclass(frozen=True)
class Switch(Kind):
    once: bool = False  # it spends something, so a form turns it off again after each use

    def read(self, given: object) -> bool:
        word = as_typed(given).lower()
        if word not in YES + NO:
            raise InputError(f"{quoted(given)} is neither on nor off.")
        return word in YES

    def spell(self, value: Any) -> str:
        return "on" if value else "off"

    @property
    def allowed(self) -> str:
        return "on or off"


@dataclass(frozen=True)
class Choice(Kind):
    """A member of an enum, spelled as its value."""

    members: type[Enum]
    without: tuple[Enum, ...] = ()
    synonyms: tuple[tuple[str, Enum], ...] = ()

    def read(self, given: object) -> Enum:
        if isinstance(given, self.members) and given not in self.without:
            return given
        by_word = {
            self.spell(member).casefold(): member for member in self.members if member not in self.without
        }
        by_word.update(self.synonyms)
        word = as_typed(given).casefold().replace("_", "-")
        if word not in by_word:
            raise unknown("choice", given, self.words)
        return by_word[word]

    def spell(self, value: Any) -> str:
        return str(value.value)

    @property
    def words(self) -> list[str]:
        return [self.spell(member) for member in self.members if member not in self.without]

    @property
    def allowed(self) -> str:
        return "|".join(self.words)

    @property
    def hint(self) -> str:
        return f" ({', '.join(self.words)})"


@dataclass(frozen=True)
class Text(Kind):
    """Text in a form of the game's own. `parse` raises `InputError`; `str` of its result reads back."""

    parse: Callable[[str], object]
    form: str

    def read(self, given: object) -> object:
        return self.parse(as_typed(given))

    @property
    def allowed(self) -> str:
        return self.form


@dataclass(frozen=True)
class Verbatim(Kind):
    """Long text that is kept just as it is, but for its line ends. Whoever takes it limits it."""

    def read(self, given: object) -> str:
        return str(given).replace("\r\n", "\n")

    @property
    def allowed(self) -> str:
        return "text"


@dataclass(frozen=True)
class Many(Kind):
    """Several values: a list, or text with commas. Its flag may be repeated."""

    item: Kind
    fewest: int
    most: int

    def read(self, given: object) -> tuple[Any, ...]:
        parts: list[object] = []
        for part in given if isinstance(given, list | tuple) else [given]:
            parts += (as_typed(part).split(",") if part.strip() else []) if isinstance(part, str) else [part]
        if not self.fewest <= len(parts) <= self.most:
            raise InputError(f"Give {self._count}, not {len(parts)}.")
        return tuple(self.item.read(part) for part in parts)

    def spell(self, value: Any) -> str:
        return ",".join(map(self.item.spell, value))

    @property
    def _count(self) -> str:
        span = "" if self.fewest == self.most else f"{self.fewest} to " if self.fewest else "up to "
        return f"{span}{self.most} values"

    @property
    def allowed(self) -> str:
        return f"{self._count}, each {self.item.allowed}"

    @property
    def hint(self) -> str:
        return self.item.hint

    def in_words(self, typed: str) -> str:
        return ", ".join(self.item.in_words(each.strip()) for each in typed.split(","))


@dataclass(frozen=True)
class Pairs(Many):
    """Values by name: a mapping, or each as `NAME=VALUE`. They are read as a dict."""

    def read(self, given: object) -> Any:
        if isinstance(given, Mapping):
            return dict(given)
        pairs = [as_typed(each) for each in (given if isinstance(given, list | tuple) else [given])]
        if odd := [each for each in pairs if "=" not in each]:
            raise InputError(f"{quoted(odd[0])} has no '='. Write it as {self.allowed}.")
        return dict(each.split("=", 1) for each in pairs)

    @property
    def allowed(self) -> str:
        return self.item.allowed


@dataclass(frozen=True)
class File(Kind):
    """What `parse` makes of a file: a user's, or one that the game ships under a name."""

    parse: Callable[[Upload], object]
    shipped: Mapping[str, Callable[[], Upload]]
    cards: Mapping[str, object] = field(default_factory=dict)  # of a `card_list`: each of those, or its file

    def read(self, given: object) -> object:
        if isinstance(given, str) and isinstance(cards := self.cards.get(given), Sequence):
            return tuple(cards)
        if isinstance(given, Upload):
            return parsed(self.parse, given)
        if isinstance(given, str) and given in self.shipped:
            return parsed(self.parse, self.shipped[given]())
        raise InputError(f"{quoted(given)} is not a file's content. Give {self.allowed}.")

    def fetch(self, given: object) -> object:
        """`given`, with a path replaced by the file that it names on this machine."""
        if isinstance(given, PathLike) or (isinstance(given, str) and given not in self.shipped):
            return Upload.open(given, self.shipped)
        return given

    @property
    def allowed(self) -> str:
        return " or ".join([*self.shipped, "a file"])


def as_typed(given: object) -> str:
    """Any value as text, within the limits that all share."""
    if isinstance(given, int) and given.bit_length() > LONGEST_TEXT:
        raise InputError("That number is far too large.")
    if len(text := str(given).strip()) > LONGEST_TEXT:
        raise InputError(f"That is past the limit of {LONGEST_TEXT:,} characters for one value.")
    if HALF.search(text):
        raise InputError(f"{quoted(text)} holds a broken character. Type it again.")
    return text
