"""Settings, declared once.

A game's settings are a frozen dataclass of the fields below. One declaration makes the flag, the TOML key,
the form field, the sweep axis and the documentation. Checks across fields go in `__post_init__`.
That cannot tell a default from the same value typed, so `overruled` may name the settings that go unused.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import MISSING, dataclass, field, fields, is_dataclass, replace
from enum import Enum
from functools import cache, reduce
from typing import Any, TypeVar

from tablewright.kit.errors import InputError, RulesError, unknown
from tablewright.kit.items import with_number
from tablewright.kit.kinds import Choice, File, Kind, Many, Number, Switch, Text
from tablewright.kit.messages import flag, naming
from tablewright.kit.notices import notice
from tablewright.kit.uploads import Upload

S = TypeVar("S")


@dataclass(frozen=True)
class Setting:
    name: str  # as users spell it: `troll-health`
    kind: Kind
    help: str
    default: Any  # as a user would give it; None when the setting may be left out
    path: tuple[str, ...] = ()  # the fields that lead to it
    secret: bool = False  # for the GM's eyes only

    @property
    def required(self) -> bool:
        return self.default is MISSING

    @property
    def positional(self) -> bool:
        """An expression is typed with no flag, so messages name none."""
        return self.name == "expression" and self.required and isinstance(self.kind, Text)

    def read(self, given: object) -> Any:
        """The value for `given`, or the default for None."""
        if given is None and self.positional:
            raise InputError(f"Give an expression: {self.kind.allowed}.")
        if given is None and self.required:
            raise InputError(naming("{} is needed{}. {}", flag(self.name), self.kind.hint, self.help))
        given = self.default if given is None else given
        with self.blamed():
            return None if given is None else self.kind.read(given)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if not self.positional:
                error.args = (naming("{}: {}", self.name if "." in self.name else flag(self.name), error),)
            raise


@dataclass(frozen=True)
class _Group:
    settings: type
    rename: Callable[[str], str]


def setting(kind: Kind, help: str, default: object = MISSING, *, name: str = "", secret: bool = False) -> Any:
    """Declare a setting of any kind. `name` is for one that is not spelled like its field."""
    declared = Setting(name, kind, help, default, secret=secret)
    if declared.required:
        return field(kw_only=True, metadata={"setting": declared})
    return field(kw_only=True, metadata={"setting": declared}, default_factory=lambda: declared.read(None))


def number(help: str, low: int, high: int, default: object = MISSING, *, secret: bool = False) -> Any:
    """Declare a whole number from `low` to `high`. With no default, the user must give it.

    >>> @dataclass(frozen=True)
    ... class Settings:
    ...     hand_size: int = number("Cards in a hand.", 1, 10, default=5)
    ...     jokers: bool = switch("Play with the jokers.")
    >>> read_settings(Settings, {"hand-size": "7"})
    Settings(hand_size=7, jokers=False)
    """
    return setting(Number(low, high), help, default, secret=secret)


def switch(help: str, default: bool = False, *, once: bool = False) -> Any:
    """Declare a setting that is on or off: `--jokers` and `--no-jokers`."""
    return setting(Switch(once), help, default)


def choice(help: str, default: Enum) -> Any:
    """Declare one member of an enum, which is that of `default`.

    >>> Pace = Enum("Pace", {"SLOW": "slow", "FAST": "fast"})
    >>> @dataclass(frozen=True)
    ... class Settings:
    ...     pace: Pace = choice("How quickly it ends.", Pace.SLOW)
    >>> read_settings(Settings, {"pace": "fast"}).pace
    <Pace.FAST: 'fast'>
    """
    return setting(Choice(type(default)), help, default)


def many(help: str, item: Kind, fewest: int, most: int, default: object = MISSING, *, name: str = "") -> Any:
    """Declare a list, of `fewest` to `most` items.

    >>> @dataclass(frozen=True)
    ... class Settings:
    ...     purses: tuple[int, ...] = many("Each player's coins.", Number(0, 99), 2, 6)
    >>> read_settings(Settings, {"purses": "5,8"}).purses
    (5, 8)
    """
    return setting(Many(item, fewest, most), help, default, name=name)


def text(help: str, parse: Callable[[str], object], form: str, default: object = MISSING) -> Any:
    """Declare text that `parse` reads, or refuses with `InputError`. `form` tells users what to type."""
    return setting(Text(parse, form), help, default)


def file(
    help: str,
    parse: Callable[[Upload], object],
    shipped: Mapping[str, Callable[[], Upload]] | None = None,
    *,
    secret: bool = False,
) -> Any:
    """Declare a file. The first of those `shipped` is the default; with none, it may be left out."""
    return setting(File(parse, shipped or {}), help, next(iter(shipped or ()), None), secret=secret)


def group(settings: type, rename: Callable[[str], str] = str) -> Any:
    """Take in all of another settings class, under the names that `rename` gives them."""
    return field(kw_only=True, metadata={"setting": _Group(settings, rename)})


@cache
def declared(settings: type) -> Mapping[str, Setting]:
    """Every setting of a settings class, by the name that users spell."""
    found: dict[str, Setting] = {}
    for name, part in _parts(settings):
        if isinstance(part, _Group):
            for inner in declared(part.settings).values():
                spelled = part.rename(inner.name)
                found[spelled] = replace(inner, name=spelled, path=(name, *inner.path))
        else:
            spelled = part.name or name.replace("_", "-")
            found[spelled] = replace(part, name=spelled, path=(name,))
    return found


def spelled(settings: type, given: Mapping[str, object]) -> dict[str, object]:
    """`given` under the declared spellings, without the values that are None.

    A name with dots, such as `deck.Curtsy.style`, is that of a number inside a setting.
    """
    known, found = declared(settings), {}
    for word, value in given.items():
        head, dot, address = word.partition(".")
        name = head.replace("_", "-")
        if name not in known:
            raise unknown("setting", head, known)
        if value is not None:
            found[name + dot + address] = value
    return found


def written(settings: object) -> dict[str, str]:
    """The text that reads back as `settings`, by name. Files and what was left out are not in it."""
    cls: type = type(settings)
    values = {each.name: (each.kind, reduce(getattr, each.path, settings)) for each in declared(cls).values()}
    return {
        name: kind.spell(value)
        for name, (kind, value) in values.items()
        if value is not None and not isinstance(kind, File)
    }


def fetch_files(settings: type, given: Mapping[str, object]) -> dict[str, object]:
    """`given`, with paths replaced by their files. Never call this with what a remote client sent."""
    found = spelled(settings, given)
    for name, declaration in declared(settings).items():
        if name in found and isinstance(declaration.kind, File):
            with declaration.blamed():
                found[name] = declaration.kind.fetch(found[name])
    return found


def read_settings(settings: type[S], given: Mapping[str, object]) -> S:
    """Check what a user gave, and fill in the defaults. Touches no disk but for shipped files."""
    root: type = settings
    found = spelled(root, given)
    built: S = _build(
        root, {name: each.read(found.get(name)) for name, each in declared(root).items()}, found
    )
    return built


def changed(settings: S, changes: Mapping[str, object]) -> S:
    """`settings` with changes, as a user would give them. Only those are read, so it is quick."""
    root: type = type(settings)
    found = spelled(root, changes)
    values = {
        name: each.read(found[name]) if name in found else reduce(getattr, each.path, settings)
        for name, each in declared(root).items()
    }
    built: S = _build(root, values, found)
    return built


def secret_values(settings: object) -> dict[str, list[Any]]:
    """For each secret setting that was given: what it would be otherwise, and then any next numbers."""
    root: type = type(settings)
    found = {}
    for name, each in declared(root).items() if is_dataclass(root) else ():
        value: Any = reduce(getattr, each.path, settings)
        kind = each.kind
        if each.secret and (isinstance(kind, Number) or not each.required):
            usual = getattr(kind, "low", None) if each.required else each.read(None)
            near = [value - 1, value + 1] if isinstance(kind, Number) and value is not None else []
            found[name] = [usual, *near] if usual != value else []
    return {name: values for name, values in found.items() if values}


def with_values(settings: S, values: Mapping[str, object]) -> S:
    """`settings` with these values, by name, as they are once read."""
    root: type = type(settings)
    held = {name: reduce(getattr, each.path, settings) for name, each in declared(root).items()}
    built: S = _build(root, {**held, **values}, {})
    return built


def _build(root: type, named: dict[str, Any], given: Mapping[str, object]) -> Any:
    """Settings from their values by name, once the numbers inside them that `given` names are changed."""
    known = declared(root)
    for word, number in given.items():
        name, dot, address = word.partition(".")
        if dot:
            with replace(known[name], name=word).blamed():
                named[name] = with_number(named[name], address, number)
    values = {known[name].path: value for name, value in named.items()}

    def build(cls: Any, path: tuple[str, ...]) -> Any:
        return cls(
            **{
                name: build(part.settings, (*path, name)) if isinstance(part, _Group) else values[*path, name]
                for name, part in _parts(cls)
            }
        )

    built = build(root, ())
    for name, why in getattr(built, "overruled", {}).items():
        if name in given:
            notice(naming("{} is not used, as {}.", flag(name), why))
    return built


def _parts(settings: Any) -> Iterator[tuple[str, Setting | _Group]]:
    for each in fields(settings):
        if "setting" not in each.metadata:
            raise RulesError(
                f"Declare {settings.__name__}.{each.name} with number, switch, choice or the like."
            )
        yield each.name, each.metadata["setting"]


def as_text(value: object) -> str:
    """A setting's value as it could have been typed."""
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    if isinstance(value, bool):
        return "on" if value else "off"
    return str(value.value if isinstance(value, Enum) else value)


def in_words(settings: type, given: Mapping[str, object]) -> list[str]:
    """Each of the settings that were given, as a log or a caption has it."""
    known, found = declared(settings), []
    for name, value in given.items():
        text = value.name if isinstance(value, Upload) else as_text(value)
        if name in known:
            name, text = name.replace("-", " "), known[name].kind.in_words(text)
        found.append(name if text == "on" else f"{name} {text}")
    return found
